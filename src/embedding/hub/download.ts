import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import pRetry from 'p-retry';
import { messageOf } from '../../system/errors.js';
import { proxiedFetch } from '../../system/network.js';

const MAX_BYTES = 4 * 1024 ** 3;
const DEFAULT_SILENCE_SECONDS = 30;
/** A connection that broke may work next time. A host that cannot be found or reached will not. */
const BROKEN_CONNECTION = /^(ECONNRESET|EPIPE|UND_ERR_(SOCKET|RES_CONTENT_LENGTH_MISMATCH))$/;

export class DownloadError extends Error {
  constructor(
    message: string,
    readonly isTransient: boolean,
    readonly status?: number,
  ) {
    super(message);
  }
}

export interface Download {
  url: string;
  token: string | undefined;
  destination: string;
  onProgress(done: number, total: number): void;
}

/** Saves the file and returns its SHA-256. */
export function download(request: Download): Promise<string> {
  return pRetry(() => attempt(request), {
    retries: 3,
    minTimeout: 500,
    shouldRetry: ({ error }) => error instanceof DownloadError && error.isTransient,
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
    const { ok, status } = response;
    hasAnswered = true;
    if (!ok)
      throw new DownloadError(`HTTP ${status}`, status >= 500 || status === 408 || status === 429, status);
    return await save(response, request, () => silence.refresh());
  } catch (error) {
    throw error instanceof TypeError ? networkError(error) : error;
  } finally {
    clearTimeout(silence);
    connection.abort();
  }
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
