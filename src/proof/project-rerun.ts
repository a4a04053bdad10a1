import type { CompleteRun, Rerun } from '../model/test-run.js';
import { BuildError } from '../runners/build-error.js';
import type { Session } from '../runners/session.js';
import { messageOf } from '../system/errors.js';
import { counted } from '../system/text.js';
import { passingNeighbours, sampleOf, type FailedTest, type Project } from './plan.js';

/** Each run starts the build tool anew. */
const MAX_RUNS_OF_FAILING_TESTS = 3;
/** Passing tests may take this many times as long as failing ones did, and never less than the minimum. */
const PASSING_TIME_FACTOR = 3;
const MIN_PASSING_MS = 30_000;

export type Findings = Omit<Rerun, 'tool'>;

export interface Clock {
  /** Aborts at the time limit. */
  signal: AbortSignal;
  /** Whether there is time to spare for work of this length. */
  affords(milliseconds: number): boolean;
}

/** The runs of one project. What they show is added to `findings` as it comes, so a later error does not undo it. */
export class ProjectRerun {
  private readonly reproduced: FailedTest[] = [];
  private lastRunMs = 0;

  constructor(
    private readonly project: Project,
    private readonly session: Session,
    private readonly clock: Clock,
    private readonly findings: Findings,
  ) {}

  /** The largest batches run alone while time allows, and the rest together. */
  async runFailing(): Promise<void> {
    const waiting = [...this.project.batches];
    for (let run = 1; waiting.length > 0; run++) {
      const isAlone = run < MAX_RUNS_OF_FAILING_TESTS && this.clock.affords(2 * this.lastRunMs);
      const started = Date.now();
      await this.runBatches(waiting.splice(0, isAlone ? 1 : waiting.length), waiting.length === 0);
      this.lastRunMs = Date.now() - started;
    }
  }

  /** A bonus: going without it is no cause for a warning. */
  async runPassing(passed: ReadonlySet<string>): Promise<void> {
    const { session, clock } = this;
    const tests = passingNeighbours(this.reproduced, this.project, passed, session.setting.tree);
    if (tests.length === 0 || !clock.affords(this.lastRunMs)) return;
    session.setting.log.info(
      `Running ${counted(tests.length, 'passing test')} of the same classes, for comparison.`,
    );
    const limit = AbortSignal.timeout(Math.max(MIN_PASSING_MS, PASSING_TIME_FACTOR * this.lastRunMs));
    const signal = AbortSignal.any([clock.signal, limit]);
    try {
      const run = await session.run(tests, { measure: true, signal });
      if (run.status !== 'complete' || run.tests.length === 0) return;
      if (run.tests.every(({ result }) => result === 'passed')) this.findings.passing.push(...run.coverage);
      else session.setting.log.info('Some of them failed this time, so they are not used.');
    } catch (error) {
      if (!signal.aborted && !(error instanceof BuildError)) throw error;
      session.setting.log.info(
        `They are not used: ${signal.aborted ? 'they took too long.' : messageOf(error)}`,
      );
    }
  }

  private async runBatches(batches: readonly FailedTest[][], isLast: boolean): Promise<void> {
    const { session, clock, findings } = this;
    const tests = sampleOf(batches);
    session.setting.log.info(
      `Re-running ${counted(tests.length, 'failing test')} with ${session.tool.name}.`,
    );
    const run = await session.run(tests, { measure: true, signal: clock.signal });
    // A broken build is broken for every batch. A filter that missed says nothing of the next.
    if (run.status !== 'complete') throw new BuildError(`no test ran. ${session.tool.remedy}`, run.output);
    const unknown = tests.length - this.record(tests, run);
    if (unknown === 0) return;
    if (isLast && findings.failing.length + findings.flaky.length === 0) {
      const cause = run.tests.length === 0 ? 'no test ran' : 'none of the failures showed again';
      throw new BuildError(`${cause}. ${session.tool.remedy}`, run.output);
    }
    session.setting.log.info(
      `${counted(unknown, 'failure')} did not show again, and will be ranked from what the build left.`,
    );
  }

  /** Returns how many of the tests failed or passed. */
  private record(
    tests: readonly FailedTest[],
    { tests: outcomes, coverage: [coverage], output }: CompleteRun,
  ): number {
    const results = new Map(outcomes.map(({ id, result }) => [id, result]));
    const failed = tests.filter(({ id }) => results.get(id) === 'failed');
    // What failed on another machine may have failed because of that machine: passing on this one proves nothing.
    const passed = tests.filter(
      ({ id, failure }) => results.get(id) === 'passed' && failure.legs.length === 0,
    );
    this.findings.flaky.push(...passed.map(({ id }) => id));
    if (failed.length > 0) {
      if (!coverage)
        throw new BuildError(`the tests ran, but left no coverage. ${this.session.tool.remedy}`, output);
      this.findings.failing.push({ tests: failed.map(({ id }) => id), lines: coverage.lines });
      this.reproduced.push(...failed);
    }
    return failed.length + passed.length;
  }
}
