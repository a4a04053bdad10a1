import fc from 'fast-check';
import { expect, it } from 'vitest';
import { estimateTokens } from '../../src/llm/tokens.js';

it.each([
  ['', 0],
  ['the tests fail', 3],
  ['billableKilograms(1500);', 6],
  ['重量が違う', 5],
  ['неверный вес', 3],
  ['-'.repeat(64), 4],
])('counts %j as %i tokens', (text, tokens) => {
  expect(estimateTokens(text)).toBe(tokens);
});

it('counts joined lines as little more than their sum, so that a prompt can be fitted part by part', () => {
  fc.assert(
    fc.property(fc.array(fc.string().map((line) => line.trim())), (lines) => {
      const sum = lines.reduce((total, line) => total + estimateTokens(line) + 1, 0);
      expect(estimateTokens(lines.join('\n'))).toBeLessThanOrEqual(sum);
    }),
  );
});
