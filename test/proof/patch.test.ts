import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { patchTo } from '../../src/proof/patch.js';
import { writeFiles } from '../support/folders.js';
import { repositoryWith } from '../support/git.js';

const PIECES = ['a', 'b', '\n', '\n', '\r\n', '\r', '-- x', '\\', '\xC3\xA9', '\xE9', '\0'];
const content = fc.option(
  fc
    .array(fc.constantFrom(...PIECES), { maxLength: 30 })
    .map((pieces) => Buffer.from(pieces.join(''), 'latin1')),
);

it('gives any files their bytes through git apply, in a subfolder of the repository', async () => {
  const root = join(repositoryWith({ 'app/kept': 'x' }).root, 'app');
  const names = ['plain', 'with space', 'quote"d', 'é'];
  const pairs = fc.sample(fc.tuple(content, content), { seed: 1, numRuns: 150 });
  const files = pairs.map(([from, to], index) => ({
    path: `src/${names[index % names.length]}${index}`,
    from,
    to,
  }));
  writeFiles(
    root,
    Object.fromEntries(files.filter(({ from }) => from).map(({ path, from }) => [path, from])),
  );
  const patch = await patchTo(new Map(files.map(({ path, to }) => [path, to])), root);
  execFileSync('git', ['apply'], { cwd: root, input: JSON.parse(JSON.stringify(patch)), stdio: 'pipe' });
  const read = (path) => (existsSync(join(root, path)) ? readFileSync(join(root, path)) : null);
  expect(files.map(({ path }) => read(path))).toEqual(files.map(({ to }) => to));
});
