import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { nodeTest } from '../../../src/runners/node-test/node-test.js';
import { folderWith } from '../../support/folders.js';
import { runnerIn } from '../harness.js';
import { linesIn, plainEnv, resultsById, RIGHT_SHOP, SHOP, watched } from './watching.js';

const HEAD = `const { before, describe, it, test } = require('node:test');
const assert = require('node:assert');
const { price } = require('./shop');
`;
const project = {
  'package.json': '{ "name": "shop", "scripts": { "test": "CENTS=2 node --test" } }',
  'shop.js': SHOP,
  'shop.test.js': `${HEAD}
describe('shop', () => {
  it('is net', () => assert.equal(price(false), 1));
  it('is gross (a|b)', () => assert.equal(price(true), Number(process.env.CENTS)));
  it.skip('is free', () => assert.fail());
});
test('till', async (t) => {
  await t.test('is net', () => assert.equal(price(true), 2));
});`,
};
const ref = (name, className = 'shop.test.js') => ({ className, name, report: '(node-test)' });
const [net, gross, till] = ['shop > is net', 'shop > is gross (a|b)', 'till > is net'].map((name) =>
  ref(name),
);
const withoutTimes = (text) => text.replace(/duration_ms:? [\d.]+|\([\d.]+ms\)/g, '');

describe.each([...new Set([process.execPath, process.env.FARLOC_TEST_NODE24 ?? process.execPath])])(
  '%s',
  (node) => {
    const env = { ...plainEnv, PATH: `${dirname(node)}:${plainEnv.PATH}` };

    it('tells its results under npm test, prints what it prints without farloc, and runs again as it was started', async () => {
      const root = folderWith(project);
      const { results, invocations, status, stdout } = await watched(root, ['npm', 'test'], env);
      const alone = spawnSync('npm', ['test'], { cwd: root, env, encoding: 'utf8' });
      expect([status, withoutTimes(stdout)]).toEqual([alone.status, withoutTimes(alone.stdout)]);
      expect(results).toMatchObject({ testCount: 3, passed: new Set(['shop.test.js#shop > is net']) });
      expect(results.failures).toMatchObject([{ ...gross, type: 'AssertionError', message: '3 == 2' }, till]);

      const { run } = await runnerIn(root, nodeTest, { invocations });
      const measured = await run([net, gross, till], { measure: true });
      expect(measured).toMatchObject({
        ranSandbox: true,
        tests: [{}, { message: expect.stringContaining('3 == 2') }, {}],
      });
      expect(linesIn(measured, 'shop.js')).toEqual({
        'shop.test.js#shop > is net': [1, 2, 7, 8, 11, 13],
        'shop.test.js#shop > is gross (a|b)': [4, 5, 7, 8, 9, 13],
        'shop.test.js#till > is net': [4, 5, 7, 8, 9, 13],
      });
      const fixed = await run([gross], { files: { 'shop.js': RIGHT_SHOP } });
      expect(fixed.tests[0]).toEqual({ id: 'shop.test.js#shop > is gross (a|b)', result: 'passed' });
    });

    it('reports a file that does not load, a hook that fails and a rejection after a test', async () => {
      const root = folderWith({
        'shop.js': SHOP,
        'load.test.mjs': `import { gone } from './shop.js'; gone();`,
        'hook.test.js': `${HEAD} describe('till', () => { before(() => { throw new RangeError('closed'); }); it('opens', () => {}); });`,
        'late.test.js': `${HEAD} test('leaves', () => { setTimeout(() => Promise.reject(new Error('late')), 1); });`,
      });
      const { results, invocations } = await watched(root, [node, '--test'], env);
      const failures = results.failures.toSorted((a, b) => a.id.localeCompare(b.id));
      expect(failures).toMatchObject([
        { name: 'till > opens', kind: 'test', type: 'RangeError', message: 'closed' },
        { name: 'Unhandled error', file: 'late.test.js', message: 'late' },
        { name: 'load.test.mjs', kind: 'build', message: expect.stringContaining("'gone'") },
      ]);
      const again = resultsById(await (await runnerIn(root, nodeTest, { invocations })).run(failures));
      expect(failures.map(({ id }) => again[id])).toEqual(['failed', 'failed', 'failed']);
    });
  },
);

