import { messageOf } from '../system/errors.js';
import { ConnectionError, ServerError } from './server-error.js';

/** Why a question has no answer. */
export class Failure extends Error {
  constructor(
    readonly reason: string,
    readonly remedy: string,
    /** What is no longer worth asking. */
    readonly ends: 'question' | 'model' | 'run',
    /** The server's or the model's own words. */
    readonly quote = '',
  ) {
    super(reason);
  }
}

export const failures = {
  noKey: () =>
    new Failure(
      'there is no key',
      'Set llm-api-key, or llm-base-url for a server that needs none. Pull requests from forks get no secrets.',
      'run',
    ),
  callLimit: (limit: number) =>
    new Failure(
      `the limit on calls (${limit}) is reached`,
      'Raise llm-max-calls or lower llm-samples.',
      'run',
    ),
  contextTooSmall: () =>
    new Failure(
      "the model's context is too small even for a shortened prompt",
      'Give the server a larger context, or choose another llm-model.',
      'question',
    ),
  declined: (quote: string) =>
    new Failure(
      'the model declined to answer',
      'If it keeps declining, choose another llm-model.',
      'question',
      quote,
    ),
  cutOff: (limit: number) =>
    new Failure(
      `the answer was cut off at ${limit} tokens`,
      'Choose an llm-model that answers more briefly or reasons less.',
      'question',
    ),
  replyTooLarge: (megabytes: number) =>
    new Failure(
      `the reply is over the ${megabytes} MB limit`,
      'Check that llm-base-url is a chat API that keeps to the limit on tokens.',
      'model',
    ),
  invalidAnswer: (problem: string) =>
    new Failure(
      'the answer is not the JSON that was asked for',
      'Choose an llm-model or a server with structured output, and check any prompts-dir.',
      'question',
      problem,
    ),
};

export function explain(error: unknown, model: string, timeLimit: number): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof ServerError) {
    return lastingFailure(error, model) ?? otherServerFailure(error);
  }
  if (error instanceof ConnectionError) {
    const remedy = 'Check llm-base-url, that the server is running, and any proxy.';
    return new Failure('the connection failed', remedy, 'run', error.message);
  }
  if (error instanceof Error && error.name === 'TimeoutError') {
    const remedy = 'Raise llm-timeout, lower llm-max-prompt-tokens, or choose a faster llm-model.';
    return new Failure(`no answer came within ${timeLimit} s`, remedy, 'model');
  }
  const remedy = 'Check any prompts-dir; otherwise report this as a bug in farloc.';
  return new Failure('the request could not be made', remedy, 'question', messageOf(error));
}

const BAD_KEY = /api.key.{0,20}(?:not valid|invalid|expired)|(?:invalid|incorrect|valid).(?:x-)?api.key/i;
const NO_SUCH_MODEL =
  /model_not_found|DeploymentNotFound|(?:invalid|unknown) model|not a valid model|\bmodel\b.{0,80}(?:not found|not exist|decommissioned|retired|no longer available)/i;
const FILTERED = /content_filter|content.(?:management.)?policy|invalid_prompt/i;

/** The failure behind `error`, if no change to the request's parameters could help. */
export function lastingFailure(error: ServerError, model: string): Failure | undefined {
  const { status, details } = error;
  const failure = (reason: string, remedy: string, ends: Failure['ends']) =>
    new Failure(`${reason} (HTTP ${status})`, remedy, ends, error.message);
  if (status === 401 || BAD_KEY.test(details)) {
    // Not quoted: providers repeat a part of the key.
    const remedy = 'Check llm-api-key, and that it belongs to the provider at llm-base-url.';
    return new Failure(`the key is missing or was not accepted (HTTP ${status})`, remedy, 'run');
  }
  if (error.isOutOfCredit) {
    return failure('the account is out of credit', "Check the provider's billing and spending limit.", 'run');
  }
  if (status === 403) {
    return failure(
      'access was denied',
      `Check that llm-api-key may use ${model} from this network.`,
      'model',
    );
  }
  if (NO_SUCH_MODEL.test(details) || (status === 404 && /model/i.test(details)) || status === 410) {
    return failure(
      `the model ${model} is unknown or retired`,
      'Set llm-model to one that the server offers.',
      'model',
    );
  }
  if (status === 404 || status === 405 || status < 400) {
    return failure('the URL is not a chat API', 'Check llm-base-url: it usually ends in /v1.', 'run');
  }
  if (status === 429) {
    const remedy = "Run again later, or lower llm-max-prompt-tokens to fit the provider's limit.";
    return failure('the rate limit is reached', remedy, 'model');
  }
  return FILTERED.test(details) ? failures.declined(error.message) : undefined;
}

function otherServerFailure({ status, message }: ServerError): Failure {
  if (status >= 500) {
    const remedy = "Run again later, or look at the server's log or status page.";
    return new Failure(`the server failed (HTTP ${status})`, remedy, 'question', message);
  }
  const remedy = 'Check that llm-model is a chat model on an OpenAI-compatible server.';
  return new Failure(`the server rejected the request (HTTP ${status})`, remedy, 'model', message);
}
