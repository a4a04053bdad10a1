import type { Change } from '../model/change.js';
import type { TestId } from '../model/failure.js';
import { signatureOf } from '../model/unit.js';
import { productionFrames, type TracedFailure } from './traced-failure.js';
import { environmentJudge, type Verdict } from './verdict.js';

const MAX_EXAMPLES = 6;

/** Failures that seem to share a cause. */
export interface Group {
  failures: TracedFailure[];
  /** A few of them, spread over the group, each with different test code. */
  examples: TracedFailure[];
  /** Set when the failures themselves show that the cause is outside the code. */
  verdict: Verdict | undefined;
}

export function groupOf(failures: TracedFailure[], verdict?: Verdict): Group {
  const seen = new Set<string>();
  const distinct = failures.filter((failure) => {
    const code = failure.test?.id ?? failure.id;
    return !seen.has(code) && seen.add(code);
  });
  const step = Math.max(1, distinct.length / MAX_EXAMPLES);
  const examples = distinct.filter((_, position) => position % step < 1);
  return { failures, examples: examples.slice(0, MAX_EXAMPLES), verdict };
}

export function groupsBySymptom(failures: readonly TracedFailure[], change?: Change): Group[] {
  const environmentVerdict = environmentJudge(change);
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

export function withoutFailures(groups: readonly Group[], ids: ReadonlySet<TestId>): Group[] {
  return groups
    .map(({ failures, verdict }) =>
      groupOf(
        failures.filter(({ id }) => !ids.has(id)),
        verdict,
      ),
    )
    .filter(({ failures }) => failures.length > 0)
    .sort(largestFirst);
}

function symptomOf(failure: TracedFailure): string {
  const { rootCause, test, className } = failure;
  const thrower = productionFrames(failure)[0]?.method;
  if (thrower) return `${thrower.path} ${signatureOf(thrower)}`;
  // Numbers are mostly addresses, ports and counts, which differ between two failures of one cause.
  if (rootCause)
    return `${rootCause.type ?? ''} ${rootCause.message.replace(/\n.*/s, '').replace(/\d+/g, '')}`;
  return test?.path ?? className;
}

export function largestFirst(a: { failures: unknown[] }, b: { failures: unknown[] }): number {
  return b.failures.length - a.failures.length;
}
