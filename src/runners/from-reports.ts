import { testId, type Failure, type TestResults } from '../model/failure.js';
import type { Coverage, TestCoverage, TestOutcome, TestRun } from '../model/test-run.js';
import { readCoverage } from '../reports/coverage.js';
import type { PathResolver } from '../reports/paths.js';
import { detectReport } from '../reports/reading/detect.js';
import { readTestResults } from '../reports/test-results.js';
import type { Log } from '../system/log.js';
import type { Exit, RunContext, SelectedTest, TestRef } from './tool.js';

/** What JUnit, Surefire and Gradle call a failure of a class's own set-up. */
const NO_TEST = /^(|initializationError|classMethod|executionError)$/;

/** The run of a tool that writes JUnit XML, in which tests bear the same names as in the build's reports. */
export async function runFromReports(
  tests: readonly SelectedTest[],
  { code, output }: Exit,
  context: RunContext,
  coverageFiles?: readonly string[],
): Promise<TestRun> {
  const reports = context.written().filter((file) => detectReport(file).kind === 'tests');
  const results = await readTestResults(reports, context.workspace, quietLog(context));
  if (code !== 0 && results.reports.length === 0) return { status: 'build-error', output };
  const chosen = new Set(tests.map(testId));
  const outcomes = [
    ...tests.flatMap((test) => outcomeOf(test, results) ?? []),
    ...results.failures
      .filter((failure) => !chosen.has(testId(failure)))
      .map((failure): TestOutcome => ({ id: failure.id, result: 'failed', message: messageOf(failure) })),
    ...[...results.passed]
      .filter((id) => !chosen.has(id))
      .map((id): TestOutcome => ({ id, result: 'passed' })),
  ];
  return {
    status: 'complete',
    tests: outcomes,
    coverage: context.measure ? await coverageFromReports(tests, context, coverageFiles) : [],
    output,
  };
}

/** From the given reports, else from all that the run wrote. */
export async function coverageFromReports(
  tests: readonly SelectedTest[],
  context: RunContext,
  files?: readonly string[],
): Promise<TestCoverage[]> {
  const all = files ?? context.written().filter((file) => detectReport(file).kind === 'coverage');
  const resolve: PathResolver = (path, hints) => context.resolve(path, { ...hints, near: tests[0]?.path });
  const lines = await readCoverage(all, context.workspace, resolve, quietLog(context));
  return hasLines(lines) ? [{ tests: tests.map(({ id }) => id), lines }] : [];
}

export function outcomeOf(test: TestRef, results: TestResults): TestOutcome | undefined {
  const { id } = test;
  const inClass = results.failures.filter(({ className }) => className === test.className);
  const again = inClass.find(({ name }) => stable(name) === stable(test.name));
  if (again) return { id, result: 'failed', message: messageOf(again) };
  const isOfWholeClass = NO_TEST.test(test.name) || test.name === test.className;
  const hasClassRun = () => [...results.passed].some((passed) => passed.startsWith(`${test.className}#`));
  const hasPassed =
    results.passed.has(testId(test)) || (isOfWholeClass && inClass.length === 0 && hasClassRun());
  return hasPassed ? { id, result: 'passed' } : undefined;
}

function messageOf({ type, message }: Failure): string {
  return type && !message.startsWith(type) ? `${type}: ${message}` : message;
}

/** A parameter with no `toString` puts its address, which differs in each run, in the test's name. */
function stable(name: string): string {
  return name.replace(/(?<=@|0x)[\da-f]{5,}\b/g, '');
}

/** What is wrong with farloc's own reports is nothing for the user to act on. */
function quietLog({ log }: RunContext): Log {
  return { info: log.info, warn: log.info, progress: () => undefined };
}

function hasLines(coverage: Coverage | undefined): coverage is Coverage {
  return [...(coverage?.values() ?? [])].some((lines) => lines.size > 0);
}
