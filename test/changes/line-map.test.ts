import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mapBetween, mapLine, mapSpan } from '../../src/changes/line-map.js';
import { movePatch, patchFits, readPatch } from '../../src/changes/patch.js';

const textOf = (letters) => [...letters].join('\n');

describe('line maps', () => {
  it('finds every line that both versions have, and no other', () => {
    const fates = fc.array(fc.constantFrom('both', 'from', 'to'), { minLength: 1, maxLength: 40 });
    fc.assert(
      fc.property(fates, (lines) => {
        const version = (side) =>
          lines.flatMap((fate, id) => (fate === 'both' || fate === side ? [`line ${id}`] : []));
        const [from, to] = [version('from'), version('to')];
        const map = mapBetween(from.join('\n'), to.join('\n'));
        expect(from.map((_, index) => mapLine(map, index + 1))).toEqual(
          from.map((line) => to.indexOf(line) + 1 || undefined),
        );
      }),
    );
  });

  it('moves a method that the other version has in part', () => {
    const map = mapBetween(textOf('XYabZcd'), textOf('abcd'));
    expect(mapSpan(map, { startLine: 3, endLine: 7 })).toEqual({ startLine: 1, endLine: 4 });
  });

  it('does not find a method by its closing brace alone', () => {
    expect(mapSpan(mapBetween(textOf('XYZ}'), textOf('ab}')), { startLine: 1, endLine: 4 })).toBeUndefined();
  });
});

describe('patches', () => {
  const hunks = readPatch('@@ -1,3 +1,3 @@\n a\n--- old\n+++ new\n c\n\\ No newline at end of file');
  const patch = hunks[0].lines;

  it('reads lines that look like file headers as lines', () => {
    expect(patch.map(({ kind, line, text }) => `${kind} ${line} ${text}`)).toEqual([
      'context 1 a',
      'removed 2 -- old',
      'added 2 ++ new',
      'context 3 c',
    ]);
  });

  it('notices that lines have moved, and moves with them', () => {
    const [head, merge] = ['a\n++ new\nc', 'base\na\n++ new\nc'];
    expect([patchFits(patch, head), patchFits(patch, merge)]).toEqual([true, false]);
    expect(patchFits(movePatch(hunks, mapBetween(head, merge))[0].lines, merge)).toBe(true);
  });
});
