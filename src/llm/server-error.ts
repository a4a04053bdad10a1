import { z } from 'zod';

/** A request that the server turned down. Holds nothing of the request, which carries the key. */
export class ServerError extends Error {
  /** The message with the error's code, type and parameter, for matching. */
  readonly details: string;

  constructor(
    readonly status: number,
    body: unknown,
    readonly retryAfterMs?: number,
  ) {
    const { message, code, type, param } = errorIn(body);
    super(message);
    this.details = [message, code, type, param].filter((part) => typeof part === 'string').join(' ');
  }

  get isOutOfCredit(): boolean {
    return this.status === 402 || /insufficient_quota|credit balance/i.test(this.details);
  }

  /** Some providers answer 413 or 429 to a prompt that exceeds a whole minute's allowance. */
  get isAboutPromptSize(): boolean {
    const wording =
      /context.(?:size|length|window)|(?:prompt|input) is too long|request too large|input token count/i;
    return this.status === 413 || wording.test(this.details);
  }

  get mayPass(): boolean {
    const isTransient = [408, 409, 429].includes(this.status) || this.status >= 500;
    return isTransient && !this.isOutOfCredit && !this.isAboutPromptSize;
  }
}

/** No HTTP answer came, or only a part of one. */
export class ConnectionError extends Error {}

const errorSchema = z.looseObject({ message: z.string() });

function errorIn(body: unknown): z.infer<typeof errorSchema> {
  if (typeof body !== 'object' || body === null) return { message: typeof body === 'string' ? body : '' };
  // Gemini wraps its error in an array.
  if (Array.isArray(body)) return errorIn(body[0]);
  const plain = errorSchema.safeParse(body);
  if (plain.success) return plain.data;
  return 'error' in body ? errorIn(body.error) : { message: JSON.stringify(body) };
}
