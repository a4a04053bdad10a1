import type { Diagnosis } from '../model/diagnosis.js';
import { confidentSuspects } from '../model/policy.js';
import { namesFault, type Fault } from './edit.js';

/** A diagnosis of a failure whose cause is known. */
export interface Answered {
  diagnosis: Diagnosis;
  faults: readonly Fault[];
}

/** What one `min-confidence` would have done. */
export interface Threshold {
  minConfidence: number;
  comments: number;
  right: number;
  /** The cases that got a comment. */
  commented: number;
}

const THRESHOLDS = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

/** The rank of the first suspect that names a fault; Infinity if none does. */
export function rankOfCause({ diagnosis, faults }: Answered): number {
  const found = diagnosis.suspects.find((suspect) => faults.some((fault) => namesFault(suspect, fault)));
  return found?.rank ?? Infinity;
}

/** Undoing other code can make the tests pass too, as when it is the faulty code's only caller. */
export function proofOf({ diagnosis, faults }: Answered): 'right' | 'elsewhere' | undefined {
  const proved = diagnosis.suspects.filter(({ proof }) => proof);
  if (proved.length === 0) return undefined;
  return proved.some((suspect) => faults.some((fault) => namesFault(suspect, fault))) ? 'right' : 'elsewhere';
}

/** A row for each tenth, and for the threshold in force. */
export function thresholdsOf(
  cases: readonly Answered[],
  options: { minConfidence: number; maxComments: number },
): Threshold[] {
  return [...new Set([...THRESHOLDS, options.minConfidence])]
    .sort((a, b) => a - b)
    .map((minConfidence) => {
      const verdicts = cases.map(({ diagnosis, faults }) =>
        confidentSuspects(diagnosis, minConfidence)
          .slice(0, options.maxComments)
          .map((suspect) => faults.some((fault) => namesFault(suspect, fault))),
      );
      return {
        minConfidence,
        comments: verdicts.flat().length,
        right: verdicts.flat().filter(Boolean).length,
        commented: verdicts.filter((ofCase) => ofCase.length > 0).length,
      };
    });
}

/** "7 of 9 (78%)" */
export function shareText(count: number, total: number): string {
  return total === 0 ? 'none' : `${count} of ${total} (${Math.round((100 * count) / total)}%)`;
}
