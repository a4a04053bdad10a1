import type { BaseAnswer, Findings, Proved, Share } from '../model/experiments.js';
import type { TestId } from '../model/failure.js';
import type { UnitId } from '../model/unit.js';
import { counted } from '../system/text.js';
import { failsAlike, hasChanged, stepsOfTest } from './base.js';
import { confirm } from './confirm.js';
import { CulpritSearch, type Culprit } from './culprit.js';
import {
  Experimenter,
  experimentersOf,
  undoableChangeOf,
  type Inquiry,
  type Subject,
} from './experiments.js';
import { OutOfTime } from './lab.js';
import { lastingSteps } from './lasting.js';
import { patchTo } from './patch.js';
import { Suspicion, type Ranking } from './suspicion.js';
import { contentsWithout, sizeOf, type Step } from './undo/steps.js';
import type { UndoableChange } from './undo/undoable-change.js';

const MAX_SEARCHES = 4;
/** Past these, an undo shows which feature holds the bug, and not where. */
const MAX_PROOF_LINES = 80;
const MAX_NEW_FUNCTION_LINES = 25;
const MAX_NARROWED_UNITS = 10;

/** Searches the change for the fewest lines whose undoing makes the failing tests pass. It never throws. */
export async function prove(
  inquiry: Inquiry,
  onBase: BaseAnswer['onBase'],
  rankings: readonly Ranking[],
): Promise<Findings> {
  const { lab } = inquiry;
  const before = lab.runs;
  const findings: Findings = { runs: 0, proofs: [], narrowed: [] };
  for (const experimenter of lab.msLeft > 0 ? experimentersOf(inquiry) : []) {
    try {
      const change = await undoableChangeOf(inquiry);
      if (change) await new Prover(experimenter, change, rankings, findings).run(onBase);
    } catch (error) {
      lab.warn('The search for a proof stopped', error, 'The other suspects are ranked without it.');
    }
  }
  return { ...findings, runs: lab.runs - before };
}

class Prover {
  constructor(
    private readonly experimenter: Experimenter,
    private readonly change: UndoableChange,
    private readonly rankings: readonly Ranking[],
    private readonly findings: Findings,
  ) {}

  async run(onBase: BaseAnswer['onBase']): Promise<void> {
    const culprits = await this.search(this.worthSearching(onBase), onBase);
    const small: Culprit[] = [];
    for (const culprit of culprits) {
      const objection = this.objectionTo(culprit);
      if (objection === undefined) small.push(culprit);
      else this.narrow(culprit.tests, [...culprit.steps, ...this.disconnectedBy(culprit)], objection);
    }
    try {
      await this.confirm(small, onBase);
    } catch (error) {
      for (const { tests, steps } of small) this.narrow(tests, steps, 'the tests passed once with it undone');
      throw error;
    }
    if (culprits.some(({ isComplete }) => !isComplete))
      throw new OutOfTime('it ran out of time. Raise rerun-timeout.');
  }

  /** What fails just the same with the whole change undone will not pass with a part of it. */
  private worthSearching(onBase: BaseAnswer['onBase']): Subject[] {
    const { experimenter, change } = this;
    const base = experimenter.recall(new Set(change.steps));
    const open = experimenter.subjects.filter(({ id }) => onBase[id] !== 'fails');
    const isSound = base?.status === 'complete' && base.ranSandbox !== false;
    const unmoved = open.filter(
      (subject) => isSound && failsAlike(subject, base) && !hasChanged(subject, change),
    );
    const lasting = lastingSteps(experimenter, change);
    if (unmoved.length > 0 && lasting.length > 0) {
      this.narrow(
        unmoved.map(({ id }) => id),
        lasting,
        'the tests fail without the rest of the change too, and this cannot be undone here',
        0.5,
      );
    }
    return open.filter((subject) => !subject.isExtra && !unmoved.includes(subject));
  }

