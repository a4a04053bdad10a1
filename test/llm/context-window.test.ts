import { describe, expect, it } from 'vitest';
import { estimateTokens } from '../../src/llm/tokens.js';
import { ANSWER, clientAndServer, fillBudget, question } from './questions.js';

const serverTokens = (request) => request.prompt.length / 4;

describe('fitting the context', () => {
  it('keeps to llm-max-prompt-tokens', async () => {
    const { llm, requests } = await clientAndServer({}, { 'llm-max-prompt-tokens': '2000' });
    await llm.ask(question({ prompt: fillBudget }));
    expect(requests.map(({ prompt }) => Math.ceil(estimateTokens(prompt) / 100))).toEqual([20]);
  });

  it.each(['llama.cpp', 'ollama', 'openai', 'anthropic'])(
    'shortens the prompt to what %s holds, and starts the next one short',
    async (personality) => {
      const { llm, log, requests } = await clientAndServer({ personality, contextTokens: 4096 });
      expect((await llm.ask(question({ prompt: fillBudget })))?.answer).toEqual(ANSWER);
      requests.length = 0;
      await llm.ask(question({ prompt: fillBudget }));

      expect(requests).toHaveLength(1);
      expect(serverTokens(requests[0])).toBeLessThan(4096 - 300);
      // A reasoning model keeps half of the context to think in.
      expect(serverTokens(requests[0])).toBeGreaterThan(personality === 'openai' ? 1000 : 2000);
      expect(log.infos).toEqual([expect.stringMatching(/Shortening it to \d+ tokens/)]);
      expect(log.warnings).toEqual([]);
    },
  );

  it('finds room to reason in a small context', async () => {
    const { llm } = await clientAndServer({ personality: 'ollama', thinkingTokens: 1000 });
    expect((await llm.ask(question({ prompt: fillBudget })))?.answer).toEqual(ANSWER);
  });

  const cuts = { half: (context) => context / 2 + 2, all: (context) => context };
  it.each([1024, 2048, 3000, 4096, 6000].flatMap((size) => Object.keys(cuts).map((cut) => [cut, size])))(
    'discards the answer to a prompt cut to %s of a context of %i, and then fills that context',
    async (cut, contextTokens) => {
      const answer = (request) =>
        serverTokens(request) > contextTokens ? { ...ANSWER, suspects: [] } : ANSWER;
      const server = { personality: 'ollama', contextTokens, cutsTo: cuts[cut], answer };
      const { llm, requests } = await clientAndServer(server);
      expect((await llm.ask(question({ prompt: fillBudget }))).answer).toEqual(ANSWER);
      expect(serverTokens(requests.at(-1))).toBeGreaterThan(0.5 * (contextTokens - 300));
      expect(llm.usage().calls).toBe(2);
    },
  );

  it('warns once of what a small context kept out, unless the user has set that size', async () => {
    const prompt = (budget) => ({ ...fillBudget(budget), part: '12 of 40 candidates' });
    const { llm, log } = await clientAndServer({ personality: 'ollama' });
    await llm.ask(question({ prompt }));
    await llm.ask(question({ prompt }));
    expect(log.warnings).toEqual([expect.stringMatching(/only 12 of 40 candidates.*OLLAMA_CONTEXT_LENGTH/)]);

    const [, size] = /llm-max-prompt-tokens to (\d+)/.exec(log.warnings[0]);
    const told = await clientAndServer({ personality: 'ollama' }, { 'llm-max-prompt-tokens': size });
    await told.llm.ask(question({ prompt }));
    expect([...told.log.warnings, ...told.log.infos]).toEqual([]);
  });

  it('halves the prompt when the server does not name its limit', async () => {
    const fault = (_, request) => serverTokens(request) > 2500 && { status: 413, body: 'Payload Too Large' };
    const { llm, requests } = await clientAndServer({ fault });
    await llm.ask(question({ prompt: fillBudget }));
    expect(requests.map(({ status }) => status)).toEqual([413, 413, 200]);
  });

  it('shortens a prompt that fits but leaves no room for the answer', async () => {
    const prompt = (budget) =>
      budget < 4000 ? fillBudget(budget) : { system: '', user: 'abc '.repeat(4090) };
    const { llm, requests } = await clientAndServer({ personality: 'llama.cpp' });
    expect((await llm.ask(question({ prompt })))?.answer).toEqual(ANSWER);
    expect(requests.map(({ status }) => status)).toEqual([200, 200]);
  });

  it('blames the context, not the model, for an answer that had too little room', async () => {
    const answer = { ...ANSWER, verdictReason: 'and so '.repeat(150) };
    const { llm, log } = await clientAndServer({ personality: 'llama.cpp', contextTokens: 512, answer });
    await llm.ask(question({ prompt: fillBudget }));
    expect(log.warnings).toEqual([expect.stringContaining('context is too small')]);
  });

  it('gives up on a prompt that cannot shrink, but still asks one that fits', async () => {
    const { llm, log, requests } = await clientAndServer({ personality: 'llama.cpp', contextTokens: 1024 });
    expect(await llm.ask(question({ prompt: () => fillBudget(3000) }))).toBeUndefined();
    expect(requests).toHaveLength(1);
    expect(log.warnings).toEqual([expect.stringMatching(/context is too small.*larger context/)]);
    expect((await llm.ask(question()))?.answer).toEqual(ANSWER);
  });
});
