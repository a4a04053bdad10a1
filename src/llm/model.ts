import { readAnswer, withoutThoughts } from './answer.js';
import {
  promptBudget,
  UNKNOWN_WINDOW,
  windowAfterFullContext,
  windowAfterRefusal,
  windowAfterSilentCut,
  type RequestSize,
} from './context-window.js';
import { chatRequest, concede, REASONING_TOKENS, type Dialect, type Message } from './dialect.js';
import type { Endpoint } from './endpoint.js';
import { failures, lastingFailure } from './failure.js';
import type { Question } from './llm.js';
import type { Reply } from './reply.js';
import { ServerError } from './server-error.js';
import { estimateTokens } from './tokens.js';

const MIN_ANSWER_TOKENS = 100;
const MAX_NARROWINGS = 5;

export interface ModelSettings {
  name: string;
  dialect: Dialect;
  maxPromptTokens: number;
  endpoint: Endpoint;
  mask: (text: string) => string;
  onNarrowed: (promptBudget: number) => void;
}

/** The model's context, not the user's limit, kept a part of the question out of the prompt. */
export interface Shortening {
  budget: number;
  loss: string;
}

interface Answered<Answer> {
  answer: Answer;
  model: string;
  shortened: Shortening | undefined;
}

/** One model on the server. It learns from each refusal, so that later questions go through at once. */
export class Model {
  private dialect: Dialect;
  private window = UNKNOWN_WINDOW;
  /** How many tokens the server counted in the last prompt that it cut. */
  private lastCut: number | undefined;
  private hasAskedForRoom = false;

  constructor(private readonly settings: ModelSettings) {
    this.dialect = settings.dialect;
  }

  /** Throws whatever stood in the way of a valid answer. */
  async answer<Answer>(question: Question<Answer>, deadline: number): Promise<Answered<Answer>> {
    for (let narrowings = 0; narrowings <= MAX_NARROWINGS; narrowings++) {
      const outcome = await this.answerOrNarrow(question, deadline);
      if ('answer' in outcome) return outcome;
      this.window = outcome.window;
      this.settings.onNarrowed(this.budget(question, this.dialect));
    }
    throw failures.contextTooSmall();
  }

  private async answerOrNarrow<Answer>(
    question: Question<Answer>,
    deadline: number,
  ): Promise<Answered<Answer> | { window: number }> {
    const outcome = await this.negotiate(question, deadline);
    if ('window' in outcome) return outcome;
    const { reply, size } = outcome;
    if (reply.refusal !== undefined) throw failures.declined(reply.refusal);
    const cutWindow = windowAfterSilentCut(reply, size, this.lastCut);
    if (cutWindow !== undefined) {
      this.lastCut = reply.inputTokens;
      return { window: cutWindow };
    }

    const reading = readAnswer(reply.text, question.schema, this.settings.mask);
    if ('answer' in reading) {
      const model = reply.model ?? this.settings.name;
      return { answer: reading.answer, model, shortened: this.shortening(question, size) };
    }
    if (!reply.isCutOff) throw failures.invalidAnswer(reading.problem);
    const fullWindow = windowAfterFullContext(reply, size);
    if (fullWindow !== undefined) return { window: fullWindow };
    if (size.answerLimit < question.maxAnswerTokens) throw failures.contextTooSmall();
    if (!this.makeRoomForReasoning(reply, size)) throw failures.cutOff(size.answerLimit);
    return this.answerOrNarrow(question, deadline);
  }

  /** Gives up one parameter after another until the server replies. Only a dialect that worked is kept. */
  private async negotiate(
    question: Question<unknown>,
    deadline: number,
  ): Promise<{ reply: Reply; size: Message & RequestSize } | { window: number }> {
    for (let dialect = this.dialect; ;) {
      const message = this.compose(question, dialect);
      try {
        const reply = await this.settings.endpoint(chatRequest(message, question, dialect), deadline);
        this.dialect = dialect;
        return { reply, size: message };
      } catch (error) {
        if (!(error instanceof ServerError)) throw error;
        if (error.isAboutPromptSize) return { window: windowAfterRefusal(error, message) };
        const next = lastingFailure(error, this.settings.name) ? undefined : concede(dialect, error);
        if (next === undefined) throw error;
        dialect = next;
      }
    }
  }

  private compose(question: Question<unknown>, dialect: Dialect): Message & RequestSize {
    const { mask, name } = this.settings;
    const prompt = question.prompt(this.budget(question, dialect));
    const [system, user] = [mask(prompt.system), mask(prompt.user)];
    const promptTokens = estimateTokens(system) + estimateTokens(user);
    const room = this.window - promptTokens;
    if (room < Math.min(MIN_ANSWER_TOKENS, question.maxAnswerTokens)) throw failures.contextTooSmall();
    const answerLimit = Math.min(room, question.maxAnswerTokens + dialect.reasoningTokens);
    return { model: name, system, user, part: prompt.part, promptTokens, answerLimit };
  }

  private shortening(question: Question<unknown>, { part }: Message): Shortening | undefined {
    const budget = this.budget(question, this.dialect);
    return part !== undefined && budget < this.settings.maxPromptTokens ? { budget, loss: part } : undefined;
  }

  private budget({ maxAnswerTokens }: Question<unknown>, { reasoningTokens }: Dialect): number {
    return Math.min(
      this.settings.maxPromptTokens,
      promptBudget(this.window, maxAnswerTokens + reasoningTokens),
    );
  }

  /** When most of the limit went on something other than the answer, the model reasons first. */
  private makeRoomForReasoning(reply: Reply, { answerLimit }: RequestSize): boolean {
    const didReason = estimateTokens(withoutThoughts(reply.text)) < answerLimit / 2;
    if (!didReason || this.hasAskedForRoom || this.dialect.reasoningTokens > 0) return false;
    this.hasAskedForRoom = true;
    this.dialect = { ...this.dialect, reasoningTokens: REASONING_TOKENS };
    return true;
  }
}
