import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { packageFile } from '../../src/system/package-files.js';
import { plainEnv, RIGHT_SHOP, SHOP, watched } from '../runners/javascript/watching.js';
import { writeFiles } from '../support/folders.js';

const CLI = join(process.env.FARLOC_TEST_DIST ?? packageFile('dist'), 'cli', 'index.js');
const TOOLS = ['jest@30.2.0', 'jest-junit@16.0.0', 'mocha@11.8.0', 'pnpm@10.34.10', 'typescript@5.9.3'];

/** The projects are made in here, so that one installation serves them all. */
const home = realpathSync(mkdtempSync(join(tmpdir(), 'farloc-tools-')));
const env = { ...plainEnv, CI: 'true', PATH: join(home, 'node_modules/.bin') + delimiter + plainEnv.PATH };

function run(cwd, command, status = 0) {
  const [program, ...args] = command.split(' ');
  const result = spawnSync(program, args, { cwd, env, encoding: 'utf8' });
  expect(result.status, `${command}\n${result.stdout}${result.stderr}`).toBe(status);
  return result.stdout;
}

const farloc = (root, command, rest, status) =>
  JSON.parse(run(root, `node ${CLI} ${command} --encoder none --format json ${rest}`, status));
const diagnose = (root, command) => farloc(root, 'run', `-- ${command}`, 1);
const locate = (root) => farloc(root, 'locate', '--rerun auto', 0);

/** A repository whose only commit holds `base`, with `changes` not yet committed. */
function project(base, changes = {}) {
  const root = mkdtempSync(join(home, 'project-'));
  writeFiles(root, { '.gitignore': 'node_modules\ndist\n*.xml\n', ...base });
  run(root, 'git init --quiet --initial-branch main');
  run(root, 'git add --all');
  run(root, 'git -c user.name=test -c user.email=test@example.com commit --quiet --message Base');
  writeFiles(root, changes);
  return root;
}

const manifest = (test, more = {}) => JSON.stringify({ name: 'shop', scripts: { test }, ...more });
const TESTS = `const assert = require('node:assert');
const { price } = require('../shop');
describe('shop', () => {
  it('is net', () => assert.equal(price(false), 1));
  it('is gross', () => assert.equal(price(true), Number(process.env.CENTS)));
});`;
/** The change also touches a function that only the passing test runs. */
const shop = (test, more, tests = TESTS) =>
  project(
    { 'package.json': manifest(test, more), 'shop.js': RIGHT_SHOP, 'test/shop.test.js': tests },
    { 'shop.js': SHOP.replace('return 1', 'return +1') },
  );

function expectProved(result, tool, path = 'shop.js') {
  expect(result).toMatchObject({ warnings: [], outcome: 'proved', stages: { rerun: tool } });
  expect(result.failures).toMatchObject([{ onBase: 'passes' }]);
  expect(result.suspects[0]).toMatchObject({ name: 'gross', path, proof: { by: 'undo', passes: [0] } });
  expect(result.suspects[0].proof.patch.match(/^[-+] .*/gm)).toEqual(['-  return 3;', '+  return 2;']);
}

function expectReproduced(root, { failures: [{ reproduce }] }, output) {
  const [program, ...args] = reproduce.args;
  const { stdout, stderr } = spawnSync(program, args, {
    cwd: join(root, reproduce.folder),
    env,
    encoding: 'utf8',
  });
  expect(stdout + stderr).toMatch(output);
}

beforeAll(() => {
  writeFiles(home, { 'package.json': '{}' });
  run(home, `npm install --prefer-offline --no-audit --no-fund --ignore-scripts ${TOOLS.join(' ')}`);
});
afterAll(() => rmSync(home, { recursive: true, force: true }));

