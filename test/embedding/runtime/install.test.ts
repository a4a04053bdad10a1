import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { writeRuntimeLock } from '../../../scripts/runtime-lock.js';
import { npmEnvironment } from '../../../src/embedding/runtime/npm.js';
import { packageFile } from '../../../src/system/package-files.js';
import { folderWith } from '../../support/folders.js';
import { filesUnder, load } from '../tiny-model.js';

vi.mock('../../../src/system/package-files.js', { spy: true });
afterEach(() => void vi.unstubAllEnvs());

/** farloc as a runner unpacks it, with no node_modules. */
function unpackFarloc() {
  const root = folderWith();
  writeRuntimeLock(join(root, 'dist', 'runtime'));
  packageFile.mockImplementation((...segments) => join(root, ...segments));
  return root;
}

test('the lock pins every dependency by integrity, and names no registry', () => {
  const text = readFileSync(join(unpackFarloc(), 'dist/runtime/lock.json'), 'utf8');
  const { '': root, ...packages } = JSON.parse(text).packages;
  expect(Object.keys(root.dependencies)).toEqual(['onnxruntime-node', 'usearch']);
  expect(Object.keys(packages)).toEqual(
    expect.arrayContaining(['node_modules/onnxruntime-common', 'node_modules/file-uri-to-path']),
  );
  expect(Object.values(packages).filter((entry) => !entry.integrity || entry.resolved || entry.dev)).toEqual(
    [],
  );
  expect(packages).not.toHaveProperty('node_modules/vitest');
});

test('npm keeps its settings and sees no secret', () => {
  const kept = { Path: 'a', HOME: 'b', https_proxy: 'c', npm_config_registry: 'd', SystemRoot: 'e' };
  const secrets = [
    'INPUT_LLM-API-KEY',
    'INPUT_ENCODER',
    'GITHUB_TOKEN',
    'ACTIONS_RUNTIME_TOKEN',
    'OPENAI_API_KEY',
    'HF_TOKEN',
    'DATABASE_URL',
    'npm_config__authToken',
  ];
  expect(npmEnvironment({ ...kept, ...Object.fromEntries(secrets.map((name) => [name, 'secret'])) })).toEqual(
    kept,
  );
});

test('with no npm there is no encoder, and one warning says why', async () => {
  unpackFarloc();
  vi.stubEnv('PATH', folderWith());
  const { encoder, log } = await load('auto');
  expect(encoder).toBeUndefined();
  expect(log.warnings).toEqual([
    expect.stringMatching(/^Ranking without an encoder: npm.* is not on the PATH\. Install npm/),
  ]);
});

test.skipIf(process.platform === 'win32')(
  "a failed install passes on npm's reason and leaves nothing",
  async () => {
    unpackFarloc();
    const bin = folderWith({ npm: '#!/bin/sh\n: > half\necho "npm error code ENOTFOUND $2" >&2\nexit 1\n' });
    chmodSync(join(bin, 'npm'), 0o755);
    vi.stubEnv('PATH', bin);
    const { log, cacheDir } = await load('auto');
    expect(log.warnings).toEqual([
      expect.stringContaining('(code ENOTFOUND --ignore-scripts). Check that npm can reach'),
    ]);
    expect(filesUnder(cacheDir)).toEqual([]);
  },
);
