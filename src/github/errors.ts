import { messageOf } from '../system/errors.js';
import { singleLine, truncate } from '../system/text.js';

type Headers = Record<string, string | number | undefined>;

/** A failed request, without the request itself: that holds the token. */
export class GitHubError extends Error {
  /** Undefined when no answer came. */
  readonly status: number | undefined;
  private readonly headers: Headers;

  constructor(failure: unknown) {
    const { response } = failure as { response?: { status: number; headers: Headers } };
    const detail = truncate(singleLine(messageOf(failure)).replace(/ - https:\/\/docs\.\S+$/, ''), 200);
    super(
      response
        ? `GitHub answered ${response.status}: ${detail}`
        : `GitHub ${typeof failure === 'string' ? 'gave no usable answer' : 'did not answer'}: ${detail}`,
    );
    this.status = response?.status;
    this.headers = response?.headers ?? {};
  }

  /** A write that ends this way may still have taken effect. */
  get isTransient(): boolean {
    return this.status === undefined || this.status >= 500;
  }

  get isRateLimit(): boolean {
    const saysSo =
      'retry-after' in this.headers ||
      this.headers['x-ratelimit-remaining'] === '0' ||
      /rate limit|abuse/i.test(this.message);
    return this.status === 429 || (this.status === 403 && saysSo);
  }

  /** A missing permission shows as 403 or as 404. */
  get isRefusal(): boolean {
    return !this.isRateLimit && [401, 403, 404].includes(this.status ?? 0);
  }

  /** How long GitHub asks us to wait, if it says. */
  get waitMs(): number | undefined {
    const retryAfter = Number(this.headers['retry-after']);
    if (retryAfter >= 0) return retryAfter * 1000;
    const reset = Number(this.headers['x-ratelimit-reset']);
    if (this.headers['x-ratelimit-remaining'] !== '0' || Number.isNaN(reset)) return undefined;
    return Math.max(0, (reset + 1) * 1000 - Date.now());
  }
}

/** A request to create something got no clear answer. Look before sending it again. */
export class UnconfirmedWrite extends GitHubError {}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof GitHubError && error.status === status;
}

export function isRefusal(error: unknown): boolean {
  return error instanceof GitHubError && error.isRefusal;
}

/** For `catch`: gives undefined for this status, and passes any other error on. */
export function ignoring(status: number): (error: unknown) => undefined {
  return (error) => {
    if (!hasStatus(error, status)) throw error;
    return undefined;
  };
}
