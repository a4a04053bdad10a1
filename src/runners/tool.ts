import type { TestFailure } from '../model/failure.js';
import type { PathResolver } from '../reports/paths.js';
import type { Workspace } from '../system/workspace.js';

/** The method behind a test. For an inherited test it is the parent's, and it may be a fixture such as `setUp`. */
export interface TestSource {
  path: string;
  name: string;
  /** The enclosing types, outermost first. */
  owners: string[];
}

/** A test to run again. A test that passed has its failing neighbour's `file` and `report`, and no `source`. */
export interface ReportedTest extends Pick<TestFailure, 'name' | 'className' | 'file' | 'report'> {
  source: TestSource | undefined;
}

export interface Checkout {
  workspace: Workspace;
  /** As `workspace.listFiles` gives them. */
  files: ReadonlySet<string>;
  resolve: PathResolver;
}

/** How a tool picks one test. */
export interface Selection {
  /** The folder that the tool runs in, relative to the workspace; `.` is its root. One run stays in one project. */
  project: string;
  /** The test's source file. */
  path: string;
  /** In the tool's own terms. Tests that cannot run apart, such as the rows of one table, share a filter. */
  filters: string[];
  /** Set when the filters take in the test's whole class or file, because nothing narrower is known. */
  isWide?: boolean;
}

export interface SelectedTest extends ReportedTest, Selection {}

export interface Command {
  /** A name on the PATH, or a path. */
  program: string;
  args: readonly string[];
  /** Added to `Job.env`. */
  env?: NodeJS.ProcessEnv;
}

export interface Exit {
  code: number | null;
  /** The end of standard output and standard error. */
  output: string;
}

/** One run of some tests. Paths are absolute. */
export interface Job extends Checkout {
  /** The project's folder, in which commands run. */
  folder: string;
  /** An empty folder outside the workspace, for this run alone. */
  scratch: string;
  /** A folder outside the workspace that lasts for all runs of this project. */
  shared: string;
  /** The user's `rerun-args`. */
  args: readonly string[];
  /** What commands inherit: no secret of farloc's or the runner's. */
  env: NodeJS.ProcessEnv;
  /** Whether to give several coverage reports, each of a few tests, if that costs little. */
  apart: boolean;
  /** Runs without a shell, under the time limit. Throws if the program is missing or time is up, not on a bad exit. */
  run(command: Command): Promise<Exit>;
  /** Takes raw coverage data that a tool would add to (`*.exec`, `.coverage`) out of the way for this run. */
  hideOldData(): void;
}

/**
 * A way to run chosen tests under coverage. farloc reads every JUnit XML report that the run writes to `scratch` or
 * the workspace, where it then restores the user's own. Tests must bear the same names there as in the first run.
 */
export interface BuildTool {
  /** As the `rerun` option spells it. */
  name: string;
  /** What to check when a run gives no results or no coverage, as whole sentences. */
  remedy: string;
  /** Undefined for a test that is not this tool's. The checkout is the same object in every call. */
  select(test: ReportedTest, checkout: Checkout): Selection | undefined;
  /**
   * Resolves to the coverage reports, in any format that farloc reads; to undefined for every one that the run wrote.
   * Throws a UserError, with cause and remedy, when it cannot run.
   */
  run(tests: readonly SelectedTest[], job: Job): Promise<string[] | undefined>;
}
