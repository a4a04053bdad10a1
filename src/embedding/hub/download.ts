// @huggingface/hub does not fit: it spends two rate-limited requests on each file, needs ETag and Content-Range
// headers that a plain mirror need not send, and has no retries, no wait for a rate limit and no limit on silence.
import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { messageOf } from '../../system/errors.js';
import { proxiedFetch } from '../../system/network.js';

const MAX_BYTES = 4 * 1024 ** 3;
const DEFAULT_SILENCE_SECONDS = 30;
/** The hub counts requests in windows of five minutes, so one wait of that length always reaches the next. */
const MAX_WAIT_SECONDS = 310;
/** A connection that broke may work next time. A host that cannot be found or reached will not. */
const BROKEN_CONNECTION = /^(ECONNRESET|EPIPE|UND_ERR_(SOCKET|RES_CONTENT_LENGTH_MISMATCH))$/;

export class DownloadError extends Error {
  constructor(
    message: string,
    readonly isTransient: boolean,
    readonly status?: number,
    /** How long the server asks to be left alone. */
    readonly waitSeconds?: number,
  ) {
    super(message);
  }
}

export interface Download {
  url: string;
  token: string | undefined;
  destination: string;
  onProgress(done: number, total: number): void;
  onWait(seconds: number): void;
}

/** Saves the file and returns its SHA-256. */
export function download(request: Download): Promise<string> {
  let waited = 0;
  return pRetry(() => attempt(request), {
    retries: 3,
    minTimeout: 500,
    async shouldRetry({ error }) {
      if (!(error instanceof DownloadError && error.isTransient)) return false;
      const { waitSeconds = 0 } = error;
      waited += waitSeconds;
      if (waited > MAX_WAIT_SECONDS) return false;
      if (waitSeconds > 0) request.onWait(waitSeconds);
      return sleep(waitSeconds * 1000, true);
    },
  });
}

async function attempt(request: Download): Promise<string> {
  const seconds = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || DEFAULT_SILENCE_SECONDS;
  const connection = new AbortController();
  let hasAnswered = false;
  const silence = setTimeout(
    () => connection.abort(new DownloadError(`nothing arrived for ${seconds} seconds`, hasAnswered)),
    Math.min(seconds, 3600) * 1000,
  );
  try {
    // fetch drops the token when a redirect leads to another host, as the hub's large files do.
    const headers = {
      'user-agent': 'farloc',
      ...(request.token && { authorization: `Bearer ${request.token}` }),
    };
    const response = await proxiedFetch(request.url, { headers, signal: connection.signal });
    hasAnswered = true;
    if (!response.ok) throw refusal(response);
    return await save(response, request, () => silence.refresh());
  } catch (error) {
    throw error instanceof TypeError ? networkError(error) : error;
  } finally {
    clearTimeout(silence);
    connection.abort();
  }
}

function refusal({ status, headers }: Response): DownloadError {
  const retryAfter = headers.get('retry-after') ?? '';
  // As in `"resolvers";r=0;t=55`. Every answer carries the header, so it gives a wait only with a 429.
  const reset = status === 429 ? /;\s*t=(\d+)/.exec(headers.get('ratelimit') ?? '')?.[1] : undefined;
  const wait = [Number(reset), Number(retryAfter || NaN), (Date.parse(retryAfter) - Date.now()) / 1000].find(
    (seconds) => seconds >= 0,
  );
  const isTransient = status >= 500 || status === 408 || status === 429;
  return new DownloadError(`HTTP ${status}`, isTransient, status, wait && Math.ceil(wait));
}

async function save(response: Response, request: Download, onData: () => void): Promise<string> {
  const total = response.headers.has('content-encoding') ? 0 : Number(response.headers.get('content-length'));
  const hash = createHash('sha256');
  const file = await open(request.destination, 'w');
  try {
    let done = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      done += chunk.length;
      if (Math.max(done, total) > MAX_BYTES)
        throw new DownloadError('the file is over the 4 GB limit', false);
      hash.update(chunk);
      await file.appendFile(chunk);
      onData();
      if (total > 0) request.onProgress(done, total);
    }
    return hash.digest('hex');
  } finally {
    await file.close();
  }
}

/** fetch's own message says only "fetch failed", or quotes the request with its token. */
function networkError({ cause }: TypeError): DownloadError {
  const code = (cause as NodeJS.ErrnoException | undefined)?.code ?? '';
  const detail = cause === undefined ? 'the address or the token is malformed' : messageOf(cause) || code;
  return new DownloadError(detail, BROKEN_CONNECTION.test(code));
}
