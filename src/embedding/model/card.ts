import { z } from 'zod';

export const CARD_FILE = 'card.json';
export const TOKENIZER_FILE = 'tokenizer.json';

export const cardSchema = z.object({
  /** The ONNX file beside the card. */
  graph: z.string(),
  /** The ids that frame every input. */
  prefix: z.array(z.number()),
  suffix: z.array(z.number()),
  padId: z.number(),
  /** The longest input, framing included. */
  maxTokens: z.number(),
  pooling: z.enum(['mean', 'first', 'last', 'max']),
  /** False where a vector would depend on the other texts in its batch, and so could not be cached. */
  batchable: z.boolean(),
});

/** How to run a prepared model. */
export type Card = z.infer<typeof cardSchema>;
