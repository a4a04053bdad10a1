import { z } from 'zod';
import type { Group } from '../evidence/symptoms.js';
import type { Verdict } from '../evidence/verdict.js';
import type { Llm } from '../llm/llm.js';
import { estimateTokens } from '../llm/tokens.js';
import { holdsLine } from '../model/unit.js';
import type { Ranked } from '../ranking/ranker.js';
import { singleLine, truncate } from '../system/text.js';
import { candidatesSection, type CodeContext } from './prompts/candidates.js';
import { failuresSection } from './prompts/failures.js';
import { fenced, withinTokens } from './prompts/fit.js';

const MAX_FAILURE_TOKENS = 1500;
const MAX_REASON_LENGTH = 240;
const MIN_REASON_WORDS = 3;
const MAX_CHOICES = 10;
/** The LLM's choice at rank r counts r to the minus this; one it leaves out counts as if it were at `UNLISTED_RANK`. */
const RANK_DECAY = 2.5;
const UNLISTED_RANK = 12;
/** How much of the retrieval's probability stays in the final score, as an exponent. */
const PRIOR_WEIGHT = 0.5;
const JUST_BELOW = 0.9;

// The bounds end the answer of a small model that would ramble until it is cut off.
const reasonSchema = z.string().max(MAX_REASON_LENGTH).nullable();
const answerSchema = z.object({
  suspects: z
    .array(z.object({ id: z.int(), reason: reasonSchema, line: z.int().nullable() }))
    .max(MAX_CHOICES),
  verdict: z.enum(['code', 'outdated-test', 'environment']),
  verdictReason: reasonSchema,
});
type Answer = z.infer<typeof answerSchema>;

export interface RerankRequest {
  ranking: readonly Ranked[];
  group: Group;
  description: string | undefined;
  system: string;
  candidates: number;
  samples: number;
  minConfidence: number;
}

/** Stage 3: the LLM orders the best candidates. What it leaves out or gets wrong keeps the retrieval's order. */
export async function rerank(
  request: RerankRequest,
  evidence: CodeContext,
  llm: Llm,
): Promise<{ ranking: Ranked[]; verdict: Verdict | undefined; model: string } | undefined> {
  const replies: { answer: Answer; model: string }[] = [];
  for (let sample = 0; sample < request.samples; sample++) {
    const reply = await ask(request, evidence, llm, sample);
    if (!reply) break;
    replies.push(reply);
  }
  if (!replies[0]) return undefined;
  const answers = replies.map(({ answer }) => answer);
  const ranking = restrained(combine(request.ranking, request.candidates, answers), request);
  return { ranking, verdict: majorityVerdict(answers), model: replies[0].model };
}

async function ask(request: RerankRequest, { index, changed }: CodeContext, llm: Llm, sample: number) {
  const { ranking, group, description, system } = request;
  let shown = 0;
  const reply = await llm.ask({
    stage: 'rerank',
    schema: answerSchema,
    maxAnswerTokens: 1000,
    sample,
    prompt(budget) {
      const room = budget - estimateTokens(system);
      const intro = [
        failuresSection(group.examples, group.failures.length, Math.min(MAX_FAILURE_TOKENS, room / 3)),
        ...(description === undefined
          ? []
          : [`## Broken behaviour\n${fenced(withinTokens(description, room / 10))}`]),
      ].join('\n\n');
      const context = { group, description, index, changed };
      const list = candidatesSection(
        ranking.slice(0, request.candidates),
        context,
        room - estimateTokens(intro) - 10,
      );
      shown = list.count;
      const offered = Math.min(ranking.length, request.candidates);
      const part = shown < offered ? `${shown} of ${offered} candidates` : undefined;
      return { system, user: `${intro}\n\n${list.text}`, part };
    },
  });
  if (!reply) return undefined;
  const suspects = reply.answer.suspects.filter(
    ({ id }, position, all) =>
      id >= 1 && id <= shown && all.findIndex((other) => other.id === id) === position,
  );
  return { ...reply, answer: { ...reply.answer, suspects } };
}

function combine(ranking: readonly Ranked[], candidates: number, answers: readonly Answer[]): Ranked[] {
  const voting = answers.filter(({ suspects }) => suspects.length > 0);
  if (voting.length === 0) return [...ranking];
  const [listed, unseen] = [ranking.slice(0, candidates), ranking.slice(candidates)];
  const scored = listed.map((ranked, position) => {
    const votes = voting.map(({ suspects }) => {
      const at = suspects.findIndex(({ id }) => id === position + 1);
      return { rank: at < 0 ? UNLISTED_RANK : Math.min(at + 1, UNLISTED_RANK), choice: suspects[at] };
    });
    const support = votes.reduce((sum, { rank }) => sum + rank ** -RANK_DECAY, 0);
    const choice = votes.toSorted((a, b) => a.rank - b.rank)[0]?.choice;
    const line = choice?.line ?? 0;
    return {
      unit: ranked.unit,
      probability: support * ranked.probability ** PRIOR_WEIGHT,
      reason: tidy(choice?.reason) ?? ranked.reason,
      line: holdsLine(ranked.unit, line) ? line : ranked.line,
    };
  });
  // The LLM only moves probability among the candidates that it saw.
  const scale = totalProbability(listed) / totalProbability(scored);
  const reranked = scored
    .map((ranked) => ({ ...ranked, probability: ranked.probability * scale }))
    .sort((a, b) => b.probability - a.probability);
  const least = reranked.at(-1)?.probability ?? 0;
  return [
    ...reranked,
    ...unseen.map((ranked) => ({ ...ranked, probability: Math.min(least, ranked.probability) })),
  ];
}

/** A weak model is as sure as a good one. So to pass the threshold, a suspect must have come half the way without it. */
function restrained(reranked: readonly Ranked[], { ranking, minConfidence }: RerankRequest): Ranked[] {
  const before = new Map(ranking.map(({ unit, probability }) => [unit.id, probability]));
  let ceiling = 1;
  return reranked.map((ranked) => {
    const allowed = Math.max(2 * (before.get(ranked.unit.id) ?? 0), JUST_BELOW * minConfidence);
    // The order stays, so nothing that follows may be higher.
    ceiling = Math.min(ceiling, allowed, ranked.probability);
    return { ...ranked, probability: ceiling };
  });
}

function totalProbability(ranking: readonly Ranked[]): number {
  return ranking.reduce((sum, { probability }) => sum + probability, 0);
}

function majorityVerdict(answers: readonly Answer[]): Verdict | undefined {
  for (const kind of ['outdated-test', 'environment'] as const) {
    const agreeing = answers.filter(({ verdict }) => verdict === kind);
    if (agreeing.length > answers.length / 2)
      return { kind, reason: tidy(agreeing[0]?.verdictReason) ?? null };
  }
  return undefined;
}

function tidy(text: string | null | undefined): string | undefined {
  const line = truncate(singleLine(text ?? ''), MAX_REASON_LENGTH);
  return line.split(' ').length >= MIN_REASON_WORDS ? line : undefined;
}
