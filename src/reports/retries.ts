import { testId } from './evidence.js';
import type { TestCase } from './formats/junit.js';

/** One test of one report, after its retries. */
export interface SettledTest extends TestCase {
  /** Tells apart tests that share a name. It is the same for the same test in another report. */
  variant: string;
}

/** Gradle names an invocation without its method, so that two methods both have a "[1] a". */
const INVOCATION_NAME = /^(\[\d+\]|repetition \d+ of \d+$|$)/;
/** These tools repeat a name for each row of data, or let titles clash. None writes a retry as a failed case. */
const REPEATS_NAMES = /\borg\.testng\.|\.[cm]?[jt]sx?:\d/;

/** Merges the cases of one report that are runs of the same test. Skipped cases are dropped. */
export function settleRetries(cases: readonly TestCase[]): SettledTest[] {
  const runsByTest = new Map<string, TestCase[]>();
  for (const run of cases) {
    if (run.outcome === 'skipped') continue;
    const key = `${run.file ?? ''}\n${testId(run)}`;
    const runs = runsByTest.get(key);
    if (runs) runs.push(run);
    else runsByTest.set(key, [run]);
  }
  return [...runsByTest.values()].flatMap(settle);
}

function settle(runs: readonly TestCase[]): SettledTest[] {
  const failed = runs.filter((run) => run.outcome === 'failed');
  const [first] = failed;
  if (!first) {
    const run = runs.find(({ outcome }) => outcome === 'flaky') ?? runs[0];
    return run ? [{ ...run, variant: '' }] : [];
  }
  if (INVOCATION_NAME.test(first.name) || failed.some((run) => REPEATS_NAMES.test(run.fault?.trace ?? ''))) {
    return distinctFailures(failed);
  }
  // Retrying stops at the first pass. Any other order is several tests, of which one failed.
  const passedOnRetry = failed.length === runs.length - 1 && runs.at(-1)?.outcome !== 'failed';
  return [{ ...first, outcome: passedOnRetry ? 'flaky' : 'failed', variant: '' }];
}

/** Failures that share a name are the same test if they passed through the same line of its class. */
function distinctFailures(failed: readonly TestCase[]): SettledTest[] {
  const distinct = new Map<string, SettledTest>();
  for (const run of failed) {
    const ownFrame = run.fault?.trace
      .split('\n')
      .findLast((line) => line.includes(`${run.className}.`) && /^\s*at /.test(line));
    const key = ownFrame?.trim() ?? run.fault?.message ?? '';
    if (!distinct.has(key))
      distinct.set(key, { ...run, variant: ownFrame?.trim() ?? String(distinct.size || '') });
  }
  return [...distinct.values()];
}
