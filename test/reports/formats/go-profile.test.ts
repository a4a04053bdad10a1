import { expect, it } from 'vitest';
import { readGoProfile } from '../../../src/reports/formats/go-profile.js';

it('leaves out a block that is longer than any function, and says so', () => {
  const report = readGoProfile(['mode: set\na.go:1.1,4999999.2 1 1\na.go:3.1,4.2 1 1\n']);
  expect(report.coveredLines).toBe(2);
  expect(report.problems).toEqual([expect.stringMatching(/^line 2 .* at most 100,000 lines/)]);
});
