import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readAnswer } from '../../src/llm/answer.js';
import type { Llm, Question } from '../../src/llm/llm.js';
import { estimateTokens } from '../../src/llm/tokens.js';
import type { Log } from '../../src/system/log.js';

const NO_USAGE = { calls: 0, inputTokens: 0, outputTokens: 0 };

const recordSchema = z.object({
  model: z.string(),
  answer: z.unknown(),
  tokens: z.object({ input: z.number(), output: z.number() }).optional(),
});

export interface Tape {
  folder: string;
  /** Of the case and the row. */
  name: string;
  promptTokens: number;
}

/**
 * Answers from the tape, as `NAME.json` beside each prompt's `NAME.txt`. A missing answer is asked of `live` and
 * recorded. Without `live` only the prompt is written, so that any model can be given it later.
 */
export function taped({ folder, name, promptTokens }: Tape, live: Llm | undefined, log: Log): Llm {
  const usage = { ...NO_USAGE };
  mkdirSync(folder, { recursive: true });

  async function ask<Answer>(question: Question<Answer>) {
    const { system, user } = question.prompt(promptTokens);
    const prompt = `${system}\n\n${user}\n`;
    const stem = join(folder, `${name}.${question.stage}.${(usage.calls += 1)}`);
    const [promptFile, answerFile] = [`${stem}.txt`, `${stem}.json`];
    const isRecorded =
      existsSync(answerFile) && existsSync(promptFile) && readFileSync(promptFile, 'utf8') === prompt;
    if (!isRecorded && !(await record(question, prompt, promptFile, answerFile))) return undefined;
    const { model, answer, tokens } = recordSchema.parse(JSON.parse(readFileSync(answerFile, 'utf8')));
    usage.inputTokens += tokens?.input ?? estimateTokens(prompt);
    usage.outputTokens += tokens?.output ?? estimateTokens(JSON.stringify(answer));
    const reading = readAnswer(JSON.stringify(answer), question.schema, (text) => text);
    if ('answer' in reading) return { model, answer: reading.answer };
    log.warn(`${answerFile} is not the JSON that the prompt asks for: ${reading.problem}`);
    return undefined;
  }

  async function record<Answer>(
    question: Question<Answer>,
    prompt: string,
    promptFile: string,
    answerFile: string,
  ) {
    const before = { ...(live?.usage() ?? NO_USAGE) };
    const reply = await live?.ask(question);
    // An answer to another prompt must never be paired with this one.
    if (reply || !existsSync(answerFile)) writeFileSync(promptFile, prompt);
    if (!live || !reply) {
      log.warn(`${answerFile} is missing, or answers an earlier prompt.`);
      return false;
    }
    const after = live.usage();
    const tokens = {
      input: after.inputTokens - before.inputTokens,
      output: after.outputTokens - before.outputTokens,
    };
    writeFileSync(answerFile, JSON.stringify({ ...reply, tokens }, null, 2));
    return true;
  }

  return { ask, usage: () => usage };
}
