import type { ChatRequest } from './endpoint.js';
import { strictSchema } from './json-schema.js';
import type { Prompt, Question } from './llm.js';
import type { ServerError } from './server-error.js';

/** Hidden reasoning counts against the answer's token limit. */
export const REASONING_TOKENS = 8000;
const SAMPLING_TEMPERATURE = 0.7;
const FORMATS = ['bounded schema', 'schema', 'json_object', 'prompt only'] as const;

/** What one model on one server accepts, as far as is known. */
export interface Dialect {
  limitName: 'max_tokens' | 'max_completion_tokens';
  format: (typeof FORMATS)[number];
  reasoningTokens: number;
  takesEffort: boolean;
  takesTemperature: boolean;
  takesStore: boolean;
  takesSystemRole: boolean;
}

/** Starts from what a known provider is known to refuse, so that no request is spent on learning it again. */
export function firstDialect(baseUrl: string, model: string): Dialect {
  const { hostname } = new URL(baseUrl);
  const isOpenAi = /\.openai\.(?:azure\.)?com$/.test(hostname);
  const isAnthropic = hostname === 'api.anthropic.com';
  const isGemini = hostname === 'generativelanguage.googleapis.com';
  // Only at OpenAI: a local server ignores the model's name, and is sent the default.
  const reasons = isOpenAi && /^(?:gpt-[5-9]|o\d)/.test(model);
  const cannotReason = isOpenAi && /^gpt-[34]/.test(model);
  return {
    // A server that wants the new name says so, but Ollama ignores it without a word.
    limitName: isOpenAi ? 'max_completion_tokens' : 'max_tokens',
    format: isAnthropic ? 'schema' : 'bounded schema',
    reasoningTokens: isGemini || (isOpenAi && !cannotReason) ? REASONING_TOKENS : 0,
    takesEffort: !cannotReason,
    takesTemperature: !reasons && !isAnthropic,
    takesStore: !isGemini,
    takesSystemRole: true,
  };
}

export interface Message extends Prompt {
  model: string;
  answerLimit: number;
}

export function chatRequest(message: Message, question: Question<unknown>, dialect: Dialect): ChatRequest {
  const { model, system, user, answerLimit } = message;
  return {
    model,
    messages: dialect.takesSystemRole
      ? [
          { role: 'system', content: system },
          { role: 'user', content: user },
        ]
      : [{ role: 'user', content: `${system}\n\n${user}` }],
    [dialect.limitName]: answerLimit,
    response_format: responseFormat(question, dialect),
    ...(dialect.takesEffort && { reasoning_effort: 'low' }),
    ...(dialect.takesTemperature && { temperature: question.sample ? SAMPLING_TEMPERATURE : 0 }),
    ...(dialect.takesStore && { store: false }),
  };
}

function responseFormat(
  { stage, schema }: Question<unknown>,
  { format }: Dialect,
): ChatRequest['response_format'] {
  if (format === 'prompt only') return undefined;
  if (format === 'json_object') return { type: 'json_object' };
  const strict = strictSchema(schema, { withBounds: format === 'bounded schema' });
  return { type: 'json_schema', json_schema: { name: stage, strict: true, schema: strict } };
}

type Concession = [complaint: RegExp, concede: (dialect: Dialect) => Partial<Dialect>];

// `store: false` protects the user's code, so it is the last to go.
const CONCESSIONS: Concession[] = [
  [
    /max_(?:completion_|output_?)?tokens.{0,80}(?:too large|maximum|at most|less than|range)/i,
    ({ reasoningTokens }) => ({ reasoningTokens: Math.floor(reasoningTokens / 4) }),
  ],
  [/max_tokens/, newLimitName],
  [/temperature/i, () => ({ takesTemperature: false })],
  [/reasoning|thinking/i, () => ({ takesEffort: false })],
  [/response_?format|schema|json_object|json mode|grammar|structured output/i, plainerFormat],
  [
    /system.{0,20}(?:role|message|prompt)|role.{0,40}system|developer instruction/i,
    () => ({ takesSystemRole: false }),
  ],
  [/\bstore\b/, () => ({ takesStore: false })],
];

const GUESSES: Concession[1][] = [
  () => ({ takesEffort: false, takesTemperature: false }),
  plainerFormat,
  () => ({ takesStore: false }),
];

/** The dialect to try after `error`, or undefined when there is nothing left to give up. */
export function concede(dialect: Dialect, error: ServerError): Dialect | undefined {
  const named = CONCESSIONS.filter(([complaint]) => complaint.test(error.details)).map(
    ([, change]) => change,
  );
  return [...named, ...(error.status < 500 ? GUESSES : [])]
    .map((change) => ({ ...dialect, ...change(dialect) }))
    .find((next) => JSON.stringify(next) !== JSON.stringify(dialect));
}

function plainerFormat({ format }: Dialect): Partial<Dialect> {
  return { format: FORMATS[FORMATS.indexOf(format) + 1] ?? format };
}

/** Only reasoning models insist on the new name, and they take no temperature. */
function newLimitName({ limitName }: Dialect): Partial<Dialect> {
  return limitName === 'max_tokens'
    ? { limitName: 'max_completion_tokens', reasoningTokens: REASONING_TOKENS, takesTemperature: false }
    : {};
}
