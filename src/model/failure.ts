/** As `testId` gives it. Failures that share a name are numbered from the second on, so that each has its own. */
export type TestId = string;

/** `build`: code did not compile or load. `crash`: the run ended before it had reported its tests. */
export const FAILURE_KINDS = ['test', 'build', 'crash'] as const;

/** What made the build red. A test counts once, after retries, shards and matrix legs have been merged. */
export interface Failure {
  id: TestId;
  kind: (typeof FAILURE_KINDS)[number];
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
  /** Those that are empty or cut off, as when their writer died. */
  unfinished?: string[];
  /** Distinct tests that ran; skipped ones do not count. */
  testCount: number;
  failures: Failure[];
  /** Failed at first, passed on a retry. */
  flaky: Failure[];
  passed: ReadonlySet<TestId>;
}

export function testId(test: { className: string; name: string }): TestId {
  return `${test.className}#${test.name}`;
}
