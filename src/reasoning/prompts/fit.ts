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
