import { estimateTokens } from '../../llm/tokens.js';
import { backticksAround } from '../../render/escape.js';

/** A block that nothing in `text` can close. */
export function fenced(text: string): string {
  const fence = backticksAround(text, 3);
  return `${fence}\n${text}\n${fence}`;
}

/** The start and the end of a text that is over the budget. */
export function withinTokens(text: string, budget: number): string {
  let fitted = text;
  let length = text.length;
  for (let tokens = estimateTokens(text); tokens > budget && length > 0; tokens = estimateTokens(fitted)) {
    length = Math.max(0, Math.floor((0.95 * length * budget) / tokens));
    const [head, tail] = [
      text.slice(0, Math.ceil(length * 0.7)),
      text.slice(text.length - Math.floor(length * 0.3)),
    ];
    fitted = length > 0 ? `${head} ... ${tail}`.replace(/\p{Surrogate}/gu, '') : '';
  }
  return fitted;
}

/** Shares a budget by weight. What one item does not need goes to the others. */
export function shareBudget(items: readonly { need: number; weight: number }[], budget: number): number[] {
  const shares = items.map(() => 0);
  let [left, weightLeft] = [Math.max(0, budget), items.reduce((sum, { weight }) => sum + weight, 0)];
  const modestFirst = [...items.entries()].sort(([, a], [, b]) => a.need / a.weight - b.need / b.weight);
  for (const [position, { need, weight }] of modestFirst) {
    const share = Math.min(need, Math.floor((left * weight) / weightLeft + 1e-6));
    shares[position] = share;
    left -= share;
    weightLeft -= weight;
  }
  return shares;
}

const KEPT_AROUND_DIFFERENCE = 40;
const ANCHOR_LENGTH = 16;
const BETWEEN_VALUES =
  /\bbut (?:was|got|found)\b| [=!]=+ |\b(?:want|got|actual|received) *:|, (?:want|got) |\bto (?:\w+ )?(?:equal|be) /gi;

/** An assertion's message without most of what its two values share, so that a cut spares where they differ. */
export function aroundDifference(message: string): string {
  for (const { index, 0: separator } of [...message.matchAll(BETWEEN_VALUES)].slice(0, 5)) {
    const [left, right] = [message.slice(0, index), message.slice(index + separator.length)];
    const rightStart = right.search(/[\p{L}\p{N}]/u);
    const leftStart = rightStart < 0 ? -1 : left.indexOf(right.slice(rightStart, rightStart + ANCHOR_LENGTH));
    if (leftStart < 0) continue;
    let shared = 0;
    while (leftStart + shared < left.length && left[leftStart + shared] === right[rightStart + shared])
      shared++;
    const dropped = Math.max(0, shared - KEPT_AROUND_DIFFERENCE);
    const shortened = (text: string, start: number) => {
      const end = start + shared + 4 * KEPT_AROUND_DIFFERENCE;
      const kept = text.slice(start + dropped, end).replace(/\p{Surrogate}/gu, '');
      return `${text.slice(0, start)}${dropped > 0 ? '... ' : ''}${kept}${end < text.length ? ' ... ' : ''}`;
    };
    return `${shortened(left, leftStart)}${separator}${shortened(right, rightStart)}`;
  }
  return message;
}
