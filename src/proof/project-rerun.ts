import type { Coverage, TestFailure } from '../model/failure.js';
import { messageOf } from '../system/errors.js';
import { counted } from '../system/text.js';
import { attempt, type Attempt, type Site } from '../runners/session.js';
import { BuildError } from '../runners/build-error.js';
import { outcomeOf } from '../runners/from-reports.js';
import { passingNeighbours, sampleOf, type FailedTest, type Project } from './plan.js';

/** Each run starts the build tool anew. */
const MAX_RUNS_OF_FAILING_TESTS = 3;
/** Passing tests may take this many times as long as failing ones did, and never less than the minimum. */
const PASSING_TIME_FACTOR = 3;
const MIN_PASSING_MS = 30_000;

export interface Findings {
  failing: { failures: TestFailure[]; coverage: Coverage }[];
  /** Coverage of passing tests alone. */
  passing: Coverage[];
  /** They ran again and passed. */
  flaky: TestFailure[];
}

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
    private readonly site: Site,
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
    const { site, clock } = this;
    const tests = passingNeighbours(this.reproduced, this.project, passed, site);
    if (tests.length === 0 || !clock.affords(this.lastRunMs)) return;
    site.log.info(`Running ${counted(tests.length, 'passing test')} of the same classes, for comparison.`);
    const limit = AbortSignal.timeout(Math.max(MIN_PASSING_MS, PASSING_TIME_FACTOR * this.lastRunMs));
    const signal = AbortSignal.any([clock.signal, limit]);
    try {
      const { results, coverages } = await attempt(tests, site, { apart: true, signal });
      if (results.failures.length > 0) site.log.info('Some of them failed this time, so they are not used.');
      else if (results.testCount > 0) this.findings.passing.push(...coverages);
    } catch (error) {
      if (!signal.aborted && !(error instanceof BuildError)) throw error;
      site.log.info(`They are not used: ${signal.aborted ? 'they took too long.' : messageOf(error)}`);
    }
  }

  private async runBatches(batches: readonly FailedTest[][], isLast: boolean): Promise<void> {
    const { site, clock, findings } = this;
    const tests = sampleOf(batches);
    site.log.info(`Re-running ${counted(tests.length, 'failing test')} with ${site.tool.name}.`);
    const run = await attempt(tests, site, { apart: false, signal: clock.signal });
    const unknown = tests.length - this.record(tests, run);
    if (unknown === 0) return;
    // A broken build is broken for every batch. A filter that missed says nothing of the next.
    const isBroken = run.hasFailed && run.results.reports.length === 0;
    if (isBroken || (isLast && findings.failing.length + findings.flaky.length === 0)) {
      const cause = run.results.testCount === 0 ? 'no test ran' : 'none of the failures showed again';
      throw new BuildError(`${cause}. ${site.tool.remedy}`, run.output);
    }
    site.log.info(
      `${counted(unknown, 'failure')} did not show again, and will be ranked from what the build left.`,
    );
  }

  /** Returns how many of the tests failed or passed. */
  private record(tests: readonly FailedTest[], { results, coverages: [coverage], output }: Attempt): number {
    const having = (outcome: string) =>
      tests.filter(({ failure }) => outcomeOf(failure, results) === outcome);
    const [failed, passed] = [having('failed'), having('passed')];
    this.findings.flaky.push(...passed.map(({ failure }) => failure));
    if (failed.length > 0) {
      if (!coverage)
        throw new BuildError(`the tests ran, but left no coverage. ${this.site.tool.remedy}`, output);
      this.findings.failing.push({ failures: failed.map(({ failure }) => failure), coverage });
      this.reproduced.push(...failed);
    }
    return failed.length + passed.length;
  }
}
