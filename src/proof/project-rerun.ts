import type { TestId } from '../model/failure.js';
import type { CompleteRun, Rerun, TestOutcome, TestRun } from '../model/test-run.js';
import { BuildError } from '../runners/build-error.js';
import type { SelectedTest } from '../runners/tool.js';
import { UserError } from '../system/errors.js';
import type { Log } from '../system/log.js';
import { counted } from '../system/text.js';
import type { Lab } from './lab.js';
import { failsAsReported } from './messages.js';
import { passingForComparison, passingNeighbours, sampleOf, type FailedTest, type Project } from './plan.js';

/** Each run starts the build tool anew. */
const MAX_SEPARATE_RUNS = 3;
/** Windows allows a far shorter command line. */
const MAX_EXTRA_TESTS = process.platform === 'win32' ? 50 : 600;
/** A run that only refines the result may take this share of the time that is left. */
const SHARE_FOR_EXTRAS = 1 / 2;

export interface Surroundings {
  lab: Lab;
  log: Log;
  passed: ReadonlySet<TestId>;
  /** The files that the change touches or the traces name. */
  suspicious: readonly string[];
}

export function outcomeIn(run: TestRun, id: TestId): TestOutcome | undefined {
  return run.status === 'complete' ? run.tests.find((outcome) => outcome.id === id) : undefined;
}

/** The re-run of one project. `found` grows with each run, so a later error undoes nothing. */
export class ProjectRerun {
  readonly found: Required<Omit<Rerun, 'tool'>> = { failing: [], passing: [], flaky: [], reproduced: [] };
  /** The tests that need no further measured run. */
  private readonly settled = new Set<TestId>();
  private readonly passedAgain: FailedTest[] = [];
  private problem: UserError | undefined;

  constructor(
    readonly project: Project,
    private readonly around: Surroundings,
  ) {}

  /** Throws what went wrong, after the runs that could still be made. */
  async measure(): Promise<void> {
    const { project, around } = this;
    const { lab, log } = around;
    const failing = sampleOf(project.batches);
    const passing = passingForComparison(failing, project, around);
    const { coversWholeRun = false } = project.tool;
    if (!coversWholeRun) await this.runMeasured(failing, passing);
    if (coversWholeRun || passing.length > 0 || project.batches.length > 1)
      await this.runSeparately(new Set(failing));
    if (coversWholeRun && this.found.failing.length > 0 && passing.length > 0 && this.hasTimeFor(1)) {
      log.info(`Running ${counted(passing.length, 'passing test')}, for comparison.`);
      const limitMs = lab.msLeft * SHARE_FOR_EXTRAS;
      this.recordPassing(await lab.run(project, passing, { measure: true, limitMs }), passing);
    }
    const measured = new Set(this.found.failing.flatMap(({ tests }) => tests));
    const missed =
      failing.length - this.passedAgain.length - failing.filter(({ id }) => measured.has(id)).length;
    if (missed === 0) return;
    if (this.problem && (missed === failing.length || this.problem instanceof BrokenRunError))
      throw this.problem;
    log.info(
      `${counted(missed, 'failure')} did not show again, and will be ranked from what the build left.`,
    );
  }

  /** A proof can speak only for failures that showed again, so those beyond the sample run too, unmeasured. */
  async reproduceRest(): Promise<void> {
    const { project, found } = this;
    const { lab } = this.around;
    const sample = new Set(sampleOf(project.batches));
    const rest = project.batches
      .flat()
      .filter((test) => !sample.has(test))
      .slice(0, MAX_EXTRA_TESTS);
    if (rest.length === 0 || found.reproduced.length === 0 || !this.hasTimeFor(MAX_SEPARATE_RUNS)) return;
    const run = await lab.run(project, rest, { limitMs: lab.msLeft * SHARE_FOR_EXTRAS });
    for (const { id, failure } of rest) {
      const { result, message } = outcomeIn(run, id) ?? {};
      if (result === 'failed' && failsAsReported(message, failure))
        found.reproduced.push({ id, message, isExtra: true });
    }
  }

  /** A test that passed on its own is flaky only if it also passes among the others. */
  async examinePassed(): Promise<void> {
    const { project, found, passedAgain: tests } = this;
    const { lab, log, passed } = this.around;
    if (tests.length === 0) return;
    log.info(`${counted(tests.length, 'test')} passed this time. Running the tests around them too.`);
    const all = [...passingNeighbours(tests, project, passed), ...tests];
    const runWhole = (measure: boolean) =>
      lab.run(project, all, { whole: true, measure, limitMs: lab.msLeft * SHARE_FOR_EXTRAS });
    const first = await runWhole(false);
    const having = (result: string, run: TestRun, among: FailedTest[]) =>
      among.filter(({ id }) => outcomeIn(run, id)?.result === result);
    const failed = having('failed', first, tests);
    const second = failed.length > 0 ? await runWhole(false) : first;
    const unsteady = [...having('passed', first, tests), ...having('passed', second, failed)];
    const afterOthers = having('failed', second, failed);
    for (const { id } of afterOthers) {
      found.reproduced.push({ id, message: outcomeIn(second, id)?.message, needsOthers: true });
    }
    if (afterOthers.length > 0) {
      log.warn(
        `${counted(afterOthers.length, 'test')}, such as ${afterOthers[0]?.name}, passed alone and failed after other tests. Look for state that the tests share.`,
      );
    }

    const { omitted, checkoutTop } = await lab.sandbox(project.tree);
    // What the copy lacks, or where it lies, may be why they passed.
    const isFlaky = ({ failure }: FailedTest) =>
      omitted.length === 0 && !failure.message.includes(checkoutTop);
    found.flaky.push(...unsteady.filter(isFlaky).map(({ id }) => id));
    const open = tests.length - found.flaky.length - afterOthers.length;
    if (found.flaky.length > 0)
      log.info(`${counted(found.flaky.length, 'test')} passed again: likely flaky.`);
    if (open > 0) {
      log.info(
        `${counted(open, 'test')} may fail only in the checkout or in the whole build, so none is called flaky.`,
      );
    }
  }

