import { groupOf, largestFirst, type Group } from '../evidence/symptoms.js';
import type { TracedFailure } from '../evidence/traced-failure.js';
import type { Values } from './candidate-index.js';

/** Ranking a set of failures costs a pass over every candidate. */
const MAX_COMPARED = 24;
/** The Bhattacharyya coefficient of two rankings from which they point at one cause. */
const SAME_CAUSE_OVERLAP = 0.3;

/**
 * Symptoms go together when they point at the same methods.
 * The largest group comes first, and those that the environment caused come last.
 */
export function groupByCause(
  bySymptom: readonly Group[],
  suspicionOf: (examples: readonly TracedFailure[]) => Values,
): Group[] {
  const inCode = bySymptom.filter((group) => !group.verdict);
  const merged = inCode.length > 1 ? mergeByCause(inCode, suspicionOf) : inCode;
  return [...merged.sort(largestFirst), ...bySymptom.filter((group) => group.verdict)];
}

function mergeByCause(
  groups: readonly Group[],
  suspicionOf: (examples: readonly TracedFailure[]) => Values,
): Group[] {
  let causes: { failures: TracedFailure[]; suspicions: Values[] }[] = [];
  for (const { failures, examples } of groups.slice(0, MAX_COMPARED)) {
    const suspicion = suspicionOf(examples.slice(0, 2));
    const alike = causes.filter(({ suspicions }) =>
      suspicions.some((other) => overlap(suspicion, other) >= SAME_CAUSE_OVERLAP),
    );
    const joined = {
      failures: [...alike.flatMap((cause) => cause.failures), ...failures],
      suspicions: [...alike.flatMap((cause) => cause.suspicions), suspicion],
    };
    causes = [...causes.filter((cause) => !alike.includes(cause)), joined];
  }
  const rest = groups.slice(MAX_COMPARED).flatMap((group) => group.failures);
  // So many symptoms at once mostly have one broad cause, which is the largest group's.
  const largest = causes.toSorted(largestFirst)[0];
  return causes.map((cause) => groupOf(cause === largest ? [...cause.failures, ...rest] : cause.failures));
}

function overlap(a: Values, b: Values): number {
  return a.reduce((sum, share, position) => sum + Math.sqrt(share * (b[position] ?? 0)), 0);
}
