import { DEFAULT_LLM_MODEL } from '../config/options/llm.js';
import type { Options } from '../config/schema.js';
import type { Log } from '../system/log.js';
import { proxiedFetch } from '../system/network.js';
import { createMasker } from '../system/secrets.js';
import { singleLine, truncate } from '../system/text.js';
import { firstDialect } from './dialect.js';
import type { Endpoint } from './endpoint.js';
import { explain, failures, type Failure } from './failure.js';
import type { Llm, Question, Stage, Usage } from './llm.js';
import { Model, type Shortening } from './model.js';

const OPENAI_URL = 'https://api.openai.com/v1';
const TASKS: Record<Stage, string> = {
  describe: 'describe the failure',
  rerank: 're-rank the candidates',
  fix: 'write a fix',
};

type Fetch = typeof globalThis.fetch;

/** Undefined unless a key, a URL or a model is given. `wrapFetch` sees every request, to record or replay it. */
export function createLlm(options: Options, log: Log, wrapFetch?: (fetch: Fetch) => Fetch): Llm | undefined {
  const { llmApiKey, llmBaseUrl, llmModel, llmDescribeModel, llmRerankModel } = options;
  if (!(llmApiKey ?? llmBaseUrl ?? llmModel ?? llmDescribeModel ?? llmRerankModel)) return undefined;
  return new Client(options, log, wrapFetch?.(proxiedFetch) ?? proxiedFetch);
}

/**
 * Some gateways take their key in the query, under any name, and repeat the URL in an error. A value too short to
 * be masked wherever it occurs is still masked after its name.
 */
function secretsInQuery(baseUrl: string | undefined): string[] {
  const pairs = baseUrl === undefined ? [] : new URL(baseUrl).search.slice(1).split('&');
  return pairs.flatMap((pair) => {
    const [name = '', value = ''] = [...new URLSearchParams(pair)][0] ?? [];
    if (/version/i.test(name)) return [];
    const asTyped = pair.slice(pair.indexOf('=') + 1);
    // A gateway that decodes the query once too often turns + into a space, and the reverse.
    return [value, asTyped, value.replaceAll(' ', '+'), ...(value.length < 8 ? [pair] : [])];
  });
}

class Client implements Llm {
  private readonly mask: (text: string) => string;
  private readonly spent: Usage = { calls: 0, inputTokens: 0, outputTokens: 0 };
  private readonly models = new Map<string, Model>();
  private readonly endedModels = new Set<string>();
  private readonly shortenedModels = new Set<string>();
  private readonly warnings = new Set<string>();
  private hasEnded = false;
  private lastQuestion: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly options: Options,
    private readonly log: Log,
    private readonly fetch: Fetch,
  ) {
    this.mask = createMasker([options.llmApiKey, options.githubToken, ...secretsInQuery(options.llmBaseUrl)]);
  }

  ask<Answer>(question: Question<Answer>) {
    // One at a time: each question gains from what the last one learnt, and none spends its time in a server's queue.
    const result = this.lastQuestion.then(() => this.askNow(question));
    this.lastQuestion = result;
    return result;
  }

  usage(): Usage {
    return { ...this.spent };
  }

  private async askNow<Answer>(question: Question<Answer>) {
    const { llmDescribeModel, llmRerankModel, llmModel, llmTimeout } = this.options;
    const stageModel = { describe: llmDescribeModel, rerank: llmRerankModel, fix: undefined }[question.stage];
    const name = stageModel ?? llmModel ?? DEFAULT_LLM_MODEL;
    if (this.hasEnded || this.endedModels.has(name)) return undefined;
    try {
      const model = this.models.get(name) ?? (await this.openModel(name));
      const result = await model.answer(question, Date.now() + llmTimeout * 1000);
      if (result.shortened) this.warnOfShortening(name, result.shortened);
      return { answer: result.answer, model: this.quotable(result.model) };
    } catch (error) {
      const failure = explain(error, name, llmTimeout);
      if (failure.ends === 'run') this.hasEnded = true;
      if (failure.ends === 'model') this.endedModels.add(name);
      this.warn(
        question.stage,
        failure,
        stageModel === undefined ? 'llm-model' : `llm-${question.stage}-model`,
      );
      return undefined;
    }
  }

  private async openModel(name: string): Promise<Model> {
    const { llmApiKey, llmBaseUrl = OPENAI_URL, llmMaxPromptTokens } = this.options;
    // The request could only be refused, and would have carried the user's code for nothing.
    if (llmApiKey === undefined && llmBaseUrl.startsWith(OPENAI_URL)) throw failures.noKey();
    // A run that asks nothing does not pay for loading the SDK.
    const { openEndpoint } = await import('./endpoint.js');
    const model = new Model({
      name,
      dialect: firstDialect(llmBaseUrl, name),
      maxPromptTokens: llmMaxPromptTokens,
      endpoint: this.metered(openEndpoint(llmBaseUrl, llmApiKey, this.fetch)),
      mask: this.mask,
      onNarrowed: (budget) =>
        this.log.info(`The prompt does not fit the LLM's context. Shortening it to ${budget} tokens.`),
    });
    this.models.set(name, model);
    return model;
  }

  private metered(endpoint: Endpoint): Endpoint {
    return async (request, deadline) => {
      if (this.spent.calls >= this.options.llmMaxCalls) throw failures.callLimit(this.options.llmMaxCalls);
      const reply = await endpoint(request, deadline);
      this.spent.calls += 1;
      this.spent.inputTokens += reply.inputTokens;
      this.spent.outputTokens += reply.outputTokens;
      return reply;
    };
  }

  private warn(stage: Stage, { reason, quote, remedy, ends }: Failure, modelOption: string): void {
    const quoted = quote.trim() && `: "${this.quotable(quote)}"`;
    const advice = remedy.replace('llm-model', modelOption);
    const outlook = ends === 'question' ? '' : ', and is not asked again';
    const summary = `The LLM could not ${TASKS[stage]}${outlook}. Cause: ${reason}`;
    if (this.warnings.has(summary)) return;
    this.warnings.add(summary);
    this.log.warn(this.mask(`${summary}${quoted}. ${advice}`));
  }

  private warnOfShortening(name: string, { budget, loss }: Shortening): void {
    if (this.shortenedModels.has(name)) return;
    this.shortenedModels.add(name);
    this.log.warn(
      `The LLM saw only ${loss}, because the server's context leaves ${budget} tokens for a prompt. ` +
        'Give it a larger context (OLLAMA_CONTEXT_LENGTH for Ollama, -c for llama.cpp), ' +
        `or accept this by setting llm-max-prompt-tokens to ${budget}.`,
    );
  }

  /** Masks first, since a secret that is cut short would no longer be recognised. */
  private quotable(text: string): string {
    return truncate(singleLine(this.mask(text)), 200);
  }
}
