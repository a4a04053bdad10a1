import { isRerunOn } from '../config/options/rerun.js';
import type { Options } from '../config/schema.js';
import type { Evidence } from '../evidence/evidence.js';
import { withoutFailures } from '../evidence/symptoms.js';
import type { Llm } from '../llm/llm.js';
import type { Diagnosis, Suspect } from '../model/diagnosis.js';
import type { BaseAnswer, Findings, Proved } from '../model/experiments.js';
import type { TestId } from '../model/failure.js';
import type { Unit } from '../model/unit.js';
import type { Inquiry } from '../proof/experiments.js';
import type { suggestFixes } from '../proof/fix.js';
import { reproductionsOf, targetOf } from '../proof/plan.js';
import type { prove } from '../proof/prove.js';
import { indexed } from '../ranking/retrieve.js';
import type { Log } from '../system/log.js';
import { counted } from '../system/text.js';
import { rankGroups, type Finding, type Models } from './rank-groups.js';
import { identityOf, keyOf } from './suspects.js';

/** What is left of a suspect's confidence once experiments place the cause of all its failures elsewhere. */
const WHEN_PROVED_ELSEWHERE = 0.02;
const WHEN_NARROWED_ELSEWHERE = 0.1;
/** A proof gets one comment, so the other units of its patch stay below any likely threshold. */
const WHEN_UNDONE_ALONG = 0.5;

/** The change is no evidence of where an old fault lies, so what already fails on the base is ranked without it. */
export async function rankOldAndNew(
  evidence: Evidence,
  { onBase }: BaseAnswer,
  options: Options,
  models: Models,
  log: Log,
): ReturnType<typeof rankGroups> {
  const idsWhere = (isOld: boolean) =>
    new Set(evidence.failures.map(({ id }) => id).filter((id) => (onBase[id] === 'fails') === isOld));
  const [old, others] = [idsWhere(true), idsWhere(false)];
  const all = indexed(evidence);
  if (old.size === 0) return rankGroups(evidence.symptoms, all, options, models, log);
  const ofOthers = await rankGroups(withoutFailures(evidence.symptoms, old), all, options, models, log);
  const ofOld = await rankGroups(
    withoutFailures(evidence.symptoms, others),
    { ...all, changed: undefined },
    options,
    models,
    log,
  );
  return {
    findings: [...ofOthers.findings, ...ofOld.findings],
    leftOut: [...ofOthers.leftOut, ...ofOld.leftOut],
  };
}

/** Looks for an undo that proves each cause, and then for a fix of what is left. */
export async function experiment(
  inquiry: Inquiry,
  { onBase }: BaseAnswer,
  ranked: readonly Finding[],
  llm: Llm | undefined,
  parts: { prove: typeof prove; suggestFixes: typeof suggestFixes },
): Promise<Findings> {
  const rankings = ranked
    .filter(({ verdict }) => verdict?.kind !== 'environment')
    .map(({ group, ranking }) => ({
      tests: group.failures.map(({ id }) => id),
      units: ranking.map(({ unit, probability }) => ({ unit, probability })),
    }));
  const findings = await parts.prove(inquiry, onBase, rankings);
  const { options, log } = inquiry;
  if (!options.suggestFix) return findings;
  if (llm && isRerunOn(options)) return parts.suggestFixes(inquiry, llm, rankings, findings);
  if (rankings.length > 0)
    log.warn(
      `suggest-fix needs ${isRerunOn(options) ? 'an LLM. Set llm-api-key or llm-base-url' : 'the re-run. Set rerun to auto'}.`,
    );
  return findings;
}

