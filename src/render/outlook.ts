import type { Diagnosis, FailureSummary, FailureGroup, Suspect } from '../model/diagnosis.js';
import { buildHadFailures, commonVerdict, confidentSuspects, testsRan } from '../model/policy.js';
import { counted } from '../system/text.js';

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
  if (diagnosis.commandFailed && !buildHadFailures(diagnosis))
    return 'The build failed, and farloc cannot tell why';
  if (diagnosis.status === 'no-reports') return 'No test reports found';
  if (!testsRan(diagnosis)) return 'The test reports hold no tests';
  const flaky = diagnosis.flaky.filter((test) => test.passedOn === 'rerun').length;
  if (flaky > 0) return `${counted(flaky, 'test')} failed, then passed on a re-run: likely flaky`;
  return diagnosis.testCount === 1 ? 'The test passes' : `All ${diagnosis.testCount} tests pass`;
}

/** Failures that seem to share a cause. */
export interface Cause extends Omit<FailureGroup, 'failures'> {
  failures: [FailureSummary, ...FailureSummary[]];
}

/** The analysed groups with their failures. Failures that were never grouped count as one. */
export function causesOf(diagnosis: Diagnosis): Cause[] {
  const everything = [...diagnosis.failures.keys()];
  const groups: FailureGroup[] =
    diagnosis.groups.length > 0
      ? diagnosis.groups
      : [
          {
            failures: everything,
            description: null,
            verdict: 'code',
            verdictReason: null,
            outcome: diagnosis.outcome,
          },
        ];
  return groups.flatMap((group) => {
    const [first, ...others] = failuresAt(diagnosis, group.failures);
    return first && group.verdict !== 'not-analysed' ? [{ ...group, failures: [first, ...others] }] : [];
  });
}

export function failuresAt({ failures }: Diagnosis, indexes: readonly number[]): FailureSummary[] {
  return indexes.flatMap((index) => failures[index] ?? []);
}
