import { testId } from '../model/failure.js';
import type { TestCase } from './formats/junit.js';

/** One test of one report, after its retries. */
export interface SettledTest extends TestCase {
  /** Tells apart tests that share a name. It is the same for the same test in another report. */
  variant?: string;
}

/** Gradle names an invocation without its method, so that two methods both have a "[1] a". */
const INVOCATION_NAME = /^(\[\d+\]|repetition \d+ of \d+$|$)/;
/** These tools repeat a name for each row of data, or let titles clash. None writes a retry as a failed case. */
const REPEATS_NAMES =
  /\b(org\.testng|org\.apache\.maven\.surefire|io\.cucumber)\.|\.([cm]?[jt]sx?|feature):\d/;

const GO_PROGRESS_LINE = /^\s*(=== |--- |$)/;

/** Merges the cases of one report that are runs of the same test. Skipped cases are dropped. */
export function settleRetries(cases: readonly TestCase[]): SettledTest[] {
  const runsByTest = new Map<string, TestCase[]>();
  for (const [index, run] of cases.entries()) {
    if (run.outcome === 'skipped' || isJestTwin(run, cases[index - 1])) continue;
    const key = `${run.file ?? ''}\n${testId(run)}`;
    const runs = runsByTest.get(key);
    if (runs) runs.push(run);
    else runsByTest.set(key, [run]);
  }
  return withoutEchoes([...runsByTest.values()].flatMap(settle));
}

/**
 * Go fails a test again for each level above a failed subtest, and when its package's run dies, with nothing to
 * say of its own.
 */
function withoutEchoes(tests: readonly SettledTest[]): SettledTest[] {
  const failed = tests.filter(({ outcome }) => outcome === 'failed');
  const parents = new Set(
    failed.flatMap((test) => (test.name.includes('/') ? testId(test).replace(/\/[^/]*$/, '') : [])),
  );
  const isSilent = ({ fault }: SettledTest) =>
    fault?.trace.split('\n').every((line) => GO_PROGRESS_LINE.test(line));
  const died = new Set(failed.filter(({ name }) => name === 'TestMain').map(({ className }) => className));
  return tests.filter((test) => !((parents.has(testId(test)) || died.has(test.className)) && isSilent(test)));
}

/** After a suite that did not load, jest-junit writes its error again as JSON, which is mostly `{}`. */
function isJestTwin(run: TestCase, previous: TestCase | undefined): boolean {
  return (
    previous?.outcome === 'failed' &&
    testId(previous) === testId(run) &&
    /^\{.*\}$/.test(run.fault?.trace ?? '')
  );
}

function settle(runs: readonly TestCase[]): SettledTest[] {
  const failed = runs.filter((run) => run.outcome === 'failed');
  const [first] = failed;
  if (!first) {
    const run = runs.find(({ outcome }) => outcome === 'flaky') ?? runs[0];
    return run ? [run] : [];
  }
  if (failed.some(mayShareName)) return distinctFailures(failed);
  // Retrying stops at the first pass. Any other order is several tests, of which one failed.
  const passedOnRetry = failed.length === runs.length - 1 && runs.at(-1)?.outcome !== 'failed';
  return [{ ...first, outcome: passedOnRetry ? 'flaky' : 'failed' }];
}

/** Equal names prove a retry only if the name is that of the test's method, not a label that others can bear. */
function mayShareName(run: TestCase): boolean {
  if (INVOCATION_NAME.test(run.name) || REPEATS_NAMES.test(run.fault?.trace ?? '')) return true;
  const [method = ''] = run.name.split(/[([]/);
  const frames = ownFrames(run);
  return (
    !run.name.endsWith('()') && frames.length > 0 && !frames.some((frame) => frame.includes(method.trim()))
  );
}

/** The methods of the test's own class that its trace names, innermost first. */
function ownFrames({ className, fault }: TestCase): string[] {
  const lines = className ? (fault?.trace.split('\n') ?? []) : [];
  return lines.flatMap((line) => {
    const start = line.trimStart().startsWith('at ') ? line.indexOf(`${className}.`) : -1;
    return start < 0 ? [] : line.slice(start + className.length + 1).split('(', 1);
  });
}

/** Failures that share a name are one test if they ran the same method or, lacking that, say the same. */
function distinctFailures(failed: readonly TestCase[]): SettledTest[] {
  const distinct = new Map<string, SettledTest>();
  for (const run of failed) {
    const method = ownFrames(run).at(-1);
    const key = method ?? run.fault?.message ?? '';
    // Only some of the reports on one test keep the frames that lead here.
    const variant = method === run.name ? '' : (method ?? String(distinct.size || ''));
    if (!distinct.has(key)) distinct.set(key, { ...run, variant });
  }
  return [...distinct.values()];
}
