import type { Diagnosis, FailureGroup, FailureSummary, Proof, Suspect } from '../model/diagnosis.js';
import { isBroken, listedSuspects, provedFailures } from '../model/policy.js';

const MAX_LIKELY_CHANGES = 3;

type Failures = [FailureSummary, ...FailureSummary[]];

/** Failures that seem to share a cause. The first is the one to show. */
export interface Cause extends Pick<FailureGroup, 'description' | 'verdict' | 'verdictReason'> {
  failures: Failures;
  /** For a broken build, in place of a ranking. */
  likelyChanges: Suspect[];
}

export interface ProvedCause {
  proof: Proof;
  /** Where its patch lies. */
  suspects: [Suspect, ...Suspect[]];
  failures: Failures;
}

/** What the text and the review show, in this order. */
export interface Outlook {
  broken: Cause[];
  proved: ProvedCause[];
  /** The analysed test failures that no proof explains, and their suspects. */
  open: Cause[];
  ranking: Suspect[];
}

export function outlookOf(diagnosis: Diagnosis, minConfidence: number): Outlook {
  const listed = listedSuspects(diagnosis, minConfidence);
  const unproved = listed.filter(({ proof }) => !proof);
  const proved = provedFailures(diagnosis);
  const isInBrokenBuild = (index: number) => failuresAt(diagnosis, [index]).some(isBroken);
  const causesAmong = (isWanted: (index: number) => boolean): Cause[] =>
    groupsOf(diagnosis).flatMap((group) => {
      const own = new Set(group.failures.filter(isWanted));
      const failures = newFirst(failuresAt(diagnosis, [...own]));
      if (!failures || (group.verdict === 'not-analysed' && !isBroken(failures[0]))) return [];
      const blamed = unproved.filter(({ explains }) => explains.some((index) => own.has(index)));
      return {
        ...group,
        failures,
        likelyChanges: isBroken(failures[0]) ? blamed.slice(0, MAX_LIKELY_CHANGES) : [],
      };
    });
  const isOpen = (index: number) => !proved.has(index) && !isInBrokenBuild(index);
  return {
    broken: causesAmong((index) => !proved.has(index) && isInBrokenBuild(index)),
    proved: provedCauses(listed, diagnosis),
    open: causesAmong(isOpen),
    ranking: unproved.filter(({ explains }) => explains.length === 0 || explains.some(isOpen)),
  };
}

/** Failures that were never grouped count as one. */
function groupsOf({ groups, failures }: Diagnosis): Omit<FailureGroup, 'outcome'>[] {
  if (groups.length > 0) return groups;
  return [{ failures: [...failures.keys()], description: null, verdict: 'code', verdictReason: null }];
}

/** A patch that spans several suspects is one proof. */
function provedCauses(suspects: readonly Suspect[], diagnosis: Diagnosis): ProvedCause[] {
  const causes = new Map<string, ProvedCause>();
  for (const suspect of suspects) {
    const { proof } = suspect;
    const failures = proof && newFirst(failuresAt(diagnosis, proof.passes));
    if (!proof || !failures) continue;
    const known = causes.get(proof.patch);
    if (known) known.suspects.push(suspect);
    else causes.set(proof.patch, { proof, suspects: [suspect], failures });
  }
  return [...causes.values()];
}

function newFirst(failures: readonly FailureSummary[]): Failures | undefined {
  const age = ({ onBase }: FailureSummary) => Number(onBase === 'fails');
  const [first, ...others] = failures.toSorted((a, b) => age(a) - age(b));
  return first && [first, ...others];
}

export function failuresAt({ failures }: Diagnosis, indexes: readonly number[]): FailureSummary[] {
  return indexes.flatMap((index) => failures[index] ?? []);
}
