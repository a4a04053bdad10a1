import { describe, expect, it } from 'vitest';
import { ANSWER, clientAndServer, question } from './questions.js';

const rejectIf = (isBad, message, status = 400) => ({
  fault: (_, { body }) =>
    isBad(body) && { status, body: { error: { message } }, headers: { 'retry-after': '0' } },
});

async function acceptedRequest(serverSettings) {
  const { llm, log, requests } = await clientAndServer(serverSettings);
  expect((await llm.ask(question()))?.answer).toEqual(ANSWER);
  expect(log.warnings).toEqual([]);
  return requests.at(-1).body;
}

describe('adapting to a server', () => {
  it.each([
    ['openai', ['max_completion_tokens', 'reasoning_effort', 'response_format', 'store']],
    ['gemini', ['max_tokens', 'reasoning_effort', 'response_format', 'temperature']],
    ['anthropic', ['max_tokens', 'reasoning_effort', 'response_format', 'store']],
    ['ollama', ['max_tokens', 'response_format', 'store', 'temperature']],
    ['llama.cpp', ['max_tokens', 'reasoning_effort', 'response_format', 'store', 'temperature']],
    ['schemaless', ['max_tokens', 'reasoning_effort', 'store', 'temperature']],
  ])('gives up only what %s refuses, and remembers it', async (personality, kept) => {
    const { llm, log, requests } = await clientAndServer({ personality });
    expect((await llm.ask(question()))?.answer).toEqual(ANSWER);
    requests.length = 0;
    expect((await llm.ask(question()))?.answer).toEqual(ANSWER);

    expect(requests).toHaveLength(1);
    expect(Object.keys(requests[0].body).sort()).toEqual([...kept, 'messages', 'model'].sort());
    expect(requests[0].stage).toBe(kept.includes('response_format') ? 'rerank' : undefined);
    expect(log.warnings).toEqual([]);
  });

  it('keeps what it learns apart for each model', async () => {
    const picky = rejectIf((body) => body.model === 'picky' && 'temperature' in body, 'No temperature.');
    const { llm, requests } = await clientAndServer(picky, { 'llm-describe-model': 'picky' });
    await llm.ask(question({ stage: 'describe' }));
    await llm.ask(question());
    expect(requests.map(({ body }) => body.temperature)).toEqual([0, undefined, 0]);
  });

  it.each([400, 500])('falls back to json_object when a schema draws a %i', async (status) => {
    const server = rejectIf((body) => body.response_format.json_schema, 'Bad json_schema.', status);
    expect((await acceptedRequest(server)).response_format).toEqual({ type: 'json_object' });
  });

  it('folds the system prompt into the message for a model with no such role', async () => {
    const server = rejectIf((body) => body.messages[0].role === 'system', 'System role not supported');
    expect((await acceptedRequest(server)).messages).toEqual([
      { role: 'user', content: 'Answer in JSON.\n\nWhich method holds the bug?' },
    ]);
  });

  it('asks for less room to reason when the model cannot write that much', async () => {
    const server = rejectIf((body) => body.max_tokens > 4096, 'max_tokens is too large: at most 4096.');
    expect((await acceptedRequest({ ...server, thinkingTokens: 600 })).max_tokens).toBe(2300);
  });

  it('guesses at an unexplained refusal, keeping store: false', async () => {
    const body = await acceptedRequest(rejectIf((body) => body.response_format, 'Bad request'));
    expect(body.store).toBe(false);
  });

  it('forgets its guesses when none of them helped', async () => {
    const busy = { status: 503, body: '', headers: { 'retry-after': '0' } };
    const fault = (number) => [{ status: 400, body: 'Bad request' }, busy, busy, busy][number - 1];
    const { llm, requests } = await clientAndServer({ fault });
    await llm.ask(question());
    await llm.ask(question());
    expect(requests.map(({ body }) => body.temperature)).toEqual([0, undefined, undefined, undefined, 0]);
  });

  it('makes room when thinking aloud used up the limit', async () => {
    const answer = `<think>${'Let me see. '.repeat(200)}</think>${JSON.stringify(ANSWER)}`;
    expect((await acceptedRequest({ answer })).max_tokens).toBe(8300);
  });

  it('counts thinking that the server reports only in the total', async () => {
    const { llm } = await clientAndServer({ personality: 'gemini' });
    await llm.ask(question({ maxAnswerTokens: 1000 }));
    expect(llm.usage().outputTokens).toBeGreaterThan(600);
  });
});
