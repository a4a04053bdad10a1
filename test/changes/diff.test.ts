import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { structuredPatch, formatPatch } from 'diff';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readDiff } from '../../src/changes/diff.js';
import { diffLinesOf } from '../../src/model/change.js';
import { UserError } from '../../src/system/errors.js';
import { repositoryWith } from '../support/git.js';

const changedLine = [
  { kind: 'removed', line: 2, text: 'old' },
  { kind: 'added', line: 2, text: 'new' },
];

it.each([
  [['diff', 'HEAD~']],
  [['diff', '--color=always', 'HEAD~']],
  [['diff', '--no-prefix', 'HEAD~']],
  [['-c', 'diff.mnemonicPrefix=true', 'diff', 'HEAD~']],
  [['diff', '--unified=0', 'HEAD~']],
  [['diff', '--src-prefix=old/', '--dst-prefix=new/', 'HEAD~']],
  [['show']],
  [['show', '--color=always']],
  [['format-patch', '--stdout', '-1']],
])('reads what git %j writes, with spaces and accents in a path', (args) => {
  const { git, commit } = repositoryWith({ 'b/my café.java': 'a\nold\nz\n' });
  commit({ 'b/my café.java': 'a\nnew\nz\n' });
  const [change, ...others] = readDiff(git(...args));
  expect(others).toEqual([]);
  expect(change.path).toBe('b/my café.java');
  expect(diffLinesOf(change).filter(({ kind }) => kind !== 'context')).toEqual(changedLine);
});

it('numbers every line as the new file has it', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', '', '-- x', '++ y', '@@ z', 'diff --git a/q b/q'), {
    maxLength: 25,
  });
  const textOf = (all) => all.map((line) => `${line}\n`).join('');
  fc.assert(
    fc.property(lines, lines, fc.nat(3), (before, after, context) => {
      const patch = structuredPatch('a/f', 'b/f', textOf(before), textOf(after), '', '', { context });
      const read = readDiff(formatPatch(patch)).flatMap(diffLinesOf);
      const count = (kind) => read.filter((line) => line.kind === kind).length;
      expect(count('added') - count('removed')).toBe(after.length - before.length);
      for (const { kind, line, text } of read) if (kind !== 'removed') expect(after[line - 1]).toBe(text);
    }),
  );
});

it('places a pure deletion before the line that now follows it', () => {
  expect(readDiff('--- a/f\n+++ b/f\n@@ -5 +4,0 @@\n-gone\n')[0].hunks[0].lines).toEqual([
    { kind: 'removed', line: 5, text: 'gone' },
  ]);
});

it('keeps a deleted file, both paths of a renamed one, and a missing last line break', () => {
  const kept = 'a\nb\nc\nd\ne\nf\ng\n';
  const { git, commit } = repositoryWith({ gone: 'x\n', old: `${kept}h\n` });
  git('rm', 'gone', 'old');
  commit({ renamed: `${kept}h`, fresh: 'y\n' });
  const files = readDiff(git('diff', '--find-renames', '--unified=0', 'HEAD~'));
  expect(files.map(({ status, oldPath, path }) => [status, oldPath, path])).toEqual([
    ['added', 'fresh', 'fresh'],
    ['deleted', 'gone', 'gone'],
    ['modified', 'old', 'renamed'],
  ]);
  const lines = [
    { kind: 'removed', line: 8, text: 'h' },
    { kind: 'added', line: 8, text: 'h', lacksLineEnd: true },
  ];
  expect(files[2].hunks).toEqual([{ oldStart: 8, newStart: 8, lines }]);
});

it('refuses a diff that is cut off', () => {
  expect(() => readDiff('--- a/f\n+++ b/f\n@@ -1,3 +1,3 @@\n a\n')).toThrow(UserError);
});

it.each(['--no-prefix', '--no-color'])('names renamed, new, binary and executable files under %s', (flag) => {
  const kept = 'a\nb\nc\nd\ne\nf\ng\n';
  const { root, git, commit } = repositoryWith({ 'a/old': `${kept}h\n`, 'a/run': 'x\n', 'a/image': '\0' });
  git('rm', 'a/old');
  chmodSync(join(root, 'a/run'), 0o755);
  commit({ 'b/new': `${kept}i\n`, 'b/fresh': 'y\n', 'a/image': '\0\0' });
  const files = readDiff(git('diff', flag, '--binary', 'HEAD~'));
  expect(files.map(({ oldPath, path, hunks }) => [oldPath, path, hunks?.length])).toEqual([
    ['a/image', 'a/image', undefined],
    ['a/run', 'a/run', 0],
    ['b/fresh', 'b/fresh', 1],
    ['a/old', 'b/new', 1],
  ]);
});

it.each(['--word-diff', '--word-diff=porcelain', '--color-words'])('refuses %s, and says why', (flag) => {
  const { git, commit } = repositoryWith({ f: '  a\n  return old;\n  z\n' });
  commit({ f: '  a\n  return new;\n  z\n' });
  expect(() => readDiff(git('diff', flag, 'HEAD~'))).toThrow('--word-diff');
});

it.each(['\r\n', '\r', ' \n'])('reads a diff that was saved again with %j after each line', (end) => {
  const diff = 'diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1 +1 @@\n-old\n+new\n'.replaceAll('\n', end);
  expect(readDiff(diff).map((file) => [file.path, diffLinesOf(file).length])).toEqual([['f', 2]]);
});
