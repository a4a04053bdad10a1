import { testId, type TestFailure, type TestResults } from '../model/failure.js';

/** What JUnit, Surefire and Gradle call a failure of a class's own set-up. */
const NO_TEST = /^(|initializationError|classMethod|executionError)$/;

/** What a re-run showed of a failure. A test that was skipped, or that no filter matched, is `unknown`. */
export function outcomeOf(failure: TestFailure, results: TestResults): 'failed' | 'passed' | 'unknown' {
  const inClass = results.failures.filter(({ className }) => className === failure.className);
  if (inClass.some(({ name }) => stable(name) === stable(failure.name))) return 'failed';
  // It failed on another machine, perhaps because of that machine: passing on this one proves nothing.
  if (failure.legs.length > 0) return 'unknown';
  if (results.passed.has(testId(failure))) return 'passed';
  const isOfWholeClass = NO_TEST.test(failure.name) || failure.name === failure.className;
  const hasClassRun = () => [...results.passed].some((id) => id.startsWith(`${failure.className}#`));
  return isOfWholeClass && inClass.length === 0 && hasClassRun() ? 'passed' : 'unknown';
}

/** A parameter with no `toString` puts its address, which differs in each run, in the test's name. */
function stable(name: string): string {
  return name.replace(/(?<=@|0x)[\da-f]{5,}\b/g, '');
}
