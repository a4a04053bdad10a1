import type { Diagnosis, Failure, FailureGroup, Suspect } from '../model/diagnosis.js';
import { counted } from '../system/text.js';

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

/** What broke and where to look, in one line. `show` formats a suspect's name. */
export function headline(
  diagnosis: Diagnosis,
  minConfidence: number,
  show: (suspect: Suspect) => string,
): string {
  const count = diagnosis.failures.length;
  if (count === 0) return headlineWithoutFailures(diagnosis);
  const broke = `${counted(count, 'test')} failed`;
  const verdict = commonVerdict(diagnosis);
  if (verdict === 'environment') return `${broke}, probably for a reason outside the code`;
  if (verdict === 'outdated-test') return `${broke} and may be out of date`;
  const [best] = diagnosis.suspects;
  if (!best) return `${broke}. No suspect found`;
  const [confident] = confidentSuspects(diagnosis, minConfidence);
  if (confident) return `${broke}. Look first at ${show(confident)}`;
  return `${broke}. farloc is unsure; best guess: ${show(best)}`;
}

function headlineWithoutFailures(diagnosis: Diagnosis): string {
  if (diagnosis.status === 'no-reports') return 'No test reports found';
  if (!testsRan(diagnosis)) return 'The test reports hold no tests';
  const flaky = diagnosis.flaky.filter((test) => test.passedOn === 'rerun').length;
  if (flaky > 0) return `${counted(flaky, 'test')} failed, then passed on a re-run: likely flaky`;
  return diagnosis.testCount === 1 ? 'The test passes' : `All ${diagnosis.testCount} tests pass`;
}

/** Failures that seem to share a cause. */
export interface Cause extends Omit<FailureGroup, 'failures'> {
  failures: [Failure, ...Failure[]];
}

/** The analysed groups with their failures. Failures that were never grouped count as one. */
export function causesOf(diagnosis: Diagnosis): Cause[] {
  const everything = [...diagnosis.failures.keys()];
  const groups: FailureGroup[] =
    diagnosis.groups.length > 0
      ? diagnosis.groups
      : [{ failures: everything, description: null, verdict: 'code', verdictReason: null }];
  return groups.flatMap((group) => {
    const [first, ...others] = failuresAt(diagnosis, group.failures);
    return first && group.verdict !== 'not-analysed' ? [{ ...group, failures: [first, ...others] }] : [];
  });
}

export function failuresAt({ failures }: Diagnosis, indexes: readonly number[]): Failure[] {
  return indexes.flatMap((index) => failures[index] ?? []);
}
