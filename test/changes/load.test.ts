import { execFileSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadChange } from '../../src/changes/load.js';
import { diffLinesOf } from '../../src/model/change.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { repositoryWith } from '../support/git.js';
import { recordingLog } from '../support/log.js';

async function load(folder, options) {
  const log = recordingLog();
  const changes = await loadChange(openWorkspace(folder), options, undefined, log);
  return { paths: changes?.files.map(({ path }) => path), warning: log.warnings.join() };
}

it('compares with the point where the branch left its base, uncommitted edits included', async () => {
  const { root, git, commit } = repositoryWith({ 'app/A': '1\n', 'app/B': '1\n', 'app/C': '1\n', D: '1\n' });
  git('branch', 'topic');
  commit({ 'app/A': 'on main\n' });
  git('switch', 'topic');
  commit({ 'app/B': '2\n', D: '2\n' });
  writeFiles(root, { 'app/C': '2\n' });
  expect((await load(join(root, 'app'), { base: 'main' })).paths).toEqual(['B', 'C']);
});

it("reads a UTF-16 diff from the repository's root for a workspace in a subfolder", async () => {
  const { root, git, commit } = repositoryWith({ 'app/A': '1\n', 'lib/A': '1\n' });
  commit({ 'app/A': '2\n', 'lib/A': '2\n' });
  const folder = folderWith({
    'change.diff': Buffer.from(`\uFEFF${git('diff', 'HEAD~').replaceAll('\n', '\r\n')}`, 'utf16le'),
  });
  expect((await load(join(root, 'app'), { diff: join(folder, 'change.diff') })).paths).toEqual(['A']);
});

it.each([
  [{ diff: 'missing.diff' }, /missing\.diff.*git diff/],
  [{ diff: 'notes.txt' }, /notes\.txt: it is not a unified diff/],
  [{ diff: 'other.diff' }, /other\.diff changes, such as new\/notes\.txt, is in the workspace/],
  [{ base: 'nowhere' }, /"nowhere".*fetch-depth/],
  [{ base: '--output=stolen' }, /"--output=stolen"/],
])('warns of %j and goes on', async (options, warning) => {
  const { root } = repositoryWith({
    'notes.txt': 'hello\n',
    'other.diff': '--- old/notes.txt\n+++ new/notes.txt\n@@ -1 +1 @@\n-hi\n+hello\n',
  });
  expect(await load(root, options)).toEqual({ paths: undefined, warning: expect.stringMatching(warning) });
});

it('compares with the default branch when no change is named', async () => {
  const { root, git, commit } = repositoryWith({ A: '1\n', B: '1\n' });
  git('switch', '--create', 'topic');
  commit({ B: '2\n' });
  expect(await load(root, {})).toEqual({ paths: ['B'], warning: '' });
});

it("prefers the remote's default branch, whatever its name", async () => {
  const { root, git, commit } = repositoryWith({ A: '1\n', B: '1\n' });
  git('switch', '--create', 'topic');
  commit({ A: '2\n' });
  git('update-ref', 'refs/remotes/origin/develop', 'HEAD');
  git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/develop');
  commit({ B: '2\n' });
  expect((await load(root, {})).paths).toEqual(['B']);
});

it.each([
  ['a clean default branch', () => repositoryWith({ A: '1\n' }).root],
  ['a folder without git', () => folderWith({ A: '1\n' })],
])('knows no change in %s, and does not warn', async (_, folder) => {
  expect(await load(folder(), {})).toEqual({ paths: undefined, warning: '' });
});

it('leaves the branch alone when the host knows of no change', async () => {
  const { root } = repositoryWith({ A: '1\n' });
  writeFiles(root, { A: '2\n' });
  expect(await loadChange(openWorkspace(root), {}, async () => undefined, recordingLog())).toBeUndefined();
});

const classWith = (value, above = '') =>
  `class A {\n${above}${'  // filler\n'.repeat(8)}  int total() { return ${value}; }\n}\n`;

/** Each added line as `path:line`, through `base` or through a file that holds what git writes for `args`. */
async function addedLines(root, args) {
  const bytes = args && execFileSync('git', ['-c', 'core.quotePath=false', ...args], { cwd: root });
  const options = args ? { diff: join(folderWith({ 'pr.diff': bytes }), 'pr.diff') } : { base: 'HEAD~' };
  const log = recordingLog();
  const { files } = await loadChange(openWorkspace(root), options, undefined, log);
  const added = files.flatMap((file) =>
    diffLinesOf(file).flatMap(({ kind, line }) => (kind === 'added' ? `${file.path}:${line}` : [])),
  );
  return { added, warnings: log.warnings };
}

