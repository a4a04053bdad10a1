import { groupOf, largestFirst, type Group } from '../evidence/symptoms.js';
import type { TracedFailure } from '../evidence/traced-failure.js';
import type { Values } from './candidate-index.js';

/** Ranking a set of failures costs a pass over every candidate. */
export const MAX_COMPARED = 24;
/** The Bhattacharyya coefficient of two rankings from which they point at one cause. */
const SAME_CAUSE_OVERLAP = 0.3;

/**
 * Symptoms go together when they point at the same units. The largest group comes first, and those that the
 * environment caused come last. `uncompared` are the smallest symptoms, when there are too many.
 */
export function groupByCause(
  bySymptom: readonly Group[],
  suspicionOf: (group: Group) => Values,
): { groups: Group[]; uncompared: Group[] } {
  const inCode = bySymptom.filter((group) => !group.verdict);
  const merged = inCode.length > 1 ? mergeByCause(inCode.slice(0, MAX_COMPARED), suspicionOf) : inCode;
  const rest = inCode.slice(MAX_COMPARED).flatMap((group) => group.failures);
  return {
    groups: [...merged.sort(largestFirst), ...bySymptom.filter((group) => group.verdict)],
    uncompared: rest.length > 0 ? [groupOf(rest)] : [],
  };
}

function mergeByCause(groups: readonly Group[], suspicionOf: (group: Group) => Values): Group[] {
  let causes: { failures: TracedFailure[]; suspicions: Values[] }[] = [];
  for (const group of groups) {
    const suspicion = suspicionOf({ ...group, examples: group.examples.slice(0, 2) });
    const alike = causes.filter(({ suspicions }) =>
      suspicions.some((other) => overlap(suspicion, other) >= SAME_CAUSE_OVERLAP),
    );
    const joined = {
      failures: [...alike.flatMap((cause) => cause.failures), ...group.failures],
      suspicions: [...alike.flatMap((cause) => cause.suspicions), suspicion],
    };
    causes = [...causes.filter((cause) => !alike.includes(cause)), joined];
  }
  return causes.map((cause) => groupOf(cause.failures));
}

function overlap(a: Values, b: Values): number {
  return a.reduce((sum, share, position) => sum + Math.sqrt(share * (b[position] ?? 0)), 0);
}
