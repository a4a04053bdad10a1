import type { TestOutcome, TestRun } from '../../model/test-run.js';
import { runFromReports } from '../from-reports.js';
import type { Exit, RunContext, SelectedTest } from '../tool.js';
import type { Agent } from './agent.js';
import { coverageOf } from './coverage.js';
import { readOrigins, whoseCodeRan } from './origins.js';

/** What Surefire and Gradle print when the tests' JVM ends in mid-run. */
const CRASH =
  /The forked VM terminated without|There was an error in the forked process|Test Executor \d+' finished with non-zero|Test process encountered an unexpected problem/;

/** Runs the build tool once. `isolated` asks for a JVM for each test class. */
export type Build = (tests: readonly SelectedTest[], isolated: boolean) => Promise<Exit>;

/** Runs the tests, and reads what the build and the agent wrote. */
export async function runOnJvm(
  tests: readonly SelectedTest[],
  build: Build,
  agent: Agent | undefined,
  context: RunContext,
): Promise<TestRun> {
  const outcomesAfter = async (exit: Exit): Promise<TestOutcome[]> => {
    const run = await runFromReports(tests, exit, { ...context, measure: false });
    return run.status === 'complete' ? run.tests : [];
  };
  const unanswered = (outcomes: readonly TestOutcome[]) =>
    tests.filter((test) => !outcomes.some(({ id }) => id === test.id));

  const first = await build(tests, false);
  let outcomes = await outcomesAfter(first);
  const hasCrashed = CRASH.test(first.output);
  if (hasCrashed && new Set(unanswered(outcomes).map(({ path }) => path)).size > 1) {
    // One class took the others down with it.
    outcomes = await outcomesAfter(await build(unanswered(outcomes), true));
  }
  const { code, output } = first;
  if (unanswered(outcomes).length === tests.length) {
    if (hasCrashed) return { status: 'crashed', output };
    if (code !== 0) return { status: 'build-error', output };
  }
  const isMeasured = context.measure && agent?.jacoco !== undefined;
  const coverage = isMeasured ? await coverageOf(outcomes, tests, agent, context) : [];
  return {
    status: 'complete',
    tests: outcomes,
    coverage,
    output,
    ...whoseCodeRan(readOrigins(context), context),
  };
}
