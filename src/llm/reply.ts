import { z } from 'zod';
import { ServerError } from './server-error.js';

export interface Reply {
  text: string;
  /** The reason given, when the model or a content filter declined. */
  refusal: string | undefined;
  isCutOff: boolean;
  model: string | undefined;
  /** Both are 0 when the server does not say. */
  inputTokens: number;
  outputTokens: number;
}

const count = z.number().nonnegative().catch(0);
const textParts = z
  .array(z.object({ text: z.string().catch('') }))
  .transform((parts) => parts.map((part) => part.text).join(''));

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({ content: z.string().or(textParts).nullish(), refusal: z.string().nullish() }).nullish(),
});

const completionSchema = z.object({
  model: z.string().nullish(),
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: z.object({ prompt_tokens: count, completion_tokens: count, total_tokens: count }).nullish(),
});

const embeddedErrorSchema = z.object({ error: z.object({ code: z.int().min(400).max(599) }) });

/** Reads the body of a successful response. Throws a ServerError when it is no chat completion. */
export function readReply(body: unknown): Reply {
  const completion = completionSchema.safeParse(body);
  if (!completion.success) {
    // Gateways report a provider's error with status 200.
    throw new ServerError(embeddedErrorSchema.safeParse(body).data?.error.code ?? 200, body);
  }
  const { choices, model, usage } = completion.data;
  const [{ message, finish_reason: finish }] = choices;
  const isFiltered = /^(?:content_filter|refusal)/.test(finish ?? '');
  return {
    text: message?.content ?? '',
    refusal: message?.refusal || (isFiltered ? 'stopped by a content filter' : undefined),
    isCutOff: finish === 'length',
    // A local server may name its model by the file's whole path.
    model: model?.replace(/^(?:[A-Z]:)?[\\/](?:.*[\\/])?/, '') || undefined,
    inputTokens: usage?.prompt_tokens ?? 0,
    // Gemini counts its thinking in the total alone.
    outputTokens: usage ? Math.max(usage.completion_tokens, usage.total_tokens - usage.prompt_tokens) : 0,
  };
}
