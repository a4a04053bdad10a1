import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { nodeTest } from '../../../src/runners/node-test/node-test.js';
import { writeFiles } from '../../support/folders.js';
import { repositoryWith } from '../../support/git.js';
import { runnerIn } from '../harness.js';
import { linesIn, RIGHT_SHOP, SHOP } from './watching.js';

const SOURCE = 'packages/shop/src/index.js';
/** Moves the lines, writes no source map, and refuses what does not parse. */
const BUILD = `const fs = require('node:fs');
require('./src/index.js');
fs.mkdirSync('dist', { recursive: true });
fs.writeFileSync('dist/index.js', '"use strict";\\n\\n\\n' + fs.readFileSync('src/index.js', 'utf8'));`;
const gross = { className: 'app.test.js', name: 'gross', report: '(node-test)' };
const outcome = (run) => run.tests[0].result;

function workspace({
  builtFrom = SHOP,
  source = SHOP,
  scripts = { build: 'node build.js' },
  imported = 'shop',
} = {}) {
  const { root } = repositoryWith({
    '.gitignore': 'node_modules\ndist\n',
    'package.json': '{ "name": "app", "dependencies": { "shop": "*" } }',
    'app.test.js': `require('node:test')('gross', () => require('node:assert').equal(require('${imported}').price(true), 2));`,
    'packages/shop/package.json': JSON.stringify({ name: 'shop', main: 'dist/index.js', scripts }),
    'packages/shop/build.js': BUILD,
    [SOURCE]: builtFrom,
  });
  execFileSync('node', ['build.js'], { cwd: join(root, 'packages/shop') });
  writeFiles(root, { [SOURCE]: source, 'node_modules/plugin/index.js': `module.exports = require('shop');` });
  mkdirSync(join(root, 'node_modules/.cache'));
  symlinkSync('../packages/shop', join(root, 'node_modules/shop'));
  return root;
}

describe('a linked package that is imported through its dist/', () => {
  it('is measured in its source, and built again after each patch, in the sandbox alone', async () => {
    const root = workspace();
    const { run } = await runnerIn(root, nodeTest);
    const lines = linesIn(await run([gross], { measure: true }), SOURCE)['app.test.js#gross'];
    expect([2, 5, 9, 11].filter((line) => lines.includes(line))).toEqual([5, 9]);
    const fixed = await run([gross], { files: { [SOURCE]: RIGHT_SHOP } });
    expect([outcome(fixed), fixed.ranSandbox]).toEqual(['passed', true]);
    expect(readFileSync(join(root, 'packages/shop/dist/index.js'), 'utf8')).toContain('return 3');
    expect(await run([gross], { files: { [SOURCE]: 'function (' } })).toMatchObject({
      status: 'build-error',
    });
    expect(outcome(await run([gross]))).toBe('failed');
  });

  it('is built when a patched run is the first to load it', async () => {
    const { run } = await runnerIn(workspace(), nodeTest);
    expect(outcome(await run([gross], { files: { [SOURCE]: RIGHT_SHOP } }))).toBe('passed');
  });

  it('is called stale, and never flaky, when only the old output fails', async () => {
    const run = await (await runnerIn(workspace({ source: RIGHT_SHOP }), nodeTest)).run([gross]);
    expect(outcome(run)).toBe('failed');
    expect(run).toMatchObject({
      ranSandbox: false,
      doubt: expect.stringContaining('dist/index.js, which is older'),
    });
  });

  it('credits no patch with the rebuild of stale output that looked fresh', async () => {
    const root = workspace({ source: RIGHT_SHOP });
    const later = Date.now() / 1000 + 60;
    utimesSync(join(root, 'packages/shop/dist/index.js'), later, later);
    const { run } = await runnerIn(root, nodeTest);
    expect(outcome(await run([gross]))).toBe('failed');
    const idle = { files: { [SOURCE]: `${RIGHT_SHOP}// Mends nothing.\n` } };
    expect(outcome(await run([gross], idle))).toBe('passed');
    const control = await run([gross]);
    expect(outcome(control)).toBe('passed');
  });

  it.each([
    [{}, 'has no build script'],
    [{ build: 'rm -r dist; exit 1' }, 'its build fails'],
  ])('cannot follow a patch with the scripts %o', async (scripts, reason) => {
    const { run } = await runnerIn(workspace({ scripts }), nodeTest);
    expect(await run([gross])).toMatchObject({ ranSandbox: true });
    const patched = await run([gross], { files: { [SOURCE]: RIGHT_SHOP } });
    expect(patched).toMatchObject({ ranSandbox: false, doubt: expect.stringContaining(reason) });
  });

  it("is not the sandbox's when an installed package imports it, and the run says so", async () => {
    const { run } = await runnerIn(workspace({ imported: 'plugin' }), nodeTest);
    expect(await run([gross])).toMatchObject({
      ranSandbox: false,
      doubt: expect.stringContaining('from the checkout'),
    });
  });
});