describe('a re-run', () => {
  it("takes the script's variables when only a report tells of the tests, and gives a command for one test", async () => {
    const root = folderWith({ ...project, 'shop.js': RIGHT_SHOP });
    const { run, select, tree, log } = await runnerIn(root, nodeTest);
    const test = { className: 'test', name: 'is gross (a|b)', file: join(root, 'shop.test.js') };
    expect((await run([test])).tests[0]).toEqual({ id: 'test#is gross (a|b)', result: 'passed' });
    expect(JSON.stringify(log)).toContain('as the script \\"test\\" does');
    const [program, ...args] = nodeTest.reproduce(select(test), tree);
    expect(spawnSync(program, args, { cwd: root, env: plainEnv, encoding: 'utf8' }).stdout).toMatch(
      /pass 1\n.*fail 0/,
    );
  });

  it('gives no outcome to the tests of a file that does not load or exist, and runs the others', async () => {
    const { run } = await runnerIn(
      folderWith({ ...project, 'new.test.js': `${HEAD} test('new', () => {});` }),
      nodeTest,
    );
    const added = ref('new', 'new.test.js');
    for (const text of ['require("./gone")', null]) {
      const results = resultsById(await run([added, net], { files: { 'new.test.js': text } }));
      expect([results['new.test.js#new'], results['shop.test.js#shop > is net']]).toEqual([
        undefined,
        'passed',
      ]);
    }
    expect(await run([net], { files: { 'shop.js': 'function (' } })).toMatchObject({ status: 'build-error' });
    expect(await run([net], { files: { 'shop.js': 'process.exit(7)' } })).toMatchObject({
      status: 'crashed',
    });
  });

  it('runs a test after its neighbours only when asked for the whole', async () => {
    const text = `${HEAD} let n = 0; test('first', () => { n++; }); test('second', () => assert.equal(n, 0));`;
    const { run } = await runnerIn(folderWith({ ...project, 'shop.test.js': text }), nodeTest);
    expect((await run([ref('second')])).tests[0].result).toBe('passed');
    expect((await run([ref('second')], { whole: true })).tests[0].result).toBe('failed');
  });

  it('credits a test with what the programs that it starts run', async () => {
    const start = (flag) =>
      `test('${flag}', () => { require('node:child_process').execSync('node cli.js ${flag}'); });`;
    const files = {
      'cli.js': `require('./shop').price(process.argv[2] === 'taxed');`,
      'shop.test.js': HEAD + start('taxed') + start('plain'),
    };
    const { run } = await runnerIn(folderWith({ ...project, ...files }), nodeTest);
    const lines = linesIn(await run([ref('taxed'), ref('plain')], { measure: true }), 'shop.js');
    expect(Object.values(lines).map((ran) => ran.includes(5))).toEqual([true, false]);
  });
});

describe('watching', () => {
  it.each([
    ['a script', ['npm', 'test']],
    ['the command', ['sh', '-c', 'NODE_OPTIONS=--no-warnings node --test']],
  ])('outlasts %s that replaces NODE_OPTIONS', async (_, command) => {
    const manifest = '{ "scripts": { "test": "NODE_OPTIONS=--no-warnings node --test" } }';
    const { results, invocations } = await watched(
      folderWith({ ...project, 'package.json': manifest }),
      command,
    );
    expect(results.testCount).toBe(3);
    expect(invocations[0].env.NODE_OPTIONS).toBe('--no-warnings');
  });

  it('leaves a program that is no test tool as it is', async () => {
    const root = folderWith({ 'a.js': 'require("./b")', 'b.js': 'throw new Error("own")' });
    const { results, stderr } = await watched(root, ['node', 'a.js']);
    expect(results).toBeUndefined();
    expect(stderr).toBe(spawnSync('node', ['a.js'], { cwd: root, encoding: 'utf8' }).stderr);
  });

  it('does not count the tests that a test runs', async () => {
    const root = folderWith({
      'shop.js': SHOP,
      'inner.js': `${HEAD} test('meant to fail', () => assert.fail());`,
      'outer.test.js': `${HEAD} test('outer', () => { require('node:child_process').spawnSync('node', ['inner.js']); });`,
    });
    expect((await watched(root, ['node', '--test'])).results).toMatchObject({ testCount: 1, failures: [] });
  });
});
