import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ddmin } from '../../bench/pulls/ddmin.js';
import { KINDS, readManifest } from '../../bench/pulls/manifest.js';
import { LANGUAGES, packages } from '../../bench/pulls/packages.js';
import { measurePatch } from '../../bench/pulls/proofs.js';
import { hunksBetween, withHunks } from '../../bench/pulls/tree.js';

describe('the manifests', () => {
  const cases = packages.flatMap((subject) =>
    readManifest(subject).map((entry) => ({ ...subject, ...entry })),
  );

  it.each([true, undefined])('have every language and kind where locked is %s', (locked) => {
    const side = cases.filter((one) => one.locked === locked);
    expect(new Set(side.map(({ kind }) => kind))).toEqual(new Set(KINDS));
    expect(new Set(side.map(({ ecosystem }) => ecosystem))).toEqual(new Set(Object.keys(LANGUAGES)));
  });

  it('quote no code', () => {
    const pieces = cases
      .flatMap(({ edits, baseEdits = [] }) => [...edits, ...baseEdits])
      .flatMap(({ insert }) => insert);
    expect(Math.max(...pieces.map((piece) => piece.length))).toBeLessThan(12);
  });
});

it('leads from one tree to another by its hunks, taken in any two parts', () => {
  const text = fc
    .array(fc.constantFrom('a\n', 'b\n', 'c\r\n', 'd'), { maxLength: 30 })
    .map((lines) => lines.join(''));
  const tree = fc.dictionary(fc.constantFrom('x', 'y'), text).map((files) => new Map(Object.entries(files)));
  const property = fc.property(tree, tree, (from, to) => {
    const hunks = hunksBetween(from, to, 0);
    expect(withHunks(from, to, hunks)).toEqual(to);
    const halfway = withHunks(
      from,
      to,
      hunks.filter((_, index) => index % 2),
    );
    expect(withHunks(halfway, to, hunksBetween(halfway, to))).toEqual(to);
  });
  fc.assert(property, { seed: 1 });
});

it('narrows a set to the items that matter', async () => {
  const items = [...Array(24).keys()];
  const property = fc.asyncProperty(fc.subarray(items, { minLength: 1, maxLength: 3 }), async (guilty) => {
    expect(
      await ddmin(items, (subset) => Promise.resolve(guilty.every((item) => subset.includes(item)))),
    ).toEqual(guilty);
  });
  await fc.assert(property, { seed: 1 });
});

describe('a patch', () => {
  const patch = '--- a/a.py\n+++ b/a.py\n@@ -4,5 +4,6 @@\n four\n-five\n+FIVE\n six\n seven\n+new\n eight\n';

  it.each([
    [[5, 5], true],
    [[4, 4], false],
    [[6, 6], false],
    [[7, 8], true],
    [[8, 8], false],
  ])('holds a fault at %j: %s', (lines, holdsFault) => {
    expect(measurePatch(patch, [{ path: 'a.py', lines, unit: [1, 9] }])).toEqual({ holdsFault, size: 2 });
  });
});
