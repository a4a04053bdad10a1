import type { Diagnosis, FailureGroup, Suspect } from './diagnosis.js';

/** The suspects that farloc stands behind: at the threshold, and not for a failure it blames on something else. */
export function confidentSuspects(diagnosis: Diagnosis, minConfidence: number): Suspect[] {
  const excused = new Set(diagnosis.groups.filter(blamesNoCode).flatMap((group) => group.failures));
  return diagnosis.suspects.filter(
    ({ confidence, explains }) =>
      confidence >= minConfidence && (explains.length === 0 || explains.some((index) => !excused.has(index))),
  );
}

function blamesNoCode({ verdict }: FailureGroup): boolean {
  return verdict === 'environment' || verdict === 'outdated-test';
}

/** The verdict that every analysed group shares, if any. */
export function commonVerdict({ groups }: Diagnosis): FailureGroup['verdict'] | undefined {
  const verdicts = new Set(groups.map((group) => group.verdict).filter((one) => one !== 'not-analysed'));
  return verdicts.size === 1 ? [...verdicts][0] : undefined;
}

/** Whether the build had failing tests, counting those that passed only when farloc ran them again. */
export function buildHadFailures({ failures, flaky }: Diagnosis): boolean {
  return failures.length > 0 || flaky.some((test) => test.passedOn === 'rerun');
}

/** Whether any test ran. Without one, the absence of failures is not a pass. */
export function testsRan(diagnosis: Diagnosis): boolean {
  return diagnosis.status !== 'no-reports' && (diagnosis.testCount > 0 || buildHadFailures(diagnosis));
}