describe('a repeat of the build', () => {
  const jest = {
    'package.json': manifest('jest', { devDependencies: { 'jest-cli': '30', vitest: '3' } }),
    'shop.js': RIGHT_SHOP,
    'test/shop.test.js': TESTS,
    'test/plain.test.js': "it('adds', () => {});",
  };
  const REPORTED = '--reporters=default --reporters=jest-junit';

  it('finds the suite that jest-junit left out', () => {
    const root = project(jest, { 'shop.js': `JSON.parse('{');\n${RIGHT_SHOP}` });
    run(root, `jest ${REPORTED}`, 1);
    expect(locate(root)).toMatchObject({
      outcome: 'build-failed',
      gap: null,
      failures: [{ location: { path: 'shop.js', line: 1 } }],
    });
  });

  it('does not turn a green subset red over a suite that never loaded', () => {
    const old = { 'test/old.test.js': "require('gone');\nit('rusts', () => {});" };
    const root = project({ ...jest, ...old }, { 'shop.js': SHOP });
    run(root, `jest plain ${REPORTED}`);
    expect(locate(root)).toMatchObject({ outcome: 'unsure', failures: [], gap: { isSuspicious: true } });
  });

  it('runs tsc, whatever runs the tests', () => {
    const root = project(
      {
        'package.json': manifest('tsc && mocha'),
        'tsconfig.json': '{ "compilerOptions": { "types": [], "lib": ["es5"] } }',
        'shop.ts': 'export const rate: number = 2;',
      },
      { 'shop.ts': "export const rate: number = 'two';" },
    );
    expect(locate(root)).toMatchObject({ outcome: 'build-failed', suspects: [{ name: 'rate' }] });
  });
});

describe('Jest', () => {
  it('proves a cause under a script that sets variables, and counts a test once that a reporter also tells of', () => {
    const root = shop(
      'NODE_OPTIONS=--experimental-vm-modules CENTS=2 jest --reporters=default --reporters=jest-junit',
    );
    const result = diagnose(root, 'npm test');
    expectProved(result, 'jest');
    expectReproduced(root, result, '1 failed, 1 skipped');
  });

  it("takes the script's variables after a build whose report names tests by a template, and leaves the report", () => {
    const names = { classNameTemplate: '{classname}', titleTemplate: '{title}', ancestorSeparator: ' › ' };
    const root = shop('CENTS=2 jest', { jest: { reporters: [['jest-junit', names]] } });
    run(root, 'npm test', 1);
    const report = readFileSync(join(root, 'junit.xml'), 'utf8');
    expectProved(locate(root), 'jest');
    expect(readFileSync(join(root, 'junit.xml'), 'utf8')).toBe(report);
  });

  it('tells of a suite that does not load and of a test that passed on a retry', async () => {
    const root = project({
      'package.json': '{}',
      'load.test.js': `require('./gone');`,
      'retry.test.js': `jest.retryTimes(1); let n = 0; it('settles', () => expect(n++).toBe(1));`,
    });
    expect((await watched(root, ['jest'], env)).results).toMatchObject({
      failures: [{ kind: 'build', file: 'load.test.js', message: expect.stringContaining('./gone') }],
      flaky: [{ name: 'settles' }],
    });
  });
});

describe('Mocha', () => {
  it('proves a cause with no reporter', () => {
    const root = shop('CENTS=2 mocha --bail');
    const result = diagnose(root, 'npm test');
    expectProved(result, 'mocha');
    expectReproduced(root, result, /0 passing.*\n.*1 failing/);
  });

  it('runs the tests of a report again', () => {
    const root = shop('CENTS=2 mocha --reporter xunit --reporter-option output=junit.xml');
    run(root, 'npm test', 1);
    expectProved(locate(root), 'mocha');
  });

  it('tells of a hook that fails under --parallel, and of a file that does not load', async () => {
    const hook = `describe('till', () => { beforeEach(() => { throw new Error('closed'); }); it('opens', () => {}); });`;
    const root = project({ 'test/hook.js': hook, 'load.js': `require('./gone');` });
    const failuresOf = async (...args) => (await watched(root, ['mocha', ...args], env)).results.failures;
    expect(await failuresOf('--parallel', '--jobs=2')).toMatchObject([
      { name: 'opens', file: 'test/hook.js' },
    ]);
    expect(await failuresOf('load.js')).toMatchObject([{ kind: 'build', file: 'load.js' }]);
  });
});

