import { execFile } from 'node:child_process';
import { cpSync, statSync, truncateSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { writeRuntimeLock } from '../../scripts/runtime-lock.js';
import { cachedParts } from '../../src/embedding/cache-folder.js';
import { cosine } from '../../src/embedding/vector-math.js';
import { filesUnder, referenceCases, tinyFiles } from '../embedding/tiny-model.js';
import { folderWith } from '../support/folders.js';

const run = promisify(execFile);
const node24 = process.env.FARLOC_TEST_NODE24 ?? process.execPath;

async function bundleWithoutModules() {
  const root = folderWith({ 'prompts/none': '' });
  for (const path of ['models', 'package.json']) cpSync(path, join(root, path), { recursive: true });
  writeRuntimeLock(join(root, 'dist', 'runtime'));
  const ncc = resolve('node_modules/@vercel/ncc/dist/ncc/cli.js');
  await run(process.execPath, [
    ncc,
    'build',
    'test/embedding/bundle/entry.ts',
    '-t',
    '-q',
    '-o',
    join(root, 'dist', 'app'),
  ]);
  return root;
}

test('a bundle with no node_modules installs the runtime once, keeps it small, and repairs it', async () => {
  const root = await bundleWithoutModules();
  expect(filesUnder(root).filter((path) => path.endsWith('.node'))).toEqual([]);
  const [cacheDir, model] = [folderWith(), folderWith(tinyFiles())];
  const [query, other] = referenceCases();
  const compare = async (node, env = process.env) => {
    const args = [join(root, 'dist/app/index.js'), model, cacheDir, query.text, other.text];
    const { stdout, stderr } = await run(node, args, { cwd: root, env });
    expect(Number(stdout)).toBeCloseTo(cosine(query.vector, other.vector), 4);
    expect(stderr).not.toContain('warning');
    return stderr;
  };

  const together = await Promise.all([compare(process.execPath), compare(node24)]);
  expect(together.join()).toContain('Installing ONNX Runtime');
  expect(await compare(node24, { PATH: folderWith() })).not.toContain('Installing');

  const { runtime } = cachedParts(cacheDir);
  const files = filesUnder(runtime).map((path) => join(runtime, path));
  const addons = files.filter((path) => path.endsWith('.node'));
  expect(addons.filter((path) => !path.includes(process.platform) || !path.includes(process.arch))).toEqual(
    [],
  );
  expect(files.reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThan(110e6);

  truncateSync(addons[0], 1000);
  expect(await compare(process.execPath)).toMatch(/damaged[^]*Installing ONNX Runtime/);
});
