import { z } from 'zod';
import type { ChangedUnits } from '../changes/changed-units.js';
import type { Group } from '../evidence/symptoms.js';
import type { Llm } from '../llm/llm.js';
import { estimateTokens } from '../llm/tokens.js';
import { signatureOf, type Unit } from '../model/unit.js';
import { failuresSection } from './prompts/failures.js';
import { fenced, shareBudget, withinTokens } from './prompts/fit.js';

const MAX_FAILURE_TOKENS = 1800;
const MAX_FEEDBACK_TOKENS = 900;
const TOKENS_FOR_LABELS = 40;

const answerSchema = z.object({
  edits: z.array(z.object({ id: z.int(), from: z.int(), to: z.int(), lines: z.array(z.string()) })),
});

/** New lines in place of the lines `from` to `to` in the file of suspect number `id`, counted from 1. */
export type LineEdit = z.infer<typeof answerSchema>['edits'][number];

export interface FixRequest {
  group: Group;
  suspects: readonly Unit[];
  changed: ChangedUnits | undefined;
  system: string;
  /** The first answer, and what came of it. */
  earlier?: { edits: readonly LineEdit[]; result: string } | undefined;
}

/** The LLM writes a small patch to the suspects. Nothing about it has been checked. */
export async function askForFix(
  { group, suspects, changed, system, earlier }: FixRequest,
  llm: Llm,
): Promise<LineEdit[]> {
  const reply = await llm.ask({
    stage: 'fix',
    schema: answerSchema,
    maxAnswerTokens: 1200,
    prompt(budget) {
      const room = budget - estimateTokens(system);
      const failures = failuresSection(
        group.examples,
        group.failures.length,
        Math.min(MAX_FAILURE_TOKENS, room / 3),
      );
      const feedback = earlier ? feedbackSection(earlier, Math.min(MAX_FEEDBACK_TOKENS, room / 5)) : '';
      const code = codeSection(suspects, changed, room - estimateTokens(failures + feedback));
      return { system, user: [failures, code, feedback].filter(Boolean).join('\n\n') };
    },
  });
  return reply?.answer.edits ?? [];
}

function codeSection(suspects: readonly Unit[], changed: ChangedUnits | undefined, budget: number): string {
  const pieces = suspects.map((unit, position) => {
    const added = new Set(
      changed?.get(unit.id)?.edits.flatMap(({ kind, line }) => (kind === 'added' ? line : [])),
    );
    const lines = unit.code.split('\n').map((code, offset) => {
      const line = unit.startLine + offset;
      return `${line}${added.has(line) ? '+' : ' '}|${code}`;
    });
    const text = [`// ${signatureOf(unit)} in ${unit.path}`, ...lines].join('\n');
    return { text, need: estimateTokens(text), weight: 1 / (position + 1) };
  });
  const shares = shareBudget(pieces, budget - TOKENS_FOR_LABELS * pieces.length);
  const blocks = pieces.map(
    ({ text }, position) => `id ${position + 1}\n${fenced(withinTokens(text, shares[position] ?? 0))}`,
  );
  return `## Code\n${blocks.join('\n')}`;
}

function feedbackSection({ edits, result }: NonNullable<FixRequest['earlier']>, budget: number): string {
  const [answer, outcome] = [JSON.stringify({ edits }), result].map((text) =>
    fenced(withinTokens(text, budget / 2 - TOKENS_FOR_LABELS)),
  );
  return `## Your first answer\n${answer}\nIt did not work, and has been taken back:\n${outcome}\nAnswer again.`;
}