it('runs the tests of a node:test report again', () => {
  const script = 'CENTS=2 node --test --test-reporter junit --test-reporter-destination junit.xml';
  const root = shop(script, {}, `const { describe, it } = require('node:test');\n${TESTS}`);
  run(root, 'npm test', 1);
  expectProved(locate(root), 'node-test');
});

describe('Vitest, with no coverage provider, in a pnpm workspace whose package is imported through its dist/', () => {
  const SOURCE = 'packages/shop/src/index.ts';
  const typed = (text) =>
    text
      .replace('module.exports =', 'export')
      .replace('(taxed) {', '(taxed: boolean): number {')
      .replace(/^/, 'export interface Bill {\n  cents: number;\n}\n');
  let root;
  const build = (source) => {
    writeFiles(root, { [SOURCE]: typed(source) });
    run(root, 'pnpm --filter shop build');
  };
  beforeAll(() => {
    root = project({
      'package.json': JSON.stringify({ devDependencies: { vite: '6.4.1', vitest: '4.1.12' } }),
      'pnpm-workspace.yaml': 'packages: [packages/*]\nlockfile: false\n',
      'packages/shop/package.json': JSON.stringify({
        ...{ name: 'shop', type: 'module', exports: './dist/index.js' },
        scripts: { build: 'tsc src/index.ts --outDir dist --sourceMap --module esnext --noCheck --lib es5' },
      }),
      [SOURCE]: typed(RIGHT_SHOP),
      'packages/app/package.json': manifest('vitest run', {
        name: 'app',
        dependencies: { shop: 'workspace:*' },
      }),
      'packages/app/bill.ts': `import { price } from 'shop';\nexport function bill(taxed: boolean) {\n  return 10 * price(taxed);\n}\n`,
      'packages/app/bill.test.ts': `import { expect, it } from 'vitest';
import { bill } from './bill';
it('is net', () => expect(bill(false)).toBe(10));
it('is gross', () => expect(bill(true)).toBe(20));`,
    });
    run(root, 'pnpm install --prefer-offline --ignore-scripts');
    build(SHOP);
  });

  it('proves a cause in the source of that package, and leaves its output alone', () => {
    const result = diagnose(root, 'pnpm -r test');
    expectProved(result, 'vitest', SOURCE);
    expect(readFileSync(join(root, 'packages/shop/dist/index.js'), 'utf8')).toContain('return 3');
    expectReproduced(root, result, /1 failed.*1 skipped/);
  });

  it('neither proves, excuses nor calls flaky what only a stale dist/ fails', () => {
    writeFiles(root, { [SOURCE]: typed(RIGHT_SHOP.replace('return 1', 'return +1')) });
    const result = diagnose(root, 'pnpm -r test');
    expect(result).toMatchObject({ flaky: [], failures: [{ onBase: null }] });
    expect(result.suspects.filter(({ proof }) => proof)).toEqual([]);
    expect(result.warnings.join()).toContain('packages/shop/dist/index.js, which is older than its source');
  });

  it('tells of a suite that does not load, a hook that fails and an unhandled rejection', async () => {
    const head = `import { beforeAll, describe, it } from 'vitest';\n`;
    writeFiles(root, {
      'odd/hook.test.js': `${head}describe('till', () => { beforeAll(() => { throw new Error('closed'); }); it('opens', () => {}); });`,
      'odd/late.test.js': `${head}it('leaves', async () => { Promise.reject(new Error('late')); await new Promise(setImmediate); });`,
      'odd/load.test.js': `import './gone.js';`,
    });
    const { results } = await watched(root, ['npx', 'vitest', 'run', 'odd/'], env);
    expect(results.failures.map(({ id, kind }) => `${kind} ${id}`).sort()).toEqual([
      'build odd/load.test.js#odd/load.test.js',
      'test odd/hook.test.js#till > opens',
      'test odd/late.test.js#Unhandled error',
    ]);
  });
});
