import { httpUrl, text, type Option } from '../option.js';

export const llmOptions = {
  llmApiKey: {
    ...text('key'),
    description:
      'The key for the LLM. The LLM is on when its key, URL or model is given. The CLI then also reads the key from `OPENAI_API_KEY`; that variable alone turns nothing on.',
    secret: true,
  },
  llmBaseUrl: { ...httpUrl, description: 'Any OpenAI-compatible endpoint.', defaultText: "OpenAI's" },
  llmModel: { ...text('model'), description: 'The model for both LLM stages.', defaultText: '`gpt-6-luna`' },
} satisfies Record<string, Option>;
