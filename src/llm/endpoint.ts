import { setTimeout as sleep } from 'node:timers/promises';
import OpenAI, { APIError } from 'openai';
import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions';
import { Agent } from 'undici';
import { messageOf } from '../system/errors.js';
import { Failure, failures } from './failure.js';
import { readReply, type Reply } from './reply.js';
import { ConnectionError, ServerError } from './server-error.js';

const RETRY_DELAYS_MS = [500, 1500];
/** The longest answer that farloc asks for, with its reasoning, is under a tenth of this. */
const MAX_REPLY_MEGABYTES = 2;

export type ChatRequest = ChatCompletionCreateParamsNonStreaming;

/**
 * Sends a request, again if the failure may pass. `deadline` is in epoch milliseconds.
 * Throws a ServerError, a ConnectionError, a Failure, or an error named TimeoutError.
 */
export type Endpoint = (request: ChatRequest, deadline: number) => Promise<Reply>;

class Sdk extends OpenAI {
  // The SDK's own error drops every body that is not shaped like OpenAI's.
  protected override makeStatusError(
    status: number,
    body: unknown,
    text: string | undefined,
    headers: Headers,
  ) {
    const error = new APIError(status, undefined, text, headers);
    error.cause = new ServerError(status, body ?? text, retryAfterMs(headers));
    return error;
  }
}

export function openEndpoint(
  baseUrl: string,
  key: string | undefined,
  fetch: typeof globalThis.fetch,
): Endpoint {
  const sdk = createSdk(new URL(baseUrl), key, fetch);
  return async (request, deadline) => {
    for (let retries = 0; ; retries++) {
      try {
        return await send(sdk, request, deadline);
      } catch (error) {
        // The SDK's retries would wait out any Retry-After, whatever the time limit.
        const delay = retryDelay(error, retries);
        if (delay === undefined || Date.now() + delay >= deadline) throw error;
        await sleep(delay);
      }
    }
  };
}

function createSdk(url: URL, key: string | undefined, fetch: typeof globalThis.fetch): Sdk {
  // These replace the SDK's headers, which take values from OPENAI_* variables meant for other programs.
  const headers = {
    accept: 'application/json',
    'content-type': 'application/json',
    'user-agent': 'farloc',
    ...(key === undefined ? {} : { authorization: `Bearer ${key}` }),
  };
  // By default a connection gives up after five silent minutes, which a model on a CPU can need.
  const patience: object = { dispatcher: new Agent({ headersTimeout: 0, bodyTimeout: 0 }) };
  return new Sdk({
    baseURL: url.origin + url.pathname.replace(/\/chat\/completions\/?$/, ''),
    defaultQuery: Object.fromEntries(url.searchParams),
    apiKey: 'set in the headers',
    logLevel: 'off',
    maxRetries: 0,
    fetch: (input, init) => fetch(input, { ...init, ...patience, headers }).then(withinLimit),
  });
}

/** Reads the body here, since the SDK would read an error's without end. */
async function withinLimit(response: Response): Promise<Response> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_MEGABYTES * 2 ** 20) throw failures.replyTooLarge(MAX_REPLY_MEGABYTES);
    chunks.push(chunk);
  }
  const { status, headers } = response;
  return new Response(bytes > 0 ? Buffer.concat(chunks) : null, { status, headers: [...headers] });
}

async function send(sdk: Sdk, request: ChatRequest, deadline: number): Promise<Reply> {
  const timeLeft = Math.max(0, deadline - Date.now());
  // The SDK's timeout ends when the headers arrive; the signal covers the body too.
  const signal = AbortSignal.timeout(timeLeft);
  const body = await sdk.chat.completions
    .create(request, { signal, timeout: timeLeft + 1000 })
    .asResponse()
    .then((response) => response.text())
    .catch((error: unknown) => {
      signal.throwIfAborted();
      const cause = rootCause(error);
      if (cause instanceof ServerError || cause instanceof Failure) throw cause;
      throw new ConnectionError(codeOrMessage(cause));
    });
  return readReply(jsonOrText(body));
}

function retryDelay(error: unknown, retries: number): number | undefined {
  const usual = RETRY_DELAYS_MS[retries];
  if (usual === undefined || error instanceof ConnectionError) return usual;
  return error instanceof ServerError && error.mayPass ? (error.retryAfterMs ?? usual) : undefined;
}

function retryAfterMs(headers: Headers): number | undefined {
  const after = headers.get('retry-after') ?? '';
  const readings = [
    parseFloat(headers.get('retry-after-ms') ?? ''),
    parseFloat(after) * 1000,
    Math.max(0, Date.parse(after) - Date.now()),
  ];
  return readings.find((milliseconds) => milliseconds >= 0);
}

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}

function codeOrMessage(error: unknown): string {
  const code = error instanceof Error && 'code' in error ? String(error.code) : '';
  return /^E[A-Z_]+$/.test(code) ? code : messageOf(error);
}

function jsonOrText(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return body;
  }
}
