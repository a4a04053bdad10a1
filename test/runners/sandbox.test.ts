import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openSandbox } from '../../src/runners/sandbox.js';
import { checksums } from '../proof/harness.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { repositoryWith } from '../support/git.js';

async function sandboxOf(root, limits) {
  const sandbox = await openSandbox(root, limits);
  onTestFinished(() => sandbox.remove());
  return sandbox;
}

const read = (...path) => readFileSync(join(...path), 'utf8');
const contents = (files) =>
  new Map(Object.entries(files).map(([path, text]) => [path, text && Buffer.from(text)]));

describe('the copy', () => {
  it('holds tracked, untracked and built files with their times, and no installed package', async () => {
    const { root } = repositoryWith({ 'app/a.js': 'a', 'lib/b.js': 'b', '.gitignore': 'dist\n.venv\n' });
    writeFiles(root, { 'app/new.js': 'n', 'app/dist/a.js': 'built', 'app/jacoco.exec': 'old' });
    writeFiles(root, { 'node_modules/x/index.js': '', 'app/.venv/pyvenv.cfg': '' });
    utimesSync(join(root, 'app/dist/a.js'), 1000, 1000);
    const sandbox = await sandboxOf(join(root, 'app'));
    expect(['a.js', 'new.js', 'dist/a.js', '../lib/b.js'].map((path) => read(sandbox.root, path))).toEqual([
      'a',
      'n',
      'built',
      'b',
    ]);
    expect(statSync(join(sandbox.root, 'dist/a.js')).mtimeMs).toBe(1_000_000);
    expect(sandbox.leftOut.toSorted()).toEqual(['../node_modules', '.venv']);
    expect(
      [...sandbox.leftOut, 'jacoco.exec'].filter((path) => existsSync(join(sandbox.root, path))),
    ).toEqual([]);
  });

  it("has the history and the tags, and a commit there leaves the user's repository alone", async () => {
    const { root, git } = repositoryWith({ 'a.js': 'a' });
    git('tag', 'v1.2');
    const before = checksums(root);
    const sandbox = await sandboxOf(root);
    const inCopy = (...args) => execFileSync('git', args, { cwd: sandbox.root, encoding: 'utf8' });
    expect(inCopy('describe', '--tags', '--dirty')).toBe('v1.2\n');
    sandbox.set(contents({ 'a.js': 'b' }));
    inCopy('-c', 'user.name=t', '-c', 'user.email=t@example.com', 'commit', '-qam', 'Edit');
    expect(checksums(root)).toEqual(before);
  });

  it('has no link that leads to the checkout', async () => {
    const outside = folderWith({ 'data.txt': 'outside' });
    const root = join(folderWith({ 'project/src/a.js': 'a' }), 'project');
    symlinkSync(join(root, 'src'), join(root, 'absolute'));
    symlinkSync('../project/src/later.js', join(root, 'dangling'));
    symlinkSync(dirname(root), join(root, 'above'));
    symlinkSync(outside, join(root, 'outside'));
    const sandbox = await sandboxOf(root);
    writeFileSync(join(sandbox.root, 'absolute/a.js'), 'b');
    writeFileSync(join(sandbox.root, 'dangling'), 'c');
    expect(checksums(join(root, 'src'))).toEqual({
      [join(root, 'src/a.js')]: expect.stringMatching(/^86f7e437/),
    });
    expect([read(sandbox.root, 'src/a.js'), read(sandbox.root, 'src/later.js')]).toEqual(['b', 'c']);
    expect(existsSync(join(sandbox.root, 'above'))).toBe(false);
    expect(read(sandbox.root, 'outside/data.txt')).toBe('outside');
    for (const path of ['outside/data.txt', '../../x', '.git/config']) {
      expect(() => sandbox.set(contents({ [path]: 'x' }))).toThrow('leads out of the copy');
    }
  });

  it('goes without the largest ignored folders to fit, and refuses when that is not enough', async () => {
    const { root } = repositoryWith({ 'a.js': 'a'.repeat(50), '.gitignore': 'huge\ndist\n' });
    writeFiles(root, { 'huge/blob': 'x'.repeat(1000), 'dist/a.js': 'a' });
    const sandbox = await sandboxOf(root, { bytes: 100, files: 100 });
    expect([sandbox.omitted, read(sandbox.root, 'dist/a.js')]).toEqual([['huge'], 'a']);
    await expect(openSandbox(root, { bytes: 10, files: 100 })).rejects.toThrow('too much to copy');
  });
});

describe('setting files', () => {
  it('writes, removes and puts back, each time in a later second', async () => {
    const sandbox = await sandboxOf(folderWith({ 'a.py': 'a', 'pkg/b.py': 'b' }));
    const second = () => Math.floor(statSync(join(sandbox.root, 'a.py')).mtimeMs / 1000);
    const seconds = [second()];
    sandbox.set(contents({ 'a.py': 'x', 'pkg/b.py': null, 'new/c.py': 'c' }));
    seconds.push(second());
    expect([...sandbox.patched]).toEqual(['a.py', 'pkg/b.py', 'new/c.py']);
    expect([read(sandbox.root, 'a.py'), existsSync(join(sandbox.root, 'pkg'))]).toEqual(['x', false]);
    sandbox.set(new Map());
    expect([read(sandbox.root, 'a.py'), read(sandbox.root, 'pkg/b.py')]).toEqual(['a', 'b']);
    expect([existsSync(join(sandbox.root, 'new')), sandbox.patched.size, sandbox.revision]).toEqual([
      false,
      0,
      2,
    ]);
    expect(seconds[0] < seconds[1] && seconds[1] < second()).toBe(true);
  });
});

it("leads the checkout's paths into the copy, but for installed packages and other folders", async () => {
  const root = folderWith({ '.venv/pyvenv.cfg': '' });
  const sandbox = await sandboxOf(root);
  const kept = `${root}/.venv/bin:${root}-other:/mnt${root}`;
  expect(sandbox.inward(`${root}:${root}/src:${kept}`)).toBe(`${sandbox.root}:${sandbox.root}/src:${kept}`);
  expect(sandbox.outward(`at ${sandbox.root}/a.js`)).toBe(`at ${root}/a.js`);
});
