import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadChanges } from '../../src/changes/load.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { repositoryWith } from '../support/git.js';
import { recordingLog } from '../support/log.js';

async function load(folder, options) {
  const log = recordingLog();
  const changes = await loadChanges(openWorkspace(folder), options, undefined, log);
  return { paths: changes?.map(({ path }) => path), warning: log.warnings.join() };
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
  [{ base: 'nowhere' }, /"nowhere".*fetch-depth/],
  [{ base: '--output=stolen' }, /"--output=stolen"/],
])('warns of %j and goes on', async (options, warning) => {
  const { root } = repositoryWith({ 'notes.txt': 'hello\n' });
  expect(await load(root, options)).toEqual({ paths: undefined, warning: expect.stringMatching(warning) });
});
