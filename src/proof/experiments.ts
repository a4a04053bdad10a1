import type { ChangedUnits } from '../changes/changed-units.js';
import type { Codebase } from '../code/codebase.js';
import type { Options } from '../config/schema.js';
import type { TracedFailure } from '../evidence/traced-failure.js';
import type { Change } from '../model/change.js';
import type { TestId } from '../model/failure.js';
import { unionOf, type Coverage, type Rerun, type TestRun } from '../model/test-run.js';
import type { FileContents } from '../runners/sandbox.js';
import type { FileTree, SelectedTest } from '../runners/tool.js';
import type { Log } from '../system/log.js';
import { oncePer } from '../system/once.js';
import type { Lab } from './lab.js';
import { isMisfit } from './messages.js';
import { passingNeighbours, projectsOf, targetOf, toolsFor, type FailedTest, type Project } from './plan.js';
import { outcomeIn } from './project-rerun.js';
import type { Answer } from './search.js';
import { contentsWithout, type Step } from './undo/steps.js';
import { UndoableChange } from './undo/undoable-change.js';

/** A patch can make a loop endless, so a run may last only this many times the slowest so far, and a minimum. */
const SLOWEST_RUN_FACTOR = 4;
const MIN_RUN_LIMIT_MS = 30_000;

/** What the stages that experiment are given. They share their runs if it is the same object. */
export interface Inquiry {
  failures: readonly TracedFailure[];
  passed: ReadonlySet<TestId>;
  rerun: Rerun | undefined;
  change: Change | undefined;
  changed: ChangedUnits | undefined;
  codebase: Codebase;
  tree: FileTree;
  lab: Lab;
  options: Options;
  log: Log;
}

export interface Subject extends FailedTest {
  failure: TracedFailure;
  /** How it failed in the sandbox, with nothing patched. */
  message: string | undefined;
  coverage: Coverage | undefined;
  isExtra: boolean;
}

/** Undefined when `prove` is off, or there is no change to undo. */
export const undoableChangeOf = oncePer(async ({ change, changed, codebase, tree, options }: Inquiry) => {
  if (!change || !changed || options.prove === false) return undefined;
  const undoable = await UndoableChange.open({ change, changed, codebase, root: tree.workspace.root });
  return undoable.steps.length > 0 ? undoable : undefined;
});

/** One for each set of tests that can run together. Only a failure that showed again in the sandbox takes part. */
export const experimentersOf = oncePer((inquiry: Inquiry): Experimenter[] => {
  const { failures, rerun, tree, options } = inquiry;
  const reproduced = new Map(rerun?.reproduced?.map((one) => [one.id, one]));
  const traced = new Map(failures.filter(({ id }) => reproduced.has(id)).map((one) => [one.id, one]));
  const batches = traced.size > 0 ? [failures.map(targetOf)] : [];
  return projectsOf(batches, toolsFor(options), tree).flatMap((project) => {
    const subjects = project.batches.flat().flatMap((test): Subject[] => {
      const failure = traced.get(test.id);
      if (!failure) return [];
      const measured = rerun?.failing.filter(({ tests }) => tests.includes(test.id)) ?? [];
      const coverage = measured.length > 0 ? unionOf(measured.map(({ lines }) => lines)) : undefined;
      const { message, isExtra = false } = reproduced.get(test.id) ?? {};
      return [{ ...test, failure, message, coverage, isExtra }];
    });
    return [false, true].flatMap((amongOthers) => {
      const some = subjects.filter(({ id }) => Boolean(reproduced.get(id)?.needsOthers) === amongOthers);
      return some.length > 0 ? new Experimenter(inquiry, project, some, amongOthers) : [];
    });
  });
});

/** Runs some failing tests on patched files. */
export class Experimenter {
  readonly neighbours: readonly SelectedTest[];
  private readonly remembered: { undone: ReadonlySet<Step>; run: TestRun }[] = [];

  constructor(
    readonly inquiry: Inquiry,
    readonly project: Project,
    readonly subjects: readonly Subject[],
    /** Whether they fail only after other tests, which must then run too. */
    readonly amongOthers: boolean,
  ) {
    this.neighbours = passingNeighbours(subjects, project, inquiry.passed);
  }

  run(files: FileContents, others: readonly SelectedTest[] = [], subjects = this.subjects): Promise<TestRun> {
    const { lab } = this.inquiry;
    const whole = this.amongOthers;
    const limitMs = Math.max(MIN_RUN_LIMIT_MS, SLOWEST_RUN_FACTOR * lab.slowestRunMs);
    const tests = [...(whole ? this.neighbours : others), ...subjects];
    return lab.run(this.project, tests, { files, whole, limitMs });
  }

  recall(undone: ReadonlySet<Step>): TestRun | undefined {
    const isSame = (known: ReadonlySet<Step>) =>
      known.size === undone.size && [...known].every((step) => undone.has(step));
    return this.remembered.find((one) => isSame(one.undone))?.run;
  }

  async undo(undone: ReadonlySet<Step>, subjects = this.subjects): Promise<TestRun> {
    const known = this.recall(undone);
    if (known) return known;
    const run = await this.run(contentsWithout(undone), [], subjects);
    this.remembered.push({ undone, run });
    return run;
  }

  /** A run of other code than the sandbox's says nothing. */
  answerOf(run: TestRun): Answer {
    const [passed, unresolved] = [new Set<TestId>(), new Set<TestId>()];
    const isSound = run.status === 'complete' && run.ranSandbox !== false;
    const said = [run.output];
    for (const { id, message } of this.subjects) {
      const outcome = isSound ? outcomeIn(run, id) : undefined;
      if (outcome?.result === 'passed') passed.add(id);
      else if (!outcome || isMisfit(outcome.message, message)) unresolved.add(id);
      said.push(outcome?.message ?? '');
    }
    // More undoing will not mend a run that hung, or that took its code from elsewhere.
    const isPastRepair = run.status === 'timeout' || (run.status === 'complete' && !isSound);
    return { passed, unresolved: isPastRepair ? new Set() : unresolved, output: said.join('\n') };
  }
}
