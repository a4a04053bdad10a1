import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadChange } from '../../src/changes/load.js';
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
