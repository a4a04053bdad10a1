import type { TracedFailure } from '../../evidence/traced-failure.js';
import { estimateTokens } from '../../llm/tokens.js';
import { counted } from '../../system/text.js';
import { excerpt } from './excerpt.js';
import { aroundDifference, fenced, withinTokens } from './fit.js';

const MAX_FAILURES = 3;
const MAX_FRAMES = 12;
const MIN_TOKENS_PER_FAILURE = 400;
const TOKENS_FOR_LABELS = 40;

/** The failures as both prompts show them. `examples` have distinct test code, so an inherited test shows once. */
export function failuresSection(examples: readonly TracedFailure[], total: number, budget: number): string {
  const count = Math.max(
    1,
    Math.min(MAX_FAILURES, examples.length, Math.floor(budget / MIN_TOKENS_PER_FAILURE)),
  );
  const sections = examples
    .slice(0, count)
    .map((failure) => sectionOf(failure, budget / count - TOKENS_FOR_LABELS));
  const rest = total > count ? [`${counted(total - count, 'similar failure')} not shown.`] : [];
  return [...sections, ...rest].join('\n\n');
}

function sectionOf(failure: TracedFailure, budget: number): string {
  const { test, failingLine, className, name } = failure;
  const title = withinTokens(`${className} ${name}`.trim(), budget / 8);
  const outcome = `${title}\n${withinTokens(cleanTrace(failure, budget / 3), budget / 2)}`;
  const focus = { lines: failingLine === undefined ? [] : [failingLine] };
  const code = test && excerpt(test, focus, budget - estimateTokens(outcome));
  const where = failingLine === undefined ? '' : ` (it fails on line ${failingLine})`;
  return [`## Failure\n${fenced(outcome)}`, ...(code ? [`Test code${where}:\n${fenced(code)}`] : [])].join(
    '\n',
  );
}

/** The trace without the frames of libraries and frameworks. */
function cleanTrace({ chain, type, message, trace }: TracedFailure, tokensPerHeading: number): string {
  const reported = [type, message].filter(Boolean).join(': ');
  if (chain.length === 0) return trace.includes(message) ? trace : `${reported}\n${trace}`;
  return chain
    .flatMap(({ heading, frames }, depth) => [
      fitted(depth === 0 ? heading || reported : `Caused by: ${heading}`, tokensPerHeading),
      ...frames.slice(0, MAX_FRAMES).map((frame) => ` ${frame.text}`),
    ])
    .join('\n');
}

function fitted(heading: string, budget: number): string {
  return withinTokens(estimateTokens(heading) > budget ? aroundDifference(heading) : heading, budget);
}
