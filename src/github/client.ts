import { setTimeout as sleep } from 'node:timers/promises';
import { Octokit } from '@octokit/rest';
import type { Log } from '../system/log.js';
import { proxiedFetch } from '../system/network.js';
import { GitHubError, UnconfirmedWrite } from './errors.js';
import type { Repository } from './event.js';

export const MAX_ATTEMPTS = 3;
const MAX_RESPONSE_BYTES = 64 * 1024 * 1024;

/** How long farloc bears with GitHub, in milliseconds. */
export interface Patience {
  request: number;
  /** Before the first retry; it grows with each one. */
  retry: number;
  /** For a rate limit that does not say how long it lasts. */
  rateLimit: number;
  /** Lost to failed requests and waiting over the whole run. After that, nothing is retried. */
  total: number;
}

export const DEFAULT_PATIENCE: Patience = { request: 20_000, retry: 1000, rateLimit: 60_000, total: 150_000 };

export interface GitHub {
  octokit: Octokit;
  repository: Repository;
  /** The parameters that name the repository in a request. */
  repo: { owner: string; repo: string };
  patience: Patience;
}

/** Every request of this client fails with a GitHubError, and only after the retries that are safe. */
export function connect(
  repository: Repository,
  token: string | undefined,
  log: Log,
  patience: Patience,
): GitHub {
  const quiet = (): void => undefined;
  const octokit = new Octokit({
    auth: token,
    baseUrl: repository.apiUrl,
    userAgent: 'farloc',
    request: { fetch: wholeResponses(patience.request) },
    log: { debug: quiet, info: quiet, warn: quiet, error: quiet },
  });
  retryRequests(octokit, repository, patience, log);
  return { octokit, repository, repo: { owner: repository.owner, repo: repository.repo }, patience };
}

// Octokit reads a body that breaks off as an empty one. An empty list of reviews would make us post a second.
function wholeResponses(timeoutMs: number): (url: string, init: RequestInit) => Promise<Response> {
  return async (url, init) => {
    const response = await proxiedFetch(url, { ...init, signal: AbortSignal.timeout(timeoutMs) });
    const body = await bodyOf(response);
    // A proxy's login page or a maintenance notice, which Octokit would hand on as if it were the data.
    if (response.ok && body.byteLength > 0 && !/json/i.test(response.headers.get('content-type') ?? '')) {
      throw new Error('a page came in place of JSON. Check the proxy, and that GitHub is up');
    }
    const { status, statusText } = response;
    return new Response(body.byteLength > 0 ? body : null, {
      status,
      statusText,
      headers: [...response.headers],
    });
  };
}

async function bodyOf(response: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_RESPONSE_BYTES) throw new Error('its answer is over the 64 MB limit');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

// Octokit's retry plugin would repeat a POST that may have succeeded, and its throttling plugin waits without bound.
function retryRequests(octokit: Octokit, repository: Repository, patience: Patience, log: Log): void {
  let lost = 0;
  octokit.hook.wrap('request', async (send, request) => {
    const creates = request.method === 'POST' && request.url !== repository.graphqlUrl;
    for (let attempt = 1; ; attempt++) {
      const started = Date.now();
      try {
        return await send(request);
      } catch (failure) {
        const error = new GitHubError(failure);
        lost += Date.now() - started;
        if (creates && error.isTransient) throw new UnconfirmedWrite(failure);
        const wait = waitAfter(error, attempt, patience);
        if (wait === undefined || attempt === MAX_ATTEMPTS || lost + wait > patience.total) throw error;
        log.info(`${error.message}. Trying again in ${Math.ceil(wait / 1000)} s.`);
        lost += wait;
        await sleep(wait);
      }
    }
  });
}

function waitAfter(error: GitHubError, attempt: number, patience: Patience): number | undefined {
  if (error.isRateLimit) return error.waitMs ?? patience.rateLimit * attempt;
  return error.isTransient ? patience.retry * attempt ** 2 : undefined;
}
