import type { Unit } from '../model/unit.js';
import { bestFirst, type CandidateIndex, type Values } from './candidate-index.js';
import type { Readings } from './signals/signal.js';

const MAX_REASONS = 3;

export interface Ranked {
  method: Unit;
  /** Its share of one unit of suspicion. */
  probability: number;
  reason: string | undefined;
  /** The most suspicious line, if the LLM named one. */
  line?: number | undefined;
}

export type Weights = Readonly<Record<string, number>>;

export function probabilities(readings: Readings, weights: Weights, count: number): Values {
  const columns = Object.values(readings).map(({ values }) => values);
  const ordered = Object.keys(readings).map((name) => weights[name] ?? 0);
  return softmaxOfSum(columns, ordered, new Float64Array(count));
}

/** The softmax of `offsets` plus the weighted columns. Ranking and fitting must agree on it. */
export function softmaxOfSum(
  columns: readonly Values[],
  weights: readonly number[],
  offsets: Values,
): Values {
  const scores = offsets.slice();
  columns.forEach((values, column) => {
    const weight = weights[column] ?? 0;
    for (let position = 0; position < scores.length; position++) {
      scores[position] = (scores[position] ?? 0) + weight * (values[position] ?? 0);
    }
  });
  const best = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return odds.map((value) => value / total);
}

export function rank(index: CandidateIndex, readings: Readings, weights: Weights, limit: number): Ranked[] {
  const shares = probabilities(readings, weights, index.methods.length);
  return bestFirst(shares)
    .slice(0, limit)
    .flatMap((position) => {
      const method = index.methods[position];
      if (!method) return [];
      return {
        method,
        probability: shares[position] ?? 0,
        reason: reasonFor(method, position, readings, weights),
      };
    });
}

function reasonFor(method: Unit, position: number, readings: Readings, weights: Weights): string | undefined {
  const reasons = Object.entries(readings)
    .filter(([name]) => (weights[name] ?? 0) > 0)
    .flatMap(([, reading]) => reading.reason(method, position) ?? []);
  return [...new Set(reasons)].slice(0, MAX_REASONS).join('; ') || undefined;
}
