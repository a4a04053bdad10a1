import type { BaseAnswer } from '../model/experiments.js';
import type { TestId } from '../model/failure.js';
import { failsAlike, stepsOfTest } from './base.js';
import type { Experimenter, Subject } from './experiments.js';
import { OutOfTime } from './lab.js';
import { Search, type Oracle, type Part } from './search.js';
import type { Suspicion } from './suspicion.js';
import { isPreamble } from './undo/links.js';
import { sizeOf, type Step } from './undo/steps.js';
import type { UndoableChange } from './undo/undoable-change.js';

const MAX_ATTEMPTS_ON_UNITS = 30;
const MAX_ATTEMPTS_ON_LINES = 12;
/** For a test that passes nowhere, the likeliest units are tried one by one. */
const MAX_GUESSES = 4;
const MIN_GUESS_WEIGHT = 0.03;
/** The search stops while there is still time to confirm what it found. */
const RUNS_KEPT_IN_HAND = 3;

/** The fewest steps that were found to make some tests pass. */
export interface Culprit {
  steps: ReadonlySet<Step>;
  tests: readonly TestId[];
  /** False when time ran out before the search came down to the units that are needed. */
  isComplete: boolean;
}

/** One search of the change, for the cause of some failures. */
export class CulpritSearch {
  /** The steps that change each test, or what it uses of the tests' helpers and data. */
  private readonly own: Map<TestId, Step[]>;
  /** Those of them that only add checks or cases, so that undoing them would cut the test down. */
  private readonly additions = new Set<Step>();
  /** A file above the workspace has no place in a patch. */
  private readonly steps: Step[];

  constructor(
    private readonly experimenter: Experimenter,
    private readonly change: UndoableChange,
    private readonly subjects: readonly Subject[],
    private readonly suspicionFor: (tests: readonly TestId[]) => Suspicion,
  ) {
    this.own = new Map(subjects.map((subject) => [subject.id, stepsOfTest(subject, change)]));
    for (const { id, failure } of subjects) {
      const code = change.stepsIn(failure.test);
      const isTable = (step: Step) =>
        step.file.path === failure.test?.path && change.unitOf(step)?.calls.length === 0;
      for (const step of this.own.get(id) ?? []) {
        if (
          onlyAdds(step) &&
          (code.includes(step) || isTable(step) || (step.kind === 'file' && !step.file.versions.before))
        )
          this.additions.add(step);
      }
    }
    this.steps = change.steps.filter(
      ({ file }) => ![file.path, file.versions.oldPath].some((path) => path.startsWith('../')),
    );
  }

  async find(onBase: BaseAnswer['onBase'], maxGuesses = MAX_GUESSES): Promise<Culprit | undefined> {
    const search = new Search(
      this.oracle(),
      this.subjects.map(({ id }) => id),
    );
    let isComplete = false;
    try {
      const parts = await this.start(search, onBase, maxGuesses);
      if (!search.best) return undefined;
      await search.reduce(parts, { isCoarse: true, maxAttempts: MAX_ATTEMPTS_ON_UNITS });
      isComplete = true;
      await search.reduce(this.suspicionFor(search.tests).byStep(search.best), {
        isCoarse: false,
        maxAttempts: MAX_ATTEMPTS_ON_LINES,
      });
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
    }
    const { best: steps, tests } = search;
    return steps && !this.onlyStopsTesting(steps, tests) ? { steps, tests, isComplete } : undefined;
  }

  /** Tests that grew with new code fail alike without it when a bug keeps that code from acting. */
  private onlyStopsTesting(undone: ReadonlySet<Step>, tests: readonly TestId[]): boolean {
    const { change } = this;
    const suspicion = this.suspicionFor(tests);
    const isNewCode = (step: Step) =>
      change.unitOf(step)?.kind === 'method' && onlyAdds(step) && !suspicion.isUntouched(step);
    const isResized = ({ rows }: Step) =>
      rows.some(({ before, after }) => before === undefined || after === undefined);
    const steps = [...undone];
    return (
      steps.every((step) => change.isOfTests(step)) && steps.some(isResized) && this.steps.some(isNewCode)
    );
  }

