import { z } from 'zod';

const CALIBRATION_BINS = 10;

/** What one row made of one case. */
export const outcomeSchema = z.object({
  id: z.string(),
  project: z.string(),
  /** The ranks of the faulty methods among the suspects. */
  hits: z.array(z.number()),
  faultyCount: z.number(),
  /** Of the first suspect. */
  confidence: z.number(),
  groups: z.number(),
  tokens: z.number(),
  encoder: z.string().nullable(),
  warnings: z.array(z.string()),
});
export type Outcome = z.infer<typeof outcomeSchema>;

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return mean(sorted.slice(Math.floor((sorted.length - 1) / 2), Math.floor(sorted.length / 2) + 1));
}

/** The share of cases with a faulty method among the first `count` suspects. */
export function topN(outcomes: readonly Outcome[], count: number): number {
  return mean(outcomes.map(({ hits }) => Number(hits.some((rank) => rank <= count))));
}

export function meanReciprocalRank(outcomes: readonly Outcome[]): number {
  return mean(outcomes.map(({ hits }) => 1 / (hits[0] ?? Infinity)));
}

export function meanAveragePrecision(outcomes: readonly Outcome[]): number {
  return mean(
    outcomes.map(
      ({ hits, faultyCount }) => hits.reduce((sum, rank, found) => sum + (found + 1) / rank, 0) / faultyCount,
    ),
  );
}

/** Expected calibration error of the first suspect, over bins of equal width. */
export function calibrationError(outcomes: readonly Outcome[]): number {
  const gaps = new Array<number>(CALIBRATION_BINS).fill(0);
  for (const { confidence, hits } of outcomes) {
    const bin = Math.min(CALIBRATION_BINS - 1, Math.floor(confidence * CALIBRATION_BINS));
    gaps[bin] = (gaps[bin] ?? 0) + confidence - Number(hits[0] === 1);
  }
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / outcomes.length;
}

/** What `min-confidence` would do: how often farloc comments, and how often its first suspect is then right. */
export function atThreshold(
  outcomes: readonly Outcome[],
  threshold: number,
): { share: number; precision: number } {
  const passing = outcomes.filter(({ confidence }) => confidence >= threshold);
  return { share: passing.length / outcomes.length, precision: topN(passing, 1) };
}
