import type { z } from 'zod';

export type Stage = 'describe' | 'rerank' | 'fix';

export interface Prompt {
  system: string;
  user: string;
  /** What the model gets to see when the budget forced something out, such as "12 of 40 candidates". */
  part?: string | undefined;
}

export interface Question<Answer> {
  stage: Stage;
  /**
   * A prompt of at most `tokenBudget` tokens by `estimateTokens`, which describes the JSON it wants.
   * Called again with less when the model's context turns out smaller; the answer is to the last call.
   */
  prompt(tokenBudget: number): Prompt;
  /** An object. Write an optional field as `.nullable()`. */
  schema: z.ZodType<Answer>;
  /** For the visible answer. The client adds room for a model's hidden reasoning. */
  maxAnswerTokens: number;
  /** Above 0 for a repeat of the same question, which must be free to answer differently. */
  sample?: number;
}

export interface Usage {
  calls: number;
  inputTokens: number;
  outputTokens: number;
}

export interface Llm {
  /** Never throws. Without a valid answer it warns, naming the cause and the remedy, and gives undefined. */
  ask<Answer>(question: Question<Answer>): Promise<{ answer: Answer; model: string } | undefined>;
  usage(): Usage;
}