  /** The largest batches run alone while time allows, and the rest together. */
  private async runSeparately(tests: ReadonlySet<FailedTest>): Promise<void> {
    const waiting = this.project.batches
      .map((batch) => batch.filter((test) => tests.has(test) && !this.settled.has(test.id)))
      .filter((batch) => batch.length > 0);
    for (let run = 1; waiting.length > 0; run++) {
      const isAlone = run < MAX_SEPARATE_RUNS && this.hasTimeFor(waiting.length);
      await this.runMeasured(
        sampleOf(waiting.splice(0, isAlone ? 1 : waiting.length)),
        [],
        waiting.length > 0,
      );
    }
  }

  private hasTimeFor(runs: number): boolean {
    const { msLeft, lastRunMs } = this.around.lab;
    return runs * lastRunMs < msLeft * SHARE_FOR_EXTRAS;
  }

  private async runMeasured(
    failing: readonly FailedTest[],
    passing: readonly SelectedTest[],
    leavesTime = passing.length > 0,
  ): Promise<void> {
    const { project } = this;
    const { lab, log } = this.around;
    const { name, remedy } = project.tool;
    const beside = passing.length > 0 ? ` and ${counted(passing.length, 'passing test')}` : '';
    log.info(`Re-running ${counted(failing.length, 'failing test')}${beside} with ${name}.`);
    const limitMs = leavesTime ? lab.msLeft * SHARE_FOR_EXTRAS : Infinity;
    const run = await lab.run(project, [...failing, ...passing], { measure: true, limitMs });
    if (run.status !== 'complete') {
      const cause =
        run.status === 'timeout' ? 'it took too long. Raise rerun-timeout.' : `no test ran. ${remedy}`;
      this.problem = new BrokenRunError(cause, run.output);
      return;
    }
    if (run.ranSandbox === false) {
      throw new UserError(`it did not run this checkout's code. ${run.doubt ?? remedy}`);
    }
    this.recordPassing(run, passing);
    const problem = this.recordFailing(run, failing, new Set(passing.map(({ id }) => id)));
    if (problem) this.problem ??= new BuildError(`${problem}. ${remedy}`, run.output);
  }

  /** Returns why some of the tests told nothing. */
  private recordFailing(run: CompleteRun, tests: readonly FailedTest[], others: ReadonlySet<TestId>) {
    const { found, settled } = this;
    const testFiles = new Set(tests.map(({ path }) => path));
    const hasRunOwnCode =
      run.ranSandbox ??
      run.coverage.some(({ lines }) =>
        [...lines].some(([path, ran]) => ran.size > 0 && !testFiles.has(path)),
      );
    const reproduced = new Set<TestId>();
    let problem: string | undefined;
    for (const test of tests) {
      const { id, failure } = test;
      const outcome = outcomeIn(run, id);
      if (!outcome) problem ??= run.tests.length === 0 ? 'no test ran' : 'none of the failures showed again';
      else if (outcome.result === 'passed') {
        settled.add(id);
        // What failed on another machine may have failed because of that machine.
        if (hasRunOwnCode && failure.legs.length === 0) this.passedAgain.push(test);
        else if (!hasRunOwnCode)
          problem = `the tests passed, but nothing shows that they ran this checkout's code`;
      } else if (failsAsReported(outcome.message, failure)) {
        reproduced.add(id);
        if (!found.reproduced.some((known) => known.id === id))
          found.reproduced.push({ id, message: outcome.message });
      } else problem = 'the tests failed in another way than in the build';
    }

    const entries = run.coverage.filter((entry) => entry.tests.some((id) => reproduced.has(id)));
    // Coverage that is mixed with that of passing tests is worth a run without them.
    const mixed = entries.filter((entry) => this.hasTimeFor(1) && entry.tests.some((id) => others.has(id)));
    for (const { tests: ids, lines } of entries.filter((entry) => !mixed.includes(entry))) {
      found.failing.push({ tests: ids.filter((id) => reproduced.has(id)), lines });
    }
    if (mixed.length === 0) for (const id of reproduced) settled.add(id);
    return reproduced.size > 0 && entries.length === 0 ? 'the tests ran, but left no coverage' : problem;
  }

  private recordPassing(run: TestRun, tests: readonly SelectedTest[]): void {
    if (run.status !== 'complete' || run.ranSandbox === false) return;
    const chosen = new Set(tests.map(({ id }) => id));
    const passed = new Set(run.tests.filter(({ result }) => result === 'passed').map(({ id }) => id));
    const isSound = (id: TestId) => passed.has(id) && (chosen.has(id) || this.around.passed.has(id));
    this.found.passing.push(
      ...run.coverage.filter((entry) => entry.tests.length > 0 && entry.tests.every(isSound)),
    );
  }
}

class BrokenRunError extends BuildError {}
