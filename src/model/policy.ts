import type { Diagnosis, FailureGroup, Outcome, Suspect } from './diagnosis.js';

/** When groups differ, the headline goes to the first of these that any group has. */
const BY_URGENCY: readonly Outcome[] = [
  'build-failed',
  'proved',
  'likely',
  'unsure',
  'already-failing',
  'environment',
];

/** Below this a suspect is noise to a reader. The JSON result still has it. */
const MIN_LISTED_CONFIDENCE = 0.02;

/** How the reason ends when nothing but its having run speaks against a suspect. */
export const NO_EVIDENCE = 'no stronger evidence';

/** The suspects worth a reader's time, numbered afresh. Of a function and one nested in it, the better stays. */
export function listedSuspects({ suspects }: Diagnosis, minConfidence: number): Suspect[] {
  const listed: Suspect[] = [];
  for (const suspect of suspects) {
    const { confidence, reason, proof } = suspect;
    const hasWeight =
      confidence >= minConfidence || (confidence >= MIN_LISTED_CONFIDENCE && !reason.endsWith(NO_EVIDENCE));
    const isRepeat = listed.some((other) => isNestedIn(suspect, other) || isNestedIn(other, suspect));
    if (proof || (hasWeight && !isRepeat)) listed.push({ ...suspect, rank: listed.length + 1 });
  }
  return listed;
}

function isNestedIn(inner: Suspect, outer: Suspect): boolean {
  return (
    outer.kind === 'method' &&
    inner.path === outer.path &&
    inner.name.startsWith(`${outer.name}.`) &&
    inner.startLine >= outer.startLine &&
    inner.endLine <= outer.endLine
  );
}

export function provedFailures({ suspects }: Diagnosis): Set<number> {
  return new Set(suspects.flatMap(({ proof }) => proof?.passes ?? []));
}

/**
 * The suspects that farloc stands behind: one for each proof, and those at the threshold for a failure that nothing
 * else explains. A failure that the base has too is never this change's.
 */
export function confidentSuspects(diagnosis: Diagnosis, minConfidence: number): Suspect[] {
  const excused = new Set(diagnosis.groups.filter(blamesNoCode).flatMap((group) => group.failures));
  const proved = provedFailures(diagnosis);
  const isNew = (index: number) => diagnosis.failures[index]?.onBase !== 'fails';
  const isOpen = (index: number) => isNew(index) && !excused.has(index) && !proved.has(index);
  const listed = listedSuspects(diagnosis, minConfidence);
  return listed.filter((suspect) => {
    const { confidence, explains, proof } = suspect;
    if (!proof) return confidence >= minConfidence && (explains.length === 0 || explains.some(isOpen));
    return proof.passes.some(isNew) && listed.find((one) => one.proof?.patch === proof.patch) === suspect;
  });
}

function blamesNoCode({ verdict }: FailureGroup): boolean {
  return verdict === 'environment' || verdict === 'outdated-test';
}

/** What the headline says. */
export function outcomeOf(diagnosis: Diagnosis, minConfidence: number): Outcome {
  const { failures, groups } = diagnosis;
  if (failures.length === 0) {
    if (!testsRan(diagnosis)) return 'no-results';
    return buildHadFailures(diagnosis) ? 'flaky' : mayBeRed(diagnosis) ? 'unsure' : 'passed';
  }
  if (failures.some(isBroken)) return 'build-failed';
  if (failures.every(({ onBase }) => onBase === 'fails')) return 'already-failing';
  const confident = confidentSuspects(diagnosis, minConfidence);
  const outcomes = groups
    .map((group) => [group.verdict, outcomeOfGroup(group, diagnosis, confident)] as const)
    .flatMap(([verdict, outcome]) => (verdict === 'not-analysed' && outcome !== 'proved' ? [] : outcome));
  const outcome = BY_URGENCY.find((one) => outcomes.includes(one)) ?? 'unsure';
  // Nobody is excused for failures that were never looked at.
  return outcome === 'already-failing' && groups.length > outcomes.length ? 'unsure' : outcome;
}

function outcomeOfGroup(group: FailureGroup, diagnosis: Diagnosis, confident: readonly Suspect[]): Outcome {
  const failures = group.failures.flatMap((index) => diagnosis.failures[index] ?? []);
  const own = new Set(group.failures);
  const holdsAny = (indexes: readonly number[] = []) => indexes.some((index) => own.has(index));
  if (failures.some(isBroken)) return 'build-failed';
  if (failures.every(({ onBase }) => onBase === 'fails')) return 'already-failing';
  if (diagnosis.suspects.some(({ proof }) => holdsAny(proof?.passes))) return 'proved';
  if (group.verdict === 'environment') return 'environment';
  const isBlamed = confident.some(({ explains }) => holdsAny(explains));
  return isBlamed && group.verdict === 'code' ? 'likely' : 'unsure';
}

export function withOutcomes<Result extends Diagnosis>(diagnosis: Result, minConfidence: number): Result {
  const confident = confidentSuspects(diagnosis, minConfidence);
  const groups = diagnosis.groups.map((group) => ({
    ...group,
    outcome: outcomeOfGroup(group, diagnosis, confident),
  }));
  return { ...diagnosis, outcome: outcomeOf(diagnosis, minConfidence), groups };
}

/** Code did not compile or load, or the run crashed. */
export function isBroken({ kind }: Diagnosis['failures'][number]): boolean {
  return kind === 'build' || kind === 'crash';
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

/** Whether the build failed, or may have, whatever its tests say. */
export function mayBeRed({ commandFailed, gap }: Diagnosis): boolean {
  return commandFailed || (gap?.isSuspicious ?? false);
}

/** Whether any test ran. Without one, the absence of failures is not a pass. */
export function testsRan(diagnosis: Diagnosis): boolean {
  return diagnosis.status !== 'no-reports' && (diagnosis.testCount > 0 || buildHadFailures(diagnosis));
}
