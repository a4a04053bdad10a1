import { flag, httpUrl, text, wholeNumber, type Option } from '../option.js';

export const DEFAULT_LLM_MODEL = 'gpt-6-luna';

export const llmOptions = {
  llmApiKey: {
    ...text('key'),
    description:
      'The key for the LLM. The LLM is on when its key, URL or a model is given. The CLI then also reads the key from `OPENAI_API_KEY`; that variable alone turns nothing on.',
    secret: true,
  },
  llmBaseUrl: { ...httpUrl, description: 'Any OpenAI-compatible endpoint.', defaultText: "OpenAI's" },
  llmModel: {
    ...text('model'),
    description: 'The model for both LLM stages.',
    defaultText: `\`${DEFAULT_LLM_MODEL}\``,
  },
  llmDescribeModel: {
    ...text('model'),
    description: 'The model that describes the failing behaviour.',
    defaultText: '`llm-model`',
  },
  llmRerankModel: {
    ...text('model'),
    description: 'The model that re-ranks the candidates.',
    defaultText: '`llm-model`',
  },
  llmTimeout: {
    ...wholeNumber(1, 3600, 'seconds'),
    description:
      'How long to wait for one answer, retries included. After that the run goes on without that model.',
    default: '120',
  },
  llmMaxPromptTokens: {
    ...wholeNumber(500, 1_000_000),
    description: "The size limit of one prompt. farloc lowers it when the model's context proves smaller.",
    default: '10000',
  },
  llmMaxCalls: {
    ...wholeNumber(1, 1000),
    description: 'The most answers to ask for in one run. A request that the server rejects does not count.',
    default: '12',
  },
  llmSamples: {
    ...wholeNumber(1, 9),
    description: 'How many times to re-rank. The answers vote, and each one is a call.',
    default: '1',
  },
  describe: {
    ...flag,
    description: 'Whether the LLM describes the failing behaviour for the search.',
    default: 'true',
  },
  rerank: { ...flag, description: 'Whether the LLM re-ranks the candidates.', default: 'true' },
  promptsDir: {
    ...text('folder'),
    description: "A folder whose files replace those of the same name in farloc's `prompts/`.",
  },
  projectContext: {
    ...text('text'),
    description: 'What the LLM should know about the project, in a few sentences. Added to both prompts.',
  },
} satisfies Record<string, Option>;
