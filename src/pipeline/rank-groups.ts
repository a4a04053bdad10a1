import type { Options } from '../config/schema.js';
import type { Encoder } from '../embedding/encoder.js';
import { outdatedVerdict } from '../evidence/outdated.js';
import type { Group } from '../evidence/symptoms.js';
import type { Place } from '../evidence/traced-failure.js';
import type { Verdict } from '../evidence/verdict.js';
import type { Llm } from '../llm/llm.js';
import { holdsLine } from '../model/unit.js';
import { groupByCause, MAX_COMPARED } from '../ranking/causes.js';
import type { Ranked } from '../ranking/ranker.js';
import type { RankerModel } from '../ranking/ranker-model.js';
import { retrieve, suspicionOf } from '../ranking/retrieve.js';
import type { IndexedEvidence } from '../ranking/signals/scene.js';
import { describe } from '../reasoning/describe.js';
import { loadInstructions } from '../reasoning/prompts/instructions.js';
import { rerank } from '../reasoning/rerank.js';
import type { Log } from '../system/log.js';
import { counted } from '../system/text.js';
import type { GroupRanking } from './suspects.js';

/** What is left of a unit's confidence when the cause seems to lie elsewhere. A judgement, not a fit. */
const VERDICT_DISCOUNT = { 'outdated-test': 0.5, environment: 0.25 };

/** The optional models. The encoder is a promise, so that it loads while the LLM describes. */
export interface Models {
  ranker: RankerModel;
  llm: Llm | undefined;
  encoder: Promise<Encoder | undefined>;
}

/** What the three stages made of one group. */
export interface Finding extends GroupRanking {
  description: string | undefined;
  verdict: Verdict | undefined;
  /** The models that really ran. */
  used: { describe: string | undefined; encoder: string | undefined; rerank: string | undefined };
}

/** Runs describe, retrieve and re-rank on each of the largest groups of failures. */
export async function rankGroups(
  symptoms: readonly Group[],
  evidence: IndexedEvidence,
  options: Options,
  { ranker, llm, encoder: loadingEncoder }: Models,
  log: Log,
): Promise<{ findings: Finding[]; leftOut: Group[] }> {
  const { groups: all, uncompared } = groupByCause(symptoms, (group) => suspicionOf(group, evidence, ranker));
  const [groups, leftOut] = [all.slice(0, options.maxGroups), all.slice(options.maxGroups)];
  warnOfLeftOut(leftOut, log);
  for (const { failures } of uncompared) {
    log.info(
      `Only the ${MAX_COMPARED} commonest symptoms are compared, which leaves out ${counted(failures.length, 'failure')}.`,
    );
  }
  const instructions = llm && loadInstructions(options, log);
  // A cause that is plainly outside the code is not worth a call.
  const llmFor = (group: Group) =>
    llm && instructions && !group.verdict ? { llm, ...instructions } : undefined;

  const described = [];
  for (const group of groups) {
    const asking = options.describe && options.description === undefined ? llmFor(group) : undefined;
    described.push({ group, reply: asking && (await describe(group, asking.llm, asking.describe)) });
  }

  const encoder = await loadingEncoder;
  const embedder = encoder && { encoder, timeLeft: options.timeBudget * 1000, options, log };
  const findings: Finding[] = [];
  for (const { group, reply } of described) {
    const description = options.description ?? reply?.text;
    const retrieval = await retrieve({ group, description }, evidence, options, { ranker, embedder });
    const asking = options.rerank ? llmFor(group) : undefined;
    const request = {
      group,
      description,
      ranking: retrieval.ranking,
      candidates: options.candidates,
      samples: options.llmSamples,
      minConfidence: options.minConfidence,
    };
    const reranked = asking && (await rerank({ ...request, system: asking.rerank }, evidence, asking.llm));
    const verdict =
      group.verdict ?? (reranked ? reranked.verdict : outdatedVerdict(group.failures, evidence.replacements));
    findings.push({
      group,
      description,
      verdict,
      ranking: ledBy(verdict?.place, (reranked ?? retrieval).ranking).map((ranked) => ({
        ...ranked,
        confidence: ranked.probability * (verdict ? VERDICT_DISCOUNT[verdict.kind] : 1),
      })),
      used: {
        describe: reply?.model,
        encoder: retrieval.usedEncoder ? encoder?.name : undefined,
        rerank: reranked?.model,
      },
    });
  }
  return { findings, leftOut: [...leftOut, ...uncompared] };
}

/** The unit that holds the place comes first, with the first one's share. */
function ledBy(place: Place | undefined, ranking: readonly Ranked[]): readonly Ranked[] {
  const leader = place && ranking.find(({ unit }) => unit.path === place.path && holdsLine(unit, place.line));
  if (!leader) return ranking;
  return [{ ...leader, line: place.line }, ...ranking.filter((other) => other !== leader)].map(
    (ranked, position) => ({ ...ranked, probability: ranking[position]?.probability ?? 0 }),
  );
}

function warnOfLeftOut(groups: readonly Group[], log: Log): void {
  const unexplained = groups.filter((group) => !group.verdict);
  const failures = unexplained.reduce((count, group) => count + group.failures.length, 0);
  if (failures === 0) return;
  log.warn(
    `Left out ${counted(failures, 'failure')} in ${counted(unexplained.length, 'smaller group')}. Raise max-groups to localise them too.`,
  );
}