const SAVED_AS = {
  CRLF: (value) => classWith(value).replaceAll('\n', '\r\n'),
  CR: (value) => classWith(value).replaceAll('\n', '\r'),
  'CR CR LF': (value) => classWith(value).replaceAll('\n', '\r\r\n'),
  'one lone CR': (value) => classWith(value).replace('\n', '\r'),
  'Latin-1': (value) => Buffer.from(classWith(`${value} /* Größe */`), 'latin1'),
  'Shift-JIS': (value) => Buffer.from(classWith(`${value} + "\x88\xea\x97\x97\x95\x5c"`), 'latin1'),
};

it.each(Object.keys(SAVED_AS))('finds the changed line of a file saved with %s', async (form) => {
  const { root, commit } = repositoryWith({ 'Café.java': SAVED_AS[form](1), 'notes.txt': 'a\rb\n' });
  commit({ 'Café.java': SAVED_AS[form](2), 'notes.txt': 'a\rb\n' });
  expect(await addedLines(root)).toEqual({ added: ['Café.java:10'], warnings: [] });
  expect(await addedLines(root, ['diff', 'HEAD~'])).toEqual({ added: ['Café.java:10'], warnings: [] });
});

it.each([
  ['marked -diff', '*.java -diff\n', 'utf8'],
  ['saved as UTF-16', '', 'utf16le'],
])(
  'compares a file %s itself, and names it when a diff file hides its lines',
  async (_, attributes, encoding) => {
    const { root, commit } = repositoryWith({
      '.gitattributes': attributes,
      'A.java': Buffer.from(classWith(1), encoding),
    });
    commit({ 'A.java': Buffer.from(classWith(2), encoding) });
    expect(await addedLines(root)).toEqual({ added: ['A.java:10'], warnings: [] });
    expect((await addedLines(root, ['diff', 'HEAD~'])).warnings).toEqual([
      expect.stringMatching(/pr\.diff does not show .* A\.java/),
    ]);
  },
);

it.each([
  [
    ['format-patch', '--stdout', '-2'],
    ['A.java:2', 'A.java:11'],
  ],
  [
    ['log', '-p', '-2'],
    ['A.java:2', 'A.java:11'],
  ],
  [['diff', 'HEAD~2', 'HEAD~'], ['A.java:11']],
])('puts the lines of git %j where they are now', async (args, added) => {
  const { root, commit } = repositoryWith({ 'A.java': classWith(1) });
  commit({ 'A.java': classWith(2) });
  commit({ 'A.java': classWith(2, '  int field;\n') });
  expect(await addedLines(root, args)).toEqual({ added, warnings: [] });
});

it('marks nothing for a diff that was written the wrong way round, and names the file', async () => {
  const { root, commit } = repositoryWith({ 'A.java': classWith(1) });
  commit({ 'A.java': classWith(2) });
  expect(await addedLines(root, ['diff', 'HEAD', 'HEAD~'])).toEqual({
    added: [],
    warnings: [expect.stringMatching(/pr\.diff does not fit A\.java/)],
  });
});

it('refuses a diff file over the limit', async () => {
  const root = folderWith({ 'big.diff': '' });
  truncateSync(join(root, 'big.diff'), 65 * 2 ** 20);
  expect((await load(root, { diff: 'big.diff' })).warning).toContain('over the 64 MB limit');
});

it("takes untracked files for new, but not what a build left, nor any in a CI job's checkout", async () => {
  const { root } = repositoryWith({ 'src/a.py': '1\n', '.gitignore': 'secret.py\n' });
  const leftovers = [
    'junit.xml',
    'secret.py',
    'build/lib/a.py',
    'src/run.log',
    'src/.pytest_cache/v',
    'reports/a.xml',
  ];
  writeFiles(
    root,
    Object.fromEntries(['src/b.py', 'src/rates.json', ...leftovers].map((path) => [path, '1\n'])),
  );
  expect((await load(root, {})).paths).toEqual(['src/b.py', 'src/rates.json']);
  expect(
    (await loadChange(openWorkspace(root), { base: 'main' }, async () => undefined, recordingLog())).files,
  ).toEqual([]);
});