  /** Finds a state in which some test passes, and returns the parts that it consists of. */
  private async start(
    search: Search<Step>,
    onBase: BaseAnswer['onBase'],
    maxGuesses: number,
  ): Promise<Part<Step>[]> {
    const { change, subjects } = this;
    const own = new Set([...this.own.values()].flat());
    const partsOf = (steps: Iterable<Step>) => this.suspicionFor(search.tests).byUnit([...steps]);
    const old = subjects.filter(({ id }) => onBase[id] === 'passes');
    const unchanged = old.filter(({ id }) => this.own.get(id)?.length === 0);
    if (unchanged.length > 0) {
      search.tests = unchanged.map(({ id }) => id);
      if (this.steps.length === change.steps.length) search.best = new Set(this.steps);
      else await search.guess([this.steps]);
      return partsOf(this.steps);
    }

    const suspicion = this.suspicionFor(search.tests);
    const production = this.steps.filter((step) => !change.isOfTests(step));
    const separable = production.filter(
      (step) => ![...change.links.close([step])].some((other) => own.has(other)),
    );
    const likeliest = partsOf(separable).filter(
      ({ weight, steps }) =>
        weight >= MIN_GUESS_WEIGHT && !steps.every((step) => suspicion.isUntouched(step) || isPreamble(step)),
    );
    // A new test needs what its change adds, so a unit's changed lines are tried without its new ones too.
    const guesses = likeliest
      .slice(0, maxGuesses)
      .flatMap(({ steps }) => [
        steps,
        steps.filter(({ rows }) => rows.some(({ before }) => before !== undefined)),
      ]);
    await search.guess([...guesses.slice(0, 1), old.length > 0 ? separable : []]);
    if (!search.best && old.length > 0) await this.tryTests(search, old, separable);
    await search.guess(guesses);
    return partsOf(search.best ?? []);
  }

  /** A changed test is the cause if it fails just the same without the rest of the change. */
  private async tryTests(
    search: Search<Step>,
    subjects: readonly Subject[],
    production: readonly Step[],
  ): Promise<void> {
    const { change, experimenter } = this;
    const run = production.length > 0 ? experimenter.recall(change.links.close(production)) : undefined;
    const tests = subjects.filter((subject) => (run ? failsAlike(subject, run) : production.length === 0));
    if (tests.length === 0) return;
    const all = search.tests;
    search.tests = tests.map(({ id }) => id);
    await search.guess([this.steps.filter((step) => change.isOfTests(step) && !this.additions.has(step))]);
    if (!search.best) search.tests = all;
  }

  /** Whether a pass with these steps undone would be the same test's, and not one that was cut down to fit. */
  private isFair(id: TestId, undone: ReadonlySet<Step>): boolean {
    const own = (this.own.get(id) ?? []).filter((step) => undone.has(step));
    return (
      own.length === 0 ||
      (!own.some((step) => this.additions.has(step)) &&
        [...undone].every((step) => this.change.isOfTests(step)))
    );
  }

  private oracle(): Oracle<Step> {
    const { experimenter, change } = this;
    const { lab } = experimenter.inquiry;
    const sample = experimenter.subjects.filter(({ isExtra }) => !isExtra);
    return {
      sizeOf,
      close: (steps) => change.links.close(steps),
      widen: (undone, { output }) => change.links.widen(undone, output),
      ask: async (undone) => {
        const fair = new Set(this.subjects.map(({ id }) => id).filter((id) => this.isFair(id, undone)));
        if (fair.size === 0) return { passed: fair, unresolved: fair, output: '' };
        if (!experimenter.recall(undone) && lab.msLeft < RUNS_KEPT_IN_HAND * lab.lastRunMs)
          throw new OutOfTime();
        const answer = experimenter.answerOf(await experimenter.undo(undone, sample));
        return { ...answer, passed: new Set([...answer.passed].filter((id) => fair.has(id))) };
      },
    };
  }
}

function onlyAdds({ rows }: Step): boolean {
  return rows.every(({ before }) => before === undefined);
}
