import type { TestId } from './failure.js';

/** Workspace path to the lines that ran. A file that was measured and never ran has an empty set. */
export type Coverage = ReadonlyMap<string, ReadonlySet<number>>;

/** What some tests ran: one test, where the tool can tell them apart. */
export interface TestCoverage {
  tests: TestId[];
  lines: Coverage;
}

/** A test that was skipped, or that no filter matched, has no outcome. */
export interface TestOutcome {
  id: TestId;
  result: 'passed' | 'failed';
  /** Why it failed, with the exception's type, where the tool says. Not yet masked. */
  message?: string;
}

interface Ended {
  /** The end of what the tool printed. Not yet masked. */
  output: string;
}

export interface CompleteRun extends Ended {
  status: 'complete';
  /** The chosen tests under the ids that they were given, and any others that ran with them. */
  tests: TestOutcome[];
  /** Empty unless it was asked for. */
  coverage: TestCoverage[];
  /** Whether the project's code came from the sandbox's sources as they are now. Absent when the tool cannot tell. */
  ranSandbox?: boolean;
  /** A sentence that says why `ranSandbox` is not true. */
  doubt?: string;
}

/** `build-error`: code did not compile or load, which says nothing of the tests. */
export interface BrokenRun extends Ended {
  status: 'build-error' | 'crashed' | 'timeout';
}

/** The facts of one run. What they mean is for `proof/` to say. */
export type TestRun = CompleteRun | BrokenRun;

/** Where a runner runs: one copy of the workspace's files for all runs, with patches applied. What a run writes stays. */
export interface Sandbox {
  /** The absolute path that stands for the workspace's root. */
  root: string;
  /** The workspace paths whose content differs from the checkout's. */
  patched: ReadonlySet<string>;
  /** Goes up whenever files were patched or put back. */
  revision: number;
  /** The folder that was copied, which is the repository when the workspace lies within one, and its copy. */
  checkoutTop: string;
  top: string;
  /** The `node_modules` folders and virtual environments, which are not copied. Relative to `root`, so `../` may lead. */
  leftOut: readonly string[];
  /** The text with the checkout's paths leading into the copy, but for those that the copy lacks. */
  inward(text: string): string;
  /** The text with the copy's paths leading to the checkout. */
  outward(text: string): string;
}

export interface Reproduced {
  id: TestId;
  message: string | undefined;
  /** Set when it passes alone, and fails after other tests. */
  needsOthers?: true;
  /** Set when it is not in the measured sample. It checks what a search found, and leads none. */
  isExtra?: true;
}

/** What running the failing tests again showed. */
export interface Rerun {
  /** Several are joined with commas. */
  tool: string;
  failing: TestCoverage[];
  passing: TestCoverage[];
  /** They ran again and passed. */
  flaky: TestId[];
  /** They failed in the sandbox as in the build, so experiments can be made on them. */
  reproduced?: Reproduced[];
}

export function unionOf(coverages: Iterable<Coverage>): Coverage {
  const union = new Map<string, Set<number>>();
  for (const coverage of coverages) {
    for (const [path, lines] of coverage) {
      const known = union.get(path) ?? new Set<number>();
      for (const line of lines) known.add(line);
      union.set(path, known);
    }
  }
  return union;
}
