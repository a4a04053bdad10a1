import { describe, expect, it } from 'vitest';
import { LLM_FAULTS, startFakeLlm } from '../support/fake-llm.js';
import { ANSWER, clientAndServer, clientWith, question } from './questions.js';

const always = (status, body, headers) => ({ fault: () => ({ status, body, headers }) });
const replying = (choice) => always(200, { choices: [choice] });

async function askTwice(serverSettings, options) {
  const { llm, log, requests } = await clientAndServer(serverSettings, options);
  expect([await llm.ask(question()), await llm.ask(question())]).toEqual([undefined, undefined]);
  expect(log.warnings).toHaveLength(1);
  return { warning: log.warnings[0], requests };
}

describe('a question with no answer', () => {
  it.each([
    [
      'a wrong key',
      { apiKey: 'other' },
      /key is missing or was not accepted \(HTTP 401\)\. Check llm-api-key/,
    ],
    ['a wrong key at Gemini', { apiKey: 'other', personality: 'gemini' }, /not accepted \(HTTP 400\)/],
    ['a retired model', { models: ['new'] }, /gpt-6-luna is unknown or retired.*Set llm-model/],
    ['a denial', { fault: () => 403 }, /access was denied.*Injected fault 403.*llm-api-key/],
    [
      'no credit',
      always(429, { error: { message: 'No.', code: 'insufficient_quota' } }),
      /out of credit.*billing/,
    ],
    ['a wait beyond the time limit', always(429, '', { 'retry-after': '3600' }), /rate limit.*later/],
    ['a web page', always(200, '<html>Welcome</html>'), /not a chat API.*llm-base-url/],
    ['an error with status 200', always(200, { error: { code: 402, message: 'Pay.' } }), /out of credit/],
  ])('names %s once and asks no more', async (_, server, expected) => {
    const { warning, requests } = await askTwice(server);
    expect(warning).toMatch(expected);
    expect(requests).toHaveLength(1);
  });

  it.each([
    [
      'a refusal',
      replying({ message: { content: null, refusal: 'I cannot.' } }),
      /declined to answer: "I cannot\."/,
    ],
    ['a filtered answer', replying({ finish_reason: 'content_filter' }), /declined.*content filter/],
    ['a filtered prompt', always(400, { error: { message: 'No.', code: 'content_filter' } }), /declined/],
    [
      'a cut-off answer',
      { answer: { ...ANSWER, verdictReason: 'and so '.repeat(500) } },
      /cut off at 300 tokens/,
    ],
    ['prose', { answer: 'It is the second.' }, /not the JSON.*no JSON object.*structured output/],
    ['the wrong JSON', { answer: { ...ANSWER, verdict: 'aliens' } }, /not the JSON.*verdict/],
  ])('names %s once and asks the next question', async (_, server, expected) => {
    const { warning, requests } = await askTwice(server);
    expect(warning).toMatch(expected);
    expect(requests).toHaveLength(2);
  });

  it.each([
    [500, /server failed \(HTTP 500\).*Run again later/, 6],
    [429, /rate limit is reached \(HTTP 429\)/, 3],
    ['dropped connection', /connection failed.*llm-base-url/, 3],
    [400, /rejected the request \(HTTP 400\): "Injected fault 400"/, 6],
  ])('gives up on a lasting %s', async (fault, expected, requestCount) => {
    const { warning, requests } = await askTwice({ fault: () => fault });
    expect(warning).toMatch(expected);
    expect(requests).toHaveLength(requestCount);
  });

  it.each([
    ['stays silent', { fault: () => 'timeout' }],
    ['stalls in mid-answer', always(200, '{"choices":', { 'content-length': '999' })],
  ])('keeps to the time limit when the server %s', async (_, server) => {
    const { warning } = await askTwice(server, { 'llm-timeout': '1' });
    expect(warning).toMatch(/no answer came within 1 s\. Raise llm-timeout/);
  });

  it.each(LLM_FAULTS.filter((fault) => fault !== 403 && fault !== 'timeout'))(
    'rides out one %s',
    async (fault) => {
      const { llm, log } = await clientAndServer({ fault: (number) => number === 1 && fault });
      expect((await llm.ask(question()))?.answer).toEqual(ANSWER);
      expect(log.warnings).toEqual([]);
    },
  );

  it('tries only once to outlast a model that never stops reasoning', async () => {
    const { warning, requests } = await askTwice({ thinkingTokens: 1e6 });
    expect(warning).toContain('cut off at 8300 tokens');
    expect(requests).toHaveLength(3);
  });

  it("goes on with one stage's model when the other's is retired, and names the option", async () => {
    const { llm, log } = await clientAndServer({ models: ['gpt-6-luna'] }, { 'llm-describe-model': 'old' });
    await llm.ask(question({ stage: 'describe' }));
    expect((await llm.ask(question()))?.answer).toEqual(ANSWER);
    expect(log.warnings).toEqual([
      'The LLM could not describe the failure, and is not asked again. Cause: the model old is unknown or retired (HTTP 404): "The model `old` does not exist or you do not have access to it.". Set llm-describe-model to one that the server offers.',
    ]);
  });

  it('does not repeat the part of a wrong key that the server quotes', async () => {
    const { warning } = await askTwice({ apiKey: 'other' }, { 'llm-api-key': 'mistyped-key-1234' });
    expect(warning).not.toContain('mistyped');
  });

  it('points at the base URL when /v1 is left out', async () => {
    const { url } = await startFakeLlm();
    const { llm, log } = clientWith({ 'llm-base-url': url.replace('/v1', '') });
    await llm.ask(question());
    expect(log.warnings).toEqual([expect.stringContaining('usually ends in /v1')]);
  });

  it('does not throw when the prompt does', async () => {
    const { llm, log } = await clientAndServer();
    const prompt = () => {
      throw new Error('Unknown placeholder');
    };
    expect(await llm.ask(question({ prompt }))).toBeUndefined();
    expect(log.warnings).toEqual([expect.stringContaining('Unknown placeholder')]);
  });
});
