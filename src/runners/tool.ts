import type { Failure, TestResults } from '../model/failure.js';
import type { Sandbox, TestRun } from '../model/test-run.js';
import type { PathResolver } from '../reports/paths.js';
import type { Log } from '../system/log.js';
import type { Workspace } from '../system/workspace.js';

/** The method behind a test. For an inherited test it is the parent's, and it may be a fixture such as `setUp`. */
export interface TestSource {
  path: string;
  name: string;
  /** The enclosing types, outermost first. */
  owners: string[];
}

/** A test to run again. A test that passed has its failing neighbour's `file` and `report`, and no `source`. */
export interface TestRef extends Pick<Failure, 'id' | 'name' | 'className' | 'file' | 'report'> {
  source: TestSource | undefined;
  /** Its trace in the build, whose paths can tell which environment ran it. */
  trace?: string;
}

/** The user's files, for reading alone. */
export interface FileTree {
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

export interface SelectedTest extends TestRef, Selection {}

export interface Command {
  /** A name on the PATH, or a path. */
  program: string;
  args: readonly string[];
  /** Added to the context's. */
  env?: NodeJS.ProcessEnv;
  /** Where it starts, if not in the context's folder. */
  folder?: string;
  /** Gets the whole output as it streams, without line ends. */
  onLine?: (line: string, stream: 'stdout' | 'stderr') => void;
  /** Lets a daemon that it starts live until the re-run ends. Otherwise all that it started ends with it. */
  keepsDaemon?: boolean;
}

export interface Exit {
  code: number | null;
  /** The end of standard output and standard error. */
  output: string;
}

/** How the build started a test tool, as `farloc run` saw it. */
export interface Invocation extends Command {
  tool: string;
  /** Absolute, in the checkout. */
  folder: string;
  /** The `report` of the tests that it ran, where the tool can tell. */
  report?: string;
  /** The workspace paths of the test files that it ran, where one folder may have several invocations. */
  files?: readonly string[];
}

/** What a tool has for one run of some tests. Paths are absolute. */
export interface RunContext extends FileTree {
  sandbox: Sandbox;
  /** The project's folder in the sandbox, in which commands run. */
  folder: string;
  /** An empty folder outside the workspace, for this run alone. */
  scratch: string;
  /** A folder outside the workspace that lasts for all runs of this project. It is also the key for what they share. */
  shared: string;
  /** The user's `rerun-args`. */
  args: readonly string[];
  /** What commands inherit: no secret of farloc's or the runner's. */
  env: NodeJS.ProcessEnv;
  log: Log;
  /** The `python` option. */
  python: string | undefined;
  /** How the build started this tool. Empty unless `farloc run` saw it. */
  invocations: readonly Invocation[];
  /** Whether to give coverage, for each test where the tool allows. Without it a run is as quick as can be. */
  measure: boolean;
  /** Whether to run every test of the chosen tests' modules or packages, in the build's order. */
  whole: boolean;
  /** Runs without a shell, under the time limit. Throws if the program is missing or time is up, not on a bad exit. */
  run(command: Command): Promise<Exit>;
  /** The files that this run has written so far that may be reports, in `scratch` or the sandbox. */
  written(): string[];
  /** Registers work for after the project's last run, however that ends. */
  onClose(cleanUp: () => Promise<void> | void): void;
}

/** The user's own test command, which `farloc run` is about to start. */
export interface WatchContext {
  workspace: Workspace;
  command: readonly string[];
  /** With what earlier tools added, so that a variable that several need is extended and not replaced. */
  env: NodeJS.ProcessEnv;
  /** An empty folder outside the workspace, for this tool alone. */
  scratch: string;
}

/** Has a tool tell its results, should the command start it. */
export interface Watch {
  /** Added to the command's. */
  env: NodeJS.ProcessEnv;
  /** After the command has ended. `logFile` holds its output. No results if the tool did not run, or wrote reports. */
  finish(logFile: string): Promise<{ results: TestResults | undefined; invocations: Invocation[] }>;
}

/** A way to run chosen tests. It reports facts, and draws no conclusion. */
export interface TestTool {
  /** As the `rerun` option spells it. */
  name: string;
  /** What to check when a run gives no results or no coverage, as whole sentences. */
  remedy: string;
  /** Whether a run gets the dependencies that the sandbox's build files name, and not those installed before. */
  fetchesDependencies?: boolean;
  /** Set when one coverage is all that a run can give, so that failing and passing tests must run apart. */
  coversWholeRun?: boolean;
  /** Set when its command may find its way to the checkout and report there, as through a running container. */
  mayUseCheckout?: boolean;
  /** Undefined for a test that is not this tool's. The tree is the same object in every call. */
  select(test: TestRef, tree: FileTree): Selection | undefined;
  /** Throws a UserError, with cause and remedy, when it cannot run. */
  run(tests: readonly SelectedTest[], context: RunContext): Promise<TestRun>;
  /** The words of a command that a person can run in `test.project` to run this test alone. */
  reproduce?(test: SelectedTest, tree: FileTree, invocations?: readonly Invocation[]): string[];
  watch?(context: WatchContext): Watch | undefined;
}

/** The first of each set of tests that the tool cannot tell apart. */
export function distinct(tests: readonly SelectedTest[]): SelectedTest[] {
  const seen = new Set<string>();
  return tests.filter((test) => !seen.has(filterKey(test)) && seen.add(filterKey(test)));
}

export function filterKey({ path, filters }: SelectedTest): string {
  return [path, ...filters].join('\n');
}
