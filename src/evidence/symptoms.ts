import { signatureOf } from '../code/methods.js';
import type { Values } from '../ranking/candidate-index.js';
import { productionFrames, type TracedFailure } from './traced-failure.js';
import { environmentVerdict, type Verdict } from './verdict.js';

const MAX_EXAMPLES = 6;
/** Ranking a set of failures costs a pass over every candidate. */
const MAX_COMPARED = 24;
/** The Bhattacharyya coefficient of two rankings from which they point at one cause. */
const SAME_CAUSE_OVERLAP = 0.3;

/** Failures that seem to share a cause. */
export interface Group {
  failures: TracedFailure[];
  /** A few of them, spread over the group, each with different test code. */
  examples: TracedFailure[];
  /** Set when the failures themselves show that the cause is outside the code. */
  verdict: Verdict | undefined;
}

/**
 * Failures with one symptom go together, and symptoms go together when they point at the same methods.
 * The largest group comes first, and those that the environment caused come last.
 */
export function groupFailures(
  failures: readonly TracedFailure[],
  suspicionOf: (examples: readonly TracedFailure[]) => Values,
): Group[] {
  const bySymptom = groupsBySymptom(failures);
  const inCode = bySymptom.filter((group) => !group.verdict);
  const merged = inCode.length > 1 ? mergeByCause(inCode, suspicionOf) : inCode;
  return [...merged.sort(largestFirst), ...bySymptom.filter((group) => group.verdict)];
}

export function groupOf(failures: TracedFailure[], verdict?: Verdict): Group {
  const seen = new Set<object>();
  const distinct = failures.filter((failure) => {
    const code = failure.test ?? failure;
    return !seen.has(code) && seen.add(code);
  });
  const step = Math.max(1, distinct.length / MAX_EXAMPLES);
  const examples = distinct.filter((_, position) => position % step < 1);
  return { failures, examples: examples.slice(0, MAX_EXAMPLES), verdict };
}

export function groupsBySymptom(failures: readonly TracedFailure[]): Group[] {
  const sets = new Map<string, { failures: TracedFailure[]; verdict: Verdict | undefined }>();
  for (const failure of failures) {
    const verdict = environmentVerdict(failure);
    const symptom = verdict?.reason ?? symptomOf(failure);
    const set = sets.get(symptom) ?? { failures: [], verdict };
    set.failures.push(failure);
    sets.set(symptom, set);
  }
  return [...sets.values()].map((set) => groupOf(set.failures, set.verdict)).sort(largestFirst);
}

function symptomOf(failure: TracedFailure): string {
  const thrower = productionFrames(failure)[0]?.method;
  return thrower ? `${thrower.path} ${signatureOf(thrower)}` : (failure.test?.path ?? failure.className);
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

function largestFirst(a: { failures: unknown[] }, b: { failures: unknown[] }): number {
  return b.failures.length - a.failures.length;
}