  private async search(subjects: readonly Subject[], onBase: BaseAnswer['onBase']): Promise<Culprit[]> {
    const { experimenter, change } = this;
    let culprits: Culprit[] = [];
    let open = subjects;
    if (open.length > 0)
      experimenter.inquiry.log.info(`Undoing parts of the change, for ${counted(open.length, 'test')}.`);
    for (let round = 0; round < MAX_SEARCHES && open.length > 0; round++) {
      const search = new CulpritSearch(experimenter, change, open, (tests) => this.suspicionFor(tests));
      const found = await search.find(onBase, culprits.length > 0 ? 1 : undefined);
      if (!found) break;
      const culprit = { ...found, tests: this.testsPassingWith(found, subjects) };
      culprits = this.withCulprit(culprits, culprit);
      open = found.isComplete ? open.filter(({ id }) => !culprit.tests.includes(id)) : [];
    }
    return culprits;
  }

  /** A search leads with some tests, and others may have passed along with them. */
  private testsPassingWith({ steps, tests }: Culprit, subjects: readonly Subject[]): TestId[] {
    const run = this.experimenter.recall(steps);
    const passed = run && this.experimenter.answerOf(run).passed;
    return subjects
      .filter(
        (subject) => tests.includes(subject.id) || (passed?.has(subject.id) && this.isIntact(subject, steps)),
      )
      .map(({ id }) => id);
  }

  private isIntact(subject: Subject, undone: ReadonlySet<Step>): boolean {
    return !stepsOfTest(subject, this.change).some((step) => undone.has(step));
  }

  private withCulprit(known: readonly Culprit[], culprit: Culprit): Culprit[] {
    const { steps, tests } = culprit;
    const isWithin = (other: Culprit) => [...other.steps].every((step) => steps.has(step));
    // A test that both bugs break needs no third proof.
    if ([...steps].every((step) => known.some((other) => other.steps.has(step)))) return [...known];
    const unit = this.blameOf(culprit);
    const sameUnit = known.find((other) => this.blameOf(other) === unit);
    // An undo that saves only some of these tests merely avoids this bug.
    const isOutdone = (other: Culprit) =>
      other.tests.every((id) => tests.includes(id)) && (!isWithin(other) || other === sameUnit);
    const kept = known.filter((other) => !isOutdone(other));
    if (!sameUnit || !kept.includes(sameUnit)) {
      return [
        ...kept,
        { ...culprit, tests: tests.filter((id) => !kept.some((other) => other.tests.includes(id))) },
      ];
    }
    // A suspect has one proof, so two bugs in one unit share it.
    const joined = {
      ...culprit,
      steps: new Set([...sameUnit.steps, ...steps]),
      tests: [...new Set([...sameUnit.tests, ...tests])],
    };
    return kept.map((other) => (other === sameUnit ? joined : other));
  }

  /** Why undoing these steps does not show where the bug is. */
  private objectionTo(culprit: Culprit): string | undefined {
    const { change } = this;
    const steps = [...culprit.steps].filter((step) => change.unitOf(step) && !change.isOfTests(step));
    const linesOf = (some: readonly Step[]) => some.reduce((sum, step) => sum + sizeOf(step), 0);
    const added = steps.filter((step) => change.addsUnit(step));
    const isAll = change.steps.every(
      (step) =>
        culprit.steps.has(step) ||
        change.isOfTests(step) ||
        !['method', 'field', 'module'].includes(change.unitOf(step)?.kind ?? ''),
    );
    // A new function that nothing new calls, such as an override, is a cause by itself.
    const isFeature =
      added.length > 0 && steps.length > 1 && (isAll || linesOf(added) > MAX_NEW_FUNCTION_LINES);
    const unused = this.disconnectedBy(culprit);
    const [likeliest] = this.suspicionFor(culprit.tests).byUnit([...steps, ...unused]);
    const avoidsNewCode = unused.some((step) => likeliest?.steps.includes(step));
    const isTooLarge =
      !culprit.isComplete || linesOf(steps.filter(({ kind }) => kind === 'lines')) > MAX_PROOF_LINES;
    return isFeature || avoidsNewCode || isTooLarge
      ? 'the tests pass without the part of the change that holds it'
      : undefined;
  }

  /** The new functions that the tests ran, and that the undone lines call. */
  private disconnectedBy({ steps, tests }: Culprit): Step[] {
    const { change } = this;
    const suspicion = this.suspicionFor(tests);
    return change.links
      .usedBy(steps)
      .filter((step) => change.addsUnit(step) && !change.isOfTests(step) && !suspicion.isUntouched(step));
  }

