import fc from 'fast-check';
import { expect, it } from 'vitest';
import { estimateTokens } from '../../../src/llm/tokens.js';
import { excerpt } from '../../../src/reasoning/prompts/excerpt.js';
import { aroundDifference, fenced, shareBudget, withinTokens } from '../../../src/reasoning/prompts/fit.js';

const text = fc.string({
  unit: fc.constantFrom('`', '```', '\n', 'word ', '😀', '{', '  '),
  maxLength: 200,
  size: 'max',
});

it('fences any text so that it cannot close the fence', () => {
  fc.assert(fc.property(text, (content) => !content.includes(fenced(content).split('\n')[0])));
});

it('cuts any text to its budget, into whole characters', () => {
  fc.assert(
    fc.property(text, fc.nat(100), (content, budget) => {
      const cut = withinTokens(content, budget);
      expect(estimateTokens(cut)).toBeLessThanOrEqual(budget);
      expect(cut).not.toMatch(/\p{Surrogate}/u);
    }),
  );
});

it('shares no more than the budget, and gives what one does not need to the others', () => {
  expect(
    shareBudget(
      [
        { need: 10, weight: 1 },
        { need: 500, weight: 1 },
      ],
      100,
    ),
  ).toEqual([10, 90]);
  const items = fc.array(fc.record({ need: fc.nat(500), weight: fc.integer({ min: 1, max: 9 }) }));
  fc.assert(
    fc.property(
      items,
      fc.nat(2000),
      (all, budget) => shareBudget(all, budget).reduce((a, b) => a + b, 0) <= budget,
    ),
  );
});

it('keeps the heading and the line in the trace of a method that is over its budget', () => {
  const body = Array.from({ length: 200 }, (_, at) => `  step${at}();`);
  const method = { name: 'run', startLine: 1, endLine: 202, code: ['void run() {', ...body, '}'].join('\n') };
  const shown = excerpt(method, { lines: [150] }, 60);
  expect(shown).toMatch(/^1 void run\(\) \{\n\.\.\.\n[^]*\n150 +step148\(\);\n[^]*\.\.\.$/);
  expect(estimateTokens(shown)).toBeLessThanOrEqual(60);
});

it.each([
  (a, b) => `expected: <${a}> but was: <${b}>`,
  (a, b) => `assert '${a}' == '${b}'`,
  (a, b) => `Render() = "${a}", want "${b}"`,
  (a, b) => `Expected: "${a}"\nReceived: "${b}"`,
])('keeps where two long values differ: %#', (messageOf) => {
  const rows = (from) => Array.from({ length: 200 }, (_, row) => `row ${from + row}`).join(', ');
  const shortened = aroundDifference(
    messageOf(`${rows(0)} apple ${rows(200)}`, `${rows(0)} pear ${rows(200)}`),
  );
  expect(shortened).toMatch(/row 199 apple row 200.*row 199 pear row 200/s);
  expect(shortened.length).toBeLessThan(500);
});
