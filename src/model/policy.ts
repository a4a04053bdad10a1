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

/** The suspects that farloc stands behind: proved, or at the threshold for a failure that nothing else excuses. */
export function confidentSuspects(diagnosis: Diagnosis, minConfidence: number): Suspect[] {
  const excused = new Set(diagnosis.groups.filter(blamesNoCode).flatMap((group) => group.failures));
  const isOpen = (index: number) => !excused.has(index) && diagnosis.failures[index]?.onBase !== 'fails';
  return diagnosis.suspects.filter(
    ({ confidence, explains, proof }) =>
      Boolean(proof) || (confidence >= minConfidence && (explains.length === 0 || explains.some(isOpen))),
  );
}

function blamesNoCode({ verdict }: FailureGroup): boolean {
  return verdict === 'environment' || verdict === 'outdated-test';
}

/** What the headline says. */
export function outcomeOf(diagnosis: Diagnosis, minConfidence: number): Outcome {
  const { failures, groups, commandFailed } = diagnosis;
  if (failures.length === 0) {
    if (!testsRan(diagnosis)) return 'no-results';
    return buildHadFailures(diagnosis) ? 'flaky' : commandFailed ? 'unsure' : 'passed';
  }
  if (failures.some(isBroken)) return 'build-failed';
  const outcomes = groups
    .filter(({ verdict }) => verdict !== 'not-analysed')
    .map((group) => outcomeOfGroup(group, diagnosis, minConfidence));
  const outcome = BY_URGENCY.find((one) => outcomes.includes(one)) ?? 'unsure';
  // Nobody is excused for failures that were never looked at.
  return outcome === 'already-failing' &&
    groups.length > outcomes.length &&
    !failures.every(({ onBase }) => onBase === 'fails')
    ? 'unsure'
    : outcome;
}

export function outcomeOfGroup(group: FailureGroup, diagnosis: Diagnosis, minConfidence: number): Outcome {
  const failures = group.failures.flatMap((index) => diagnosis.failures[index] ?? []);
  const own = new Set(group.failures);
  const holdsAny = (indexes: readonly number[] = []) => indexes.some((index) => own.has(index));
  if (failures.some(isBroken)) return 'build-failed';
  if (diagnosis.suspects.some(({ proof }) => holdsAny(proof?.passes))) return 'proved';
  if (failures.every(({ onBase }) => onBase === 'fails')) return 'already-failing';
  if (group.verdict === 'environment') return 'environment';
  const isBlamed = confidentSuspects(diagnosis, minConfidence).some(({ explains }) => holdsAny(explains));
  return isBlamed && group.verdict === 'code' ? 'likely' : 'unsure';
}

export function withOutcomes<Result extends Diagnosis>(diagnosis: Result, minConfidence: number): Result {
  const groups = diagnosis.groups.map((group) => ({
    ...group,
    outcome: outcomeOfGroup(group, diagnosis, minConfidence),
  }));
  return { ...diagnosis, outcome: outcomeOf(diagnosis, minConfidence), groups };
}

function isBroken({ kind }: Diagnosis['failures'][number]): boolean {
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

/** Whether any test ran. Without one, the absence of failures is not a pass. */
export function testsRan(diagnosis: Diagnosis): boolean {
  return diagnosis.status !== 'no-reports' && (diagnosis.testCount > 0 || buildHadFailures(diagnosis));
}
