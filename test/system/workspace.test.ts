import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openWorkspace } from '../../src/system/workspace.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { repositoryWith } from '../support/git.js';

it('lists what git tracks or does not ignore, from a subfolder too', async () => {
  const { root } = repositoryWith({ '.gitignore': 'out/\n', 'app/Café.java': '', 'other/B.java': '' });
  writeFiles(root, { 'app/New.java': '', 'app/out/Built.java': '' });
  expect(await openWorkspace(join(root, 'app')).listFiles()).toEqual(['Café.java', 'New.java']);
});

it('lists every file of a folder that git does not know', async () => {
  const root = folderWith({ 'a/A.java': '', 'node_modules/x/x.js': '' });
  expect(await openWorkspace(root).listFiles()).toEqual(['a/A.java']);
});

it('reads nothing above its root', () => {
  const workspace = openWorkspace(join(folderWith({ 'secret.txt': 'x', 'app/A.java': '' }), 'app'));
  expect(() => workspace.readText('../secret.txt')).toThrow('out of the workspace');
});

it.each([
  ['UTF-8 with a mark and CRLF', Buffer.from('\uFEFFcafé\r\nb')],
  ['UTF-16', Buffer.from('\uFEFFcafé\nb', 'utf16le')],
  ['big-endian UTF-16 with no mark', Buffer.from('café\nb', 'utf16le').swap16()],
  ['Latin-1', Buffer.from('café\nb', 'latin1')],
])('decodes %s', (_, bytes) => {
  expect(openWorkspace(folderWith({ 'A.java': bytes })).readText('A.java')).toBe('café\nb');
});
