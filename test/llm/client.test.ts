import { afterEach, describe, expect, it, vi } from 'vitest';
import { startFakeLlm } from '../support/fake-llm.js';
import { ANSWER, clientAndServer, clientWith, question } from './questions.js';

const KEY = 'key-of-the-llm-1234';

afterEach(() => vi.unstubAllEnvs());

/** Sends every request to the fake, whatever its address. */
async function divertedToFake(options, settings = {}) {
  const { url, requests } = await startFakeLlm({ answer: ANSWER, ...settings });
  const addresses = [];
  const divert = (fetch) => (address, init) => {
    addresses.push(String(address));
    return fetch(`${url}/chat/completions`, init);
  };
  return { ...clientWith(options, divert), requests, addresses };
}

describe('createLlm', () => {
  it('is off unless an option turns it on, whatever the environment holds', () => {
    vi.stubEnv('OPENAI_API_KEY', KEY);
    expect(clientWith({ 'llm-timeout': '5' }).llm).toBeUndefined();
    expect(clientWith({ 'llm-rerank-model': 'big' }).llm).toBeDefined();
  });

  it("asks OpenAI's default model, with room to reason, when given only a key", async () => {
    const { llm, requests, addresses } = await divertedToFake({ 'llm-api-key': KEY }, { apiKey: KEY });
    expect(await llm.ask(question())).toEqual({ answer: ANSWER, model: 'gpt-6-luna' });
    expect(addresses).toEqual(['https://api.openai.com/v1/chat/completions']);
    expect(requests[0].body).toMatchObject({ max_completion_tokens: 8300, store: false });
  });

  it.each([
    ['openai', {}],
    ['openai', { 'llm-base-url': 'https://acme.openai.azure.com/openai/v1', 'llm-model': 'o4-mini' }],
    ['gemini', { 'llm-base-url': 'https://generativelanguage.googleapis.com/v1beta/openai' }],
    ['anthropic', { 'llm-base-url': 'https://api.anthropic.com/v1' }],
  ])('spends no request on what %s is known to refuse (%#)', async (personality, options) => {
    const { llm, requests } = await divertedToFake({ 'llm-api-key': KEY, ...options }, { personality });
    await llm.ask(question());
    expect(requests.map(({ status }) => status)).toEqual([200]);
  });

  it('sends nothing to OpenAI without a key', async () => {
    const { llm, log, addresses } = await divertedToFake({ 'llm-model': 'gpt-6-luna' });
    expect(await llm.ask(question())).toBeUndefined();
    expect(addresses).toEqual([]);
    expect(log.warnings).toEqual([expect.stringMatching(/there is no key\. Set llm-api-key/)]);
  });

  it('takes nothing from OPENAI_* variables', async () => {
    for (const name of ['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID'])
      vi.stubEnv(`OPENAI_${name}`, 'ambient');
    vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'x-team: ambient');
    const { llm, requests } = await clientAndServer();
    await llm.ask(question());
    expect(JSON.stringify(requests[0].headers)).not.toMatch(/ambient|authorization/);
  });

  it.each([
    ['/', '/v1/chat/completions'],
    ['/chat/completions', '/v1/chat/completions'],
    ['?api-version=preview', '/v1/chat/completions?api-version=preview'],
  ])('accepts a base URL that ends in %s', async (ending, path) => {
    const { url, requests } = await startFakeLlm({ answer: ANSWER });
    await clientWith({ 'llm-base-url': url + ending }).llm.ask(question());
    expect(requests.map((request) => request.url)).toEqual([path]);
  });

  it("uses each stage's own model, else the common one", async () => {
    const { llm } = await clientAndServer({}, { 'llm-model': 'small', 'llm-rerank-model': 'big' });
    expect((await llm.ask(question({ stage: 'describe' }))).model).toBe('small');
    expect((await llm.ask(question())).model).toBe('big');
  });

  it('names the model that answered, without the path of its file', async () => {
    const body = { model: '/home/me/tiny.gguf', choices: [{ message: { content: JSON.stringify(ANSWER) } }] };
    const { llm } = await clientAndServer({ fault: () => ({ status: 200, body }) });
    expect(await llm.ask(question())).toEqual({ answer: ANSWER, model: 'tiny.gguf' });
  });

  it('runs the first sample at temperature 0 and the repeats above it', async () => {
    const { llm, requests } = await clientAndServer();
    await Promise.all([0, 1].map((sample) => llm.ask(question({ sample }))));
    expect(requests.map(({ body }) => body.temperature)).toEqual([0, 0.7]);
  });

  it('adds up calls and tokens, those of an unusable answer too', async () => {
    const { llm } = await clientAndServer({ answer: ['no idea', 'none at all'] });
    await Promise.all([llm.ask(question()), llm.ask(question())]);
    expect(llm.usage()).toEqual({ calls: 2, inputTokens: 22, outputTokens: 5 });
  });

  it('stops at llm-max-calls and says so once, even when asked all at once', async () => {
    const { llm, log, requests } = await clientAndServer({}, { 'llm-max-calls': '2' });
    const results = await Promise.all([0, 1, 2, 3].map((sample) => llm.ask(question({ sample }))));
    expect(results.map(Boolean)).toEqual([true, true, false, false]);
    expect(requests).toHaveLength(2);
    expect(log.warnings).toEqual([expect.stringContaining('Raise llm-max-calls')]);
  });

  it.each(['key=0123abcd4567efgh', 'code=0123%2Babcd%2F4567%3D%3D', 'sig=0123+abcd/4567==', 'token=0123'])(
    'masks %s in the query of its URL when the server repeats it',
    async (query) => {
      const fault = (_, { url }) => ({ status: 404, body: `Cannot POST ${url} ${decodeURIComponent(url)}` });
      const { url } = await startFakeLlm({ fault });
      const { llm, log } = clientWith({ 'llm-base-url': `${url}?api-version=2024-10-21&${query}` });
      await llm.ask(question());
      expect(log.warnings).toEqual([expect.stringContaining('api-version=2024-10-21')]);
      expect(log.warnings[0]).not.toContain('0123');
    },
  );

  it('does not repeat the query of a URL that it refuses', () => {
    expect(() => clientWith({ 'llm-base-url': 'llm.example/v1?key=0123abcd' })).toThrow('"llm.example/v1?…"');
  });

  it.each([200, 500])('stops reading an endless reply with status %i', async (status) => {
    const { llm, log, requests } = await clientAndServer({ fault: () => ({ status, endless: true }) });
    expect(await llm.ask(question())).toBeUndefined();
    expect(log.warnings).toEqual([expect.stringContaining('over the 2 MB limit')]);
    expect(requests).toHaveLength(1);
  });

  it('masks secrets in prompts, answers and warnings', async () => {
    const token = 'token-of-github-1234';
    const { llm, log, requests } = await clientAndServer(
      {
        answer: { ...ANSWER, verdictReason: `It is ${KEY}` },
        fault: (number) => number === 2 && { status: 403, body: `${'x'.repeat(185)} ${KEY} and more` },
      },
      { 'llm-api-key': KEY, 'github-token': token },
    );
    const leaky = question({ prompt: () => ({ system: `a ${KEY}`, user: `b ${token}` }) });
    expect((await llm.ask(leaky)).answer.verdictReason).toBe('It is ***');
    expect(requests[0].prompt).toBe('a ***\nb ***');
    await llm.ask(leaky);
    expect(log.warnings).toEqual([expect.stringContaining('x *** and more')]);
  });
});
