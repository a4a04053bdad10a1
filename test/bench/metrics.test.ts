import { expect, it } from 'vitest';
import {
  atThreshold,
  calibrationError,
  meanAveragePrecision,
  meanReciprocalRank,
  median,
  topN,
} from '../../bench/accuracy/metrics.js';
import { fitChoices } from '../../bench/fit/choice-model.js';

const outcomes = [
  { hits: [1, 4], faultyCount: 2, confidence: 0.95 },
  { hits: [2], faultyCount: 2, confidence: 0.91 },
  { hits: [], faultyCount: 1, confidence: 0.1 },
  { hits: [1], faultyCount: 1, confidence: 0.5 },
];

it('computes each figure as worked by hand', () => {
  expect([topN(outcomes, 1), topN(outcomes, 3)]).toEqual([0.5, 0.75]);
  expect(meanReciprocalRank(outcomes)).toBe(2.5 / 4);
  expect(meanAveragePrecision(outcomes)).toBe((0.75 + 0.25 + 0 + 1) / 4);
  expect(calibrationError(outcomes)).toBeCloseTo((0.86 + 0.1 + 0.5) / 4);
  expect(atThreshold(outcomes, 0.9)).toEqual({ share: 0.5, precision: 0.5 });
  expect([median([3, 1, 2]), median([4, 1, 2, 3])]).toEqual([2, 2.5]);
});

it('fits the log-odds of a feature that is right three times in four', () => {
  const choices = [0, 0, 0, 1].map((right) => ({
    columns: [Float64Array.of(1, 0)],
    right: [right],
    weight: 100,
  }));
  expect(fitChoices(choices, 1e-6, [0])[0]).toBeCloseTo(Math.log(3), 2);
});
