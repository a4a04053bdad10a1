import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const LLM_FAULTS = [500, 403, 429, 'timeout', 'dropped connection'];

const refusal = (status, message, more = {}) => ({ status, body: { error: { message, ...more } } });
const schemaOf = (body) => body.response_format?.json_schema?.schema;
const promptOf = (body) => body.messages.map((message) => message.content).join('\n');
const countTokens = (text) => Math.ceil(text.length / 4);

function nodesOf(schema) {
  if (!schema) return [];
  const children = [...Object.values(schema.properties ?? {}), ...(schema.anyOf ?? []), schema.items];
  return [schema, ...children.flatMap(nodesOf)];
}

function breaksStrictRules(node) {
  if (node.oneOf || node.allOf || node.uniqueItems) return true;
  const isOptional = (name) => !node.required?.includes(name);
  return (
    node.properties && (node.additionalProperties !== false || Object.keys(node.properties).some(isOptional))
  );
}

const unknownModel = (model) =>
  refusal(404, `The model \`${model}\` does not exist or you do not have access to it.`, {
    code: 'model_not_found',
  });

/** `refuse` gives the server's error for a request, if it has one. */
const PERSONALITIES = {
  lenient: {},
  openai: {
    thinkingTokens: 600,
    refuse(body, tokens, context) {
      if ('max_tokens' in body) {
        const message = `Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.`;
        return refusal(400, message, { param: 'max_tokens' });
      }
      if ((body.temperature ?? 1) !== 1) {
        const message = `Unsupported value: 'temperature' does not support ${body.temperature} with this model.`;
        return refusal(400, message, { param: 'temperature' });
      }
      if (nodesOf(schemaOf(body)).some(breaksStrictRules))
        return refusal(400, 'Invalid schema for response_format.');
      if (tokens > context) {
        const message = `This model's maximum context length is ${context} tokens. However, your messages resulted in ${tokens} tokens.`;
        return refusal(400, message, { code: 'context_length_exceeded' });
      }
    },
  },
  gemini: {
    thinkingTokens: 600,
    countsThinkingInTotalOnly: true,
    wrongKey: () => refusal(400, 'API key not valid. Please pass a valid API key.', { code: 400 }),
    wrapError: (body) => [body],
    refuse(body) {
      const unknown = ['store', 'seed', 'frequency_penalty'].find((name) => name in body);
      if (unknown)
        return refusal(400, `Invalid JSON payload received. Unknown name "${unknown}": Cannot find field.`);
    },
  },
  anthropic: {
    refuse(body, tokens, context) {
      if ('temperature' in body) return refusal(400, '`temperature` is deprecated for this model.');
      if (body.response_format?.type === 'json_object') {
        return refusal(400, `response_format.type: Input should be 'json_schema'`);
      }
      const bound = nodesOf(schemaOf(body))
        .flatMap(Object.keys)
        .find((key) => /^(min|max)/.test(key));
      if (bound)
        return refusal(400, `response_format.json_schema.schema: property '${bound}' is not supported`);
      if (tokens > context) return refusal(400, `prompt is too long: ${tokens} tokens > ${context} maximum`);
    },
  },
  ollama: {
    contextTokens: 4096,
    cutsTo: (context) => context / 2 + 2,
    limitOf: (body) => body.max_tokens,
    refuse: (body) => body.reasoning_effort && refusal(400, `"${body.model}" does not support thinking`),
  },
  'llama.cpp': {
    contextTokens: 4096,
    stopsAtFullContext: true,
    refuse(body, tokens, context) {
      if (tokens < context) return;
      const message = `request (${tokens} tokens) exceeds the available context size (${context} tokens), try increasing it`;
      return refusal(400, message, { code: 400, type: 'exceed_context_size_error' });
    },
  },
  schemaless: {
    refuse: (body) => body.response_format && refusal(400, 'response_format is not supported'),
  },
};

/**
 * An OpenAI-compatible server on loopback, closed when the current test ends.
 *
 * - `answer`: an object (sent as JSON) or a string (sent as it is); a list of those, whose last repeats;
 *   or a function of the recorded request.
 * - `fault(number, request)`: for the request with that number, counted from 1, nothing, one of LLM_FAULTS,
 *   or a whole response as `{ status, body, headers }` or `{ status, endless: true }`.
 * - `apiKey`, `models`: when given, any other is refused.
 *
 * `requests` records each as `{ url, headers, body, prompt, stage, status }`.
 */
export async function startFakeLlm({ personality = 'lenient', answer = {}, fault, ...overrides } = {}) {
  const traits = { contextTokens: Infinity, thinkingTokens: 0, ...PERSONALITIES[personality], ...overrides };
  const script = [answer].flat();
  const nextAnswer = (request) => {
    const next = script.length > 1 ? script.shift() : script[0];
    return typeof next === 'function' ? next(request) : next;
  };
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = await json(incoming);
    const stage = body.response_format?.json_schema?.name;
    const request = { url: incoming.url, headers: incoming.headers, body, prompt: promptOf(body), stage };
    requests.push(request);
    const injected = fault?.(requests.length, request);
    if (injected === 'timeout') return;
    if (injected === 'dropped connection') return response.destroy();
    if (injected?.endless) return flood(response.writeHead(injected.status));
    const reply =
      responseToFault(injected) || refuse(request, traits) || complete(request, nextAnswer(request), traits);
    request.status = reply.status;
    const sent = reply.status === 200 ? reply.body : (traits.wrapError?.(reply.body) ?? reply.body);
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers });
    response.end(typeof sent === 'string' ? sent : JSON.stringify(sent));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests };
}

function flood(response) {
  response.write(' '.repeat(65_536), (error) => error || flood(response));
}

function responseToFault(fault) {
  if (typeof fault !== 'number') return fault;
  return { ...refusal(fault, `Injected fault ${fault}`), headers: { 'retry-after-ms': '1' } };
}

function refuse({ url, headers, body, prompt }, traits) {
  if (url.split('?')[0] !== '/v1/chat/completions') return refusal(404, 'File Not Found');
  if (traits.apiKey && headers.authorization !== `Bearer ${traits.apiKey}`) {
    return (
      traits.wrongKey?.() ??
      refusal(401, `Incorrect API key provided: ${headers.authorization?.slice(7, 15)}**`)
    );
  }
  if (traits.models && !traits.models.includes(body.model)) return unknownModel(body.model);
  return traits.refuse?.(body, countTokens(prompt), traits.contextTokens);
}

function complete({ body, prompt }, answer, traits) {
  const isCut = traits.cutsTo && countTokens(prompt) > traits.contextTokens;
  const input = isCut ? traits.cutsTo(traits.contextTokens) : countTokens(prompt);
  const asked = traits.limitOf ? traits.limitOf(body) : (body.max_completion_tokens ?? body.max_tokens);
  const limit = Math.min(
    asked ?? Infinity,
    traits.stopsAtFullContext ? traits.contextTokens - input : Infinity,
  );
  const thinking = Math.min(limit, traits.thinkingTokens);
  const whole = typeof answer === 'string' ? answer : JSON.stringify(answer);
  const content = whole.slice(0, (limit - thinking) * 4);
  const output = thinking + countTokens(content);
  const usage = {
    prompt_tokens: input,
    completion_tokens: traits.countsThinkingInTotalOnly ? output - thinking : output,
    total_tokens: input + output,
  };
  const choice = {
    message: { role: 'assistant', content },
    finish_reason: content === whole ? 'stop' : 'length',
  };
  return { status: 200, body: { object: 'chat.completion', model: body.model, choices: [choice], usage } };
}