  private async confirm(culprits: readonly Culprit[], onBase: BaseAnswer['onBase']): Promise<void> {
    const { experimenter, change, findings } = this;
    const { inquiry, project, neighbours, amongOthers } = experimenter;
    const claims = culprits.map(({ steps, tests }) => {
      const suspicion = this.suspicionFor(tests);
      const isUnlikely = amongOthers || [...steps].every((step) => suspicion.isUntouched(step));
      const extras = experimenter.subjects.filter(
        (subject) => subject.isExtra && this.isIntact(subject, steps),
      );
      return { files: contentsWithout(steps), tests: [...tests, ...extras.map(({ id }) => id)], isUnlikely };
    });
    const confirmations = await confirm(experimenter, claims, neighbours);
    const unsteady: TestId[] = [];
    for (const [index, culprit] of culprits.entries()) {
      const { passes = [], breaks = null } = confirmations[index] ?? {};
      const patch = await patchTo(contentsWithout(culprit.steps), inquiry.tree.workspace.root);
      if (!passes.some((id) => culprit.tests.includes(id))) unsteady.push(...culprit.tests);
      else if (!patch) this.narrow(passes, culprit.steps, 'the tests pass with it undone');
      else this.add({ by: 'undo', patch, passes, breaks, units: this.sharesOf(passes, culprit.steps, 1) });
    }
    if (unsteady.length === 0) return;
    if (!amongOthers && neighbours.length > 0) {
      // They may have failed only because of the tests that ran with them.
      const again = new Experimenter(inquiry, project, this.subjectsOf(unsteady), true);
      const { passed: passedUnpatched } = again.answerOf(await again.run(new Map()));
      const { passed } = again.answerOf(await again.undo(new Set(change.steps)));
      if (passedUnpatched.size === 0 && passed.size === unsteady.length)
        return new Prover(again, change, this.rankings, findings).run(onBase);
    }
    inquiry.log.warn(
      `${counted(unsteady.length, 'test')} gave different results on the same code, so nothing is proved. Look for chance or timing in them.`,
    );
    findings.narrowed.push({ tests: unsteady, units: [], reason: '' });
  }

  /** Tests of two projects may prove the same lines. */
  private add(proof: Proved): void {
    const same = this.findings.proofs.find(({ units }) => units[0]?.unit.id === proof.units[0]?.unit.id);
    if (!same) this.findings.proofs.push(proof);
    else if (same.patch === proof.patch) same.passes.push(...proof.passes);
  }

  private narrow(tests: readonly TestId[], steps: Iterable<Step>, reason: string, certainty = 0.9): void {
    const left = new Set(steps);
    // With all of the change left, nothing was learnt.
    if (left.size === this.change.steps.length && certainty > 0.5) return;
    this.findings.narrowed.push({ tests: [...tests], units: this.sharesOf(tests, left, certainty), reason });
  }

  /** Shares `certainty` among the steps' units, each at its likeliest line. */
  private sharesOf(tests: readonly TestId[], steps: Iterable<Step>, certainty: number): Share[] {
    const suspicion = this.suspicionFor(tests);
    const parts = suspicion.byUnit([...steps]);
    const total = parts.reduce((sum, { weight }) => sum + weight, 0);
    const shares = new Map<UnitId, Share>();
    for (const { steps: some, weight } of parts.filter(
      (part) => part === parts[0] || part.weight > total / 100,
    )) {
      const [first] = suspicion.byStep(some).flatMap((part) => part.steps);
      if (!first) continue;
      const blamed = this.change.blamed(first);
      const known = shares.get(blamed.unit.id) ?? { ...blamed, share: 0 };
      shares.set(blamed.unit.id, { ...known, share: known.share + (certainty * weight) / total });
    }
    return [...shares.values()].sort((a, b) => b.share - a.share).slice(0, MAX_NARROWED_UNITS);
  }

  private blameOf({ steps, tests }: Culprit): UnitId | undefined {
    return this.sharesOf(tests, steps, 1)[0]?.unit.id;
  }

  private subjectsOf(tests: readonly TestId[]): Subject[] {
    return this.experimenter.subjects.filter(({ id }) => tests.includes(id));
  }

  private suspicionFor(tests: readonly TestId[]): Suspicion {
    const passing = this.experimenter.inquiry.rerun?.passing.map(({ lines }) => lines) ?? [];
    return new Suspicion(this.change, this.subjectsOf(tests), this.rankings, passing);
  }
}
