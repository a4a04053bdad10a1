import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fitToFiles, hunksBetween } from '../../src/changes/fit.js';

const textOf = (lines) => lines.map((line) => `${line}\n`).join('');
const changeOf = (before, after) => ({
  status: 'modified',
  path: 'f',
  oldPath: 'f',
  hunks: hunksBetween(textOf(before), textOf(after)),
});
const numbered = Array.from({ length: 30 }, (_, number) => `statement(${number});`);

it('makes one change of any series of commits', () => {
  const version = fc.array(fc.constantFrom('a', 'b', '}', ''), { minLength: 1, maxLength: 20 });
  fc.assert(
    fc.property(fc.array(version, { minLength: 3, maxLength: 5 }), (versions) => {
      const series = versions.slice(1).map((after, position) => changeOf(versions[position], after));
      const whole = changeOf(versions[0], versions.at(-1));
      expect(fitToFiles(series, () => textOf(versions.at(-1)))).toEqual({
        files: whole.hunks.length > 0 ? [whole] : [],
        misfits: [],
      });
    }),
  );
});

it('follows a changed line wherever later edits have moved it', () => {
  fc.assert(
    fc.property(fc.nat(29), fc.array(fc.nat(30), { maxLength: 6 }), (changed, insertions) => {
      const after = numbered.with(changed, 'return total - discount;');
      const now = insertions.reduce((lines, at) => lines.toSpliced(at, 0, 'later();'), after);
      const { files, misfits } = fitToFiles([changeOf(numbered, after)], () => textOf(now));
      const added = files[0].hunks.flatMap(({ lines }) => lines).filter(({ kind }) => kind === 'added');
      expect(added.map(({ line }) => now[line - 1])).toEqual(['return total - discount;']);
      expect(misfits).toEqual([]);
    }),
  );
});

it('leaves out a hunk whose new lines are not there, and keeps the others', () => {
  const change = changeOf(numbered, numbered.with(2, 'first(edit);').with(20, 'second(edit);'));
  const now = numbered.with(20, 'second(edit);');
  expect(fitToFiles([change], () => textOf(now))).toEqual({
    files: [changeOf(numbered, now)],
    misfits: ['f'],
  });
});
