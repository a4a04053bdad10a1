import type { TestId } from '../model/failure.js';
import { unionOf, type Coverage } from '../model/test-run.js';
import { holdsLine, type Unit, type UnitId } from '../model/unit.js';
import type { Subject } from './experiments.js';
import type { Part } from './search.js';
import { isPreamble } from './undo/links.js';
import type { Step } from './undo/steps.js';
import type { UndoableChange } from './undo/undoable-change.js';

/** How much of a part's weight comes from the ranking. The rest is spread evenly, since the ranking is often wrong. */
const RANKING_SHARE = 0.6;
/** How likely a step is to be the cause, by what the failing tests' coverage says of it. */
const LIKELIHOOD = {
  ran: 1,
  unitRan: 0.3,
  unmeasured: 0.25,
  remote: 0.03,
  didNotRun: 0.01,
  cosmetic: 0.003,
};
/** Steps that drag other units along make a worse proof, and a less certain run, so they wait. */
const WHEN_ENTANGLED = 0.4;
const PROSE = /\.(md|rst|adoc)$|(^|\/)(CHANGE|NEWS|HISTORY|LICEN[CS]E|AUTHORS|\.github\/)/;

/** The units that the ranking suspects for some failures, best first. */
export interface Ranking {
  tests: readonly TestId[];
  units: readonly { unit: Unit; probability: number }[];
}

/** What the ranking and the coverage say of each step, for some of the failing tests. */
export class Suspicion {
  private readonly coverage: Coverage;
  private readonly ranked = new Map<UnitId, number>();

  constructor(
    private readonly change: UndoableChange,
    subjects: readonly Subject[],
    rankings: readonly Ranking[],
    private readonly passing: readonly Coverage[],
  ) {
    this.coverage = unionOf(subjects.flatMap(({ coverage }) => coverage ?? []));
    for (const { tests, units } of rankings) {
      const share = subjects.filter(({ id }) => tests.includes(id)).length / subjects.length;
      for (const { unit, probability } of units) {
        this.ranked.set(unit.id, (this.ranked.get(unit.id) ?? 0) + share * probability);
      }
    }
  }

  /** For each unit, one part of the steps that can be undone within it, and one of those that drag others along. */
  byUnit(steps: readonly Step[]): Part<Step>[] {
    const groups = new Map<string, Step[]>();
    for (const step of steps) {
      const key = `${this.change.unitOf(step)?.id ?? step.file.path} ${this.change.isEntangled(step)}`;
      groups.set(key, [...(groups.get(key) ?? []), step]);
    }
    return this.weighed([...groups.values()]);
  }

  byStep(steps: Iterable<Step>): Part<Step>[] {
    return this.weighed([...steps].map((step) => [step]));
  }

  /** Whether coverage shows that the failing tests never came near it. */
  isUntouched(step: Step): boolean {
    return this.likelihoodOf(step) <= LIKELIHOOD.didNotRun;
  }

  private weighed(groups: readonly Step[][]): Part<Step>[] {
    const parts = groups.map((steps) => {
      const most = steps.reduce((found, step) => Math.max(found, this.likelihoodOf(step)), 0);
      const likelihood = steps.some((step) => this.change.isEntangled(step)) ? most * WHEN_ENTANGLED : most;
      const id = steps[0] && this.change.unitOf(steps[0])?.id;
      return { steps, likelihood, rank: (this.ranked.get(id ?? '') ?? 0) * Math.sqrt(likelihood) };
    });
    const [ranks, likelihoods] = (['rank', 'likelihood'] as const).map((key) =>
      parts.reduce((sum, part) => sum + part[key], 0),
    );
    return parts
      .map(({ steps, likelihood, rank }) => ({
        steps,
        weight:
          (RANKING_SHARE * rank) / (ranks || 1) + ((1 - RANKING_SHARE) * likelihood) / (likelihoods || 1),
      }))
      .sort((a, b) => b.weight - a.weight);
  }

  private likelihoodOf(step: Step): number {
    const { path } = step.file;
    const unit = this.change.unitOf(step);
    // New line ends can break a fixture, and never a comment's meaning.
    if (!unit) return step.rows.length === 0 && !PROSE.test(path) ? LIKELIHOOD.remote : LIKELIHOOD.cosmetic;
    if (PROSE.test(path) || (unit.kind === 'module' && isPreamble(step))) return LIKELIHOOD.remote;
    const lines = step.rows.flatMap(({ line, after }) => (after === undefined ? [line - 1, line] : line));
    const ran = this.coverage.get(path);
    const isCode = unit.calls.length > 0 || unit.body.startLine > unit.startLine || unit.kind === 'method';
    if (this.change.isOfTests(step)) {
      const hasRun = isCode && lines.some((line) => holdsLine(unit.body, line) && ran?.has(line));
      return hasRun ? LIKELIHOOD.unitRan : isCode ? LIKELIHOOD.didNotRun : LIKELIHOOD.unmeasured / 2;
    }
    const isGone = step.rows.length > 0 && !unit.code.includes(unit.name);
    if (unit.kind !== 'method' || isGone || this.coverage.size === 0) return LIKELIHOOD.unmeasured;
    const own = lines.filter((line) => holdsLine(unit.body, line) && ran?.has(line));
    if (own.length > 0)
      return (
        LIKELIHOOD.ran / (1 + Math.min(...own.slice(0, 100).map((line) => this.passingShare(path, line))))
      );
    return [...(ran ?? [])].some((line) => holdsLine(unit.body, line))
      ? LIKELIHOOD.unitRan
      : LIKELIHOOD.didNotRun;
  }

  private passingShare(path: string, line: number): number {
    return (
      this.passing.filter((coverage) => coverage.get(path)?.has(line)).length / (this.passing.length || 1)
    );
  }
}
