import fc from 'fast-check';
import { expect, it } from 'vitest';
import { suggestionFor } from '../../src/action/suggestion.js';
import { SAME_LINES } from '../../src/changes/line-map.js';
import { patchOf } from '../support/proofs.js';

const result = { run: { prefix: '', lineMaps: [{ path: 'é b.txt', map: SAME_LINES }] } };
const line = fc.constantFrom('a', 'b', '', ' ', '```', '-- c', '++ d', '@@ -1 +1 @@', '\\ e', '\tf', 'g\rh');

it('suggests only what gives the patched file, byte for byte', () => {
  let suggested = 0;
  const lines = (maxLength) => fc.array(line, { maxLength });
  const cases = fc.tuple(lines(8), lines(3), lines(3), lines(8), fc.constantFrom('\n', '\r\n'), fc.boolean());
  fc.assert(
    fc.property(cases, ([top, before, after, bottom, lineEnd, isEnded]) => {
      const [base, head] = [before, after].map(
        (middle) => [...top, ...middle, ...bottom].join(lineEnd) + (isEnded ? lineEnd : ''),
      );
      const diff = /^@@[^]*/m.exec(patchOf('é b.txt', base, head))?.[0] ?? '';
      const suggestion = suggestionFor(patchOf('é b.txt', head, base), result, new Map([['é b.txt', diff]]));
      if (!suggestion) return;
      suggested++;
      const { startLine, line: last, lines: replacement } = suggestion;
      expect(
        head
          .split('\n')
          .toSpliced(startLine - 1, last - startLine + 1, ...replacement)
          .join('\n'),
      ).toBe(base);
    }),
    { numRuns: 500 },
  );
  expect(suggested).toBeGreaterThan(250);
});