/** Proof outranks a score: proved suspects lead, and what the experiments narrowed down reorders the rest. */
export function withExperiments(
  result: Diagnosis,
  base: BaseAnswer,
  findings: Findings,
  inquiry: Inquiry,
): Diagnosis {
  const { failures, changed, options, tree } = inquiry;
  const ids = failures.map(({ id }) => id);
  const commands = reproductionsOf(failures.map(targetOf), options, tree, inquiry.lab.setting.invocations);
  const positions = new Map(ids.map((id, position) => [id, position]));
  const indexesOf = (tests: readonly TestId[]) =>
    tests.flatMap((id) => positions.get(id) ?? []).sort((a, b) => a - b);
  const proved = new Set(indexesOf(findings.proofs.flatMap(({ passes }) => passes)));
  const narrowings = findings.narrowed
    .map((one) => ({ ...one, explains: indexesOf(one.tests).filter((index) => !proved.has(index)) }))
    .filter(({ explains }) => explains.length > 0);
  const narrowed = new Set(narrowings.flatMap(({ explains }) => explains));

  const suspectOf = (
    unit: Unit,
    fields: Pick<Suspect, 'line' | 'confidence' | 'reason' | 'explains' | 'proof'>,
  ): Suspect => ({
    rank: 1,
    ...identityOf(unit),
    ...result.suspects.find((suspect) => keyOf(suspect) === keyOf(identityOf(unit))),
    changed: Boolean(changed?.has(unit.id)) || fields.proof?.by === 'undo',
    ...fields,
  });
  const inProofs = findings.proofs
    .toSorted((a, b) => b.passes.length - a.passes.length)
    .flatMap(({ units, ...proof }) => {
      const passes = indexesOf(proof.passes);
      return units.map(({ unit, line, share }, position) =>
        position === 0
          ? suspectOf(unit, {
              line,
              confidence: share,
              reason: reasonOf(proof),
              explains: passes,
              proof: { ...proof, passes },
            })
          : suspectOf(unit, {
              line,
              confidence: share * WHEN_UNDONE_ALONG,
              reason: 'the proof undoes its change too',
              explains: passes,
              proof: null,
            }),
      );
    });
  const byProof = inProofs.filter(({ proof }) => proof);
  const byNarrowing = narrowings.flatMap(({ units, explains, reason }) =>
    units.map(({ unit, line, share }) =>
      suspectOf(unit, { line, confidence: share, reason, explains, proof: null }),
    ),
  );
  const byScore = result.suspects.map((suspect) => {
    const open = suspect.explains.filter((index) => !proved.has(index));
    const left = open.map((index) => (narrowed.has(index) ? WHEN_NARROWED_ELSEWHERE : 1));
    const share = left.reduce((sum, one) => sum + one, 0) / suspect.explains.length;
    const factor = suspect.explains.length === 0 ? 1 : Math.max(WHEN_PROVED_ELSEWHERE, share);
    return {
      ...suspect,
      confidence: suspect.confidence * factor,
      explains: open.length > 0 ? open : suspect.explains,
    };
  });

  const seen = new Set<string>();
  const suspects = [
    ...byProof,
    ...[...inProofs, ...byNarrowing, ...byScore].sort((a, b) => b.confidence - a.confidence),
  ]
    .filter((suspect) => !seen.has(keyOf(suspect)) && seen.add(keyOf(suspect)))
    .slice(0, Math.max(options.top, byProof.length))
    .map((suspect, position) => ({
      ...suspect,
      rank: position + 1,
      confidence: Math.round(suspect.confidence * 1000) / 1000,
    }));
  return {
    ...result,
    status: result.status === 'no-candidates' && suspects.length > 0 ? 'located' : result.status,
    failures: result.failures.map((failure, index) => ({
      ...failure,
      onBase: base.onBase[ids[index] ?? ''] ?? null,
      reproduce: commands[index] ?? null,
    })),
    suspects: byProof.length + narrowings.length > 0 ? suspects : result.suspects,
    stages: { ...result.stages, experiments: base.runs + findings.runs },
  };
}

function reasonOf({ by, passes }: Pick<Proved, 'by' | 'passes'>): string {
  const patch = by === 'undo' ? 'undoing its change' : 'a patch to it';
  return `${patch} makes ${counted(passes.length, 'failing test')} pass`;
}
