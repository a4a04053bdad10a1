/** One failed test, after retries, shards and matrix legs have been merged. */
export interface TestFailure {
  /** As the report spells them; either may be empty. */
  name: string;
  className: string;
  message: string;
  type: string | undefined;
  /** The failure's whole text: a stack trace in the language's own format. */
  trace: string;
  /** The test's source file as the report spells it, if it does. */
  file: string | undefined;
  /** The first report that holds it, relative to the workspace. It tells same-named files in two modules apart. */
  report: string;
  /** The shards or matrix legs in which it failed; empty for a single build. */
  legs: string[];
}

export interface TestResults {
  /** The reports that could be read. */
  reports: string[];
  /** Distinct tests that ran; skipped ones do not count. */
  testCount: number;
  failures: TestFailure[];
  /** Failed at first, passed on a retry. */
  flaky: TestFailure[];
  /** The tests that passed, each as `testId` gives it. */
  passed: ReadonlySet<string>;
}

export function testId(test: { className: string; name: string }): string {
  return `${test.className}#${test.name}`;
}

/** Workspace path to the lines that ran. A file that was measured and never ran has an empty set. */
export type Coverage = ReadonlyMap<string, ReadonlySet<number>>;
