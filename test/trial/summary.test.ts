import { describe, expect, it } from 'vitest';
import { thresholdsOf } from '../../src/trial/score.js';
import { adviceFrom, plausibleRange } from '../../src/trial/summary.js';

const row = (minConfidence, right, comments) => ({ minConfidence, right, comments, commented: comments });

describe('the advice on min-confidence', () => {
  it.each([
    ['too few comments', [row(0.5, 2, 9), row(0.9, 1, 1)], /^Keep min-confidence: 0.5\. Fewer than 10/],
    [
      'a threshold that holds',
      [row(0.3, 20, 20), row(0.5, 18, 20)],
      /^Keep min-confidence: 0.5, at which 18 of 20/,
    ],
    [
      'a higher one that holds',
      [row(0.5, 15, 20), row(0.7, 12, 13), row(0.9, 10, 10)],
      /^Set min-confidence: 0.7,/,
    ],
    ['none that holds', [row(0.5, 10, 20), row(0.9, 3, 3)], /^Set min-confidence: 1,/],
  ])('with %s', (_, thresholds, advice) => {
    expect(adviceFrom(thresholds, 0.5)).toMatch(advice);
  });
});

it('gives a range that stays wide when no case was right', () => {
  expect(plausibleRange(15, 148).map((share) => share.toFixed(4))).toEqual(['0.0624', '0.1605']);
  expect(plausibleRange(0, 20).map((share) => Math.abs(share).toFixed(4))).toEqual(['0.0000', '0.1611']);
});

it('counts every comment, and each case once', () => {
  const suspect = (line, confidence) => ({
    path: 'a.py',
    startLine: line,
    endLine: line,
    line,
    confidence,
    reason: 'It changed.',
    name: `f${line}`,
    explains: [],
    proof: null,
  });
  const answered = (...suspects) => ({
    diagnosis: { suspects, groups: [], failures: [] },
    faults: [{ path: 'a.py', lines: [1, 1], unit: [1, 1] }],
  });
  const rows = thresholdsOf([answered(suspect(2, 0.5), suspect(1, 0.35)), answered(suspect(1, 0.85))], {
    minConfidence: 0.55,
    maxComments: 3,
  });
  expect(rows[0]).toEqual({ minConfidence: 0.3, comments: 3, right: 2, commented: 2 });
  expect(rows[3]).toEqual({ minConfidence: 0.55, comments: 1, right: 1, commented: 1 });
});
