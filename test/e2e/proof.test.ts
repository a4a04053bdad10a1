import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { packageFile } from '../../src/system/package-files.js';
import { checksums, isRunning } from '../proof/harness.js';
import { startFakeLlm } from '../support/fake-llm.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { repositoryWith } from '../support/git.js';
import { edited, HARMLESS, PRICES, pullRequest, SHOP, SLIP, testOf, TESTS } from './proof-shop.js';

const CLI = join(process.env.FARLOC_TEST_DIST ?? packageFile('dist'), 'cli', 'index.js');

function start(cwd, flags = [], env = {}) {
  const args = [
    CLI,
    'run',
    '--encoder',
    'none',
    '--format',
    'json',
    ...flags,
    '--',
    'node',
    '--test',
    'test/prices.test.js',
  ];
  const farloc = spawn(process.execPath, args, {
    cwd,
    env: { ...process.env, GITHUB_EVENT_NAME: '', ...env },
  });
  onTestFinished(() => void farloc.kill());
  return farloc;
}

async function diagnose(cwd, flags, env) {
  const before = checksums(cwd);
  const farloc = start(cwd, flags, env);
  const [stdout, stderr] = await Promise.all([text(farloc.stdout), text(farloc.stderr)]);
  expect(checksums(cwd)).toEqual(before);
  const result = JSON.parse(stdout);
  return { ...result, stderr, proved: result.suspects.filter(({ proof }) => proof) };
}

const changedLines = ({ proof }) => proof.patch.split('\n').filter((line) => /^[+-](?![+-])/.test(line));

function expectGreenWith(cwd, ...suspects) {
  for (const { proof } of suspects)
    execFileSync('git', ['apply'], { cwd, input: proof.patch, stdio: 'pipe' });
  expect(spawnSync('node', ['--test', 'test/prices.test.js'], { cwd }).status).toBe(0);
}

describe('a proof', () => {
  it('finds the one guilty line of a hunk, in uncommitted and untracked work', async () => {
    const { root } = pullRequest();
    const prices = edited(
      PRICES,
      HARMLESS,
      SLIP,
      ['0.1;', '1 / 10;'],
      ['rates.tax', "rates[require('./key.js')]"],
    );
    writeFiles(root, { 'prices.js': prices, 'key.js': "module.exports = 'tax';\n" });
    const { outcome, failures, proved, stages } = await diagnose(root);
    expect([outcome, failures[0].onBase, failures[0].reproduce.args[0]]).toEqual([
      'proved',
      'passes',
      'node',
    ]);
    expect(proved).toMatchObject([
      { rank: 1, name: 'discount', line: 12, proof: { by: 'undo', passes: [0], breaks: [] } },
    ]);
    expect(changedLines(proved[0])).toHaveLength(2);
    expect(stages.experiments).toBeLessThanOrEqual(8);
    expectGreenWith(root, ...proved);
  });

  it('is given for each of two bugs, one of them in a resource', async () => {
    const rates = edited(SHOP['rates.json'], ['0.25', '0.52'], ['EUR', 'SEK']);
    const { root } = pullRequest({ 'prices.js': edited(PRICES, HARMLESS, SLIP), 'rates.json': rates });
    const { proved } = await diagnose(root);
    expect(
      proved.map((suspect) => [suspect.kind, suspect.path, changedLines(suspect).length]).sort(),
    ).toEqual([
      ['method', 'prices.js', 2],
      ['resource', 'rates.json', 2],
    ]);
    expectGreenWith(root, ...proved);
  });

  it('sees through new line ends, and fits a file without a final one', async () => {
    const { root } = pullRequest({ 'prices.js': edited(PRICES, SLIP).trimEnd().replaceAll('\n', '\r\n') });
    const { proved } = await diagnose(root);
    expect(changedLines(proved[0])).toEqual([
      expect.stringMatching(/> limit.*\r$/),
      expect.stringMatching(/>= limit.*\r$/),
    ]);
    expectGreenWith(root, ...proved);
  });

  it('needs no history: a merge commit at depth one, in a subfolder', async () => {
    const inShop = (files) =>
      Object.fromEntries(Object.entries(files).map(([path, content]) => [`shop/${path}`, content]));
    const { root, git, commit } = repositoryWith(inShop(SHOP));
    git('switch', '--quiet', '--create', 'feature');
    commit(inShop({ 'prices.js': edited(PRICES, SLIP) }));
    const diff = join(folderWith({ 'pull.diff': git('diff', 'main') }), 'pull.diff');
    git('switch', '--quiet', 'main');
    commit(inShop({ 'prices.js': `// Prices are in cents.\n\n${PRICES}` }));
    git('merge', '--quiet', '--no-ff', '--no-edit', 'feature');
    const shop = join(folderWith(), 'clone', 'shop');
    git('clone', '--quiet', '--depth=1', `file://${root}`, join(shop, '..'));
    const { failures, proved } = await diagnose(shop, ['--diff', diff]);
    expect([failures[0].onBase, proved[0].line]).toEqual(['passes', 14]);
    expectGreenWith(shop, ...proved);
  });

  it('blames a test whose expectation was changed', async () => {
    const { root } = pullRequest({
      'prices.js': edited(PRICES, HARMLESS),
      'test/prices.test.js': edited(TESTS, ['25)', '52)']),
    });
    const { proved } = await diagnose(root);
    expect([proved[0].kind, changedLines(proved[0]).length]).toEqual(['test', 2]);
    expectGreenWith(root, ...proved);
  });

  it('is not given for a test that passes by chance', async () => {
    const tosses = join(folderWith({ tosses: 'FFPPPPFPFPPFPFFPPFPPFPPFPPFP' }), 'tosses');
    const toss = `const fs = require('node:fs');
  const random = fs.readFileSync('${tosses}', 'utf8');
  fs.writeFileSync('${tosses}', random.slice(1));
  equal(prices.subtotal([]) + random[0], '0P')`;
    const { root } = pullRequest(
      { 'prices.js': edited(PRICES, HARMLESS) },
      { 'test/prices.test.js': TESTS + testOf('tosses', toss) },
    );
    const { outcome, proved, warnings } = await diagnose(root);
    expect([outcome, proved]).toEqual(['unsure', []]);
    expect(warnings).toEqual([expect.stringContaining('different results on the same code')]);
  });

  it('is given for a test that fails only after another', async () => {
    const tests = edited(TESTS, [
      "\ntest('taxes",
      `${testOf('gives nothing for nothing', 'equal(prices.tax(0), 0)')}$&`,
    ]);
    const slip = ['  return amount * rates.tax', '  if (amount === 0) rates.tax = 0;\n$&'];
    const { root } = pullRequest(
      { 'prices.js': edited(PRICES, HARMLESS, slip) },
      { 'test/prices.test.js': tests },
    );
    const { flaky, proved } = await diagnose(root);
    expect([flaky, changedLines(proved[0])]).toEqual([[], ['-  if (amount === 0) rates.tax = 0;']]);
  });
});

describe('the base', () => {
  const red = { 'prices.js': edited(PRICES, SLIP) };

  it('excuses a harmless edit when it is red, and the old fault is ranked', async () => {
    const { root } = pullRequest({ 'prices.js': edited(PRICES, SLIP, HARMLESS) }, red);
    const { outcome, failures, suspects, stages } = await diagnose(root);
    expect([outcome, failures[0].onBase, suspects[0].name, stages.experiments]).toEqual([
      'already-failing',
      'fails',
      'discount',
      1,
    ]);
  });

  it('does not excuse a change that makes a red test fail in another way', async () => {
    const { root } = pullRequest(
      { 'prices.js': edited(PRICES, SLIP, [': 0;', ': amount < 99 ? 0 : 7;']) },
      red,
    );
    expect((await diagnose(root)).failures).toMatchObject([{ onBase: null }]);
  });

  it('does not excuse the bump of a dependency that stays installed', async () => {
    const prices = edited(PRICES, ['amount * rates.tax', "require('round')(amount * rates.tax)"]);
    const { root } = pullRequest(
      {
        'package.json': edited(SHOP['package.json'], ['1.0.0', '2.0.0']),
        'prices.js': edited(prices, ['(amount * rates.tax)', '(rates.tax * amount)']),
      },
      { 'prices.js': prices },
    );
    writeFiles(root, {
      'node_modules/round/index.js': 'module.exports = (amount) => Math.round(amount / 10) * 10;\n',
    });
    const { failures, suspects, proved } = await diagnose(root);
    expect([failures[0].onBase, proved, suspects[0].kind, suspects[0].name]).toEqual([
      null,
      [],
      'dependency',
      'round',
    ]);
  });
});

describe('new code with a new test', () => {
  const feature = {
    'prices.js': edited(PRICES, [
      'module.exports = {',
      'function tip(amount) {\n  return amount / 5;\n}\n\n$& tip,',
    ]),
    'test/prices.test.js': TESTS + testOf('tips', 'equal(prices.tip(100), 10)'),
  };

  it('is absent from the base, and taking it away is no proof', async () => {
    const { failures, suspects, proved } = await diagnose(pullRequest(feature).root);
    expect([failures[0].onBase, suspects[0].name, proved]).toEqual(['absent', 'tip', []]);
  });

  it('is not excused by undoing the data that was added for it', async () => {
    const tests =
      TESTS +
      testOf(
        'knows its cases',
        "for (const [amount, tax] of require('./cases.json')) equal(prices.tax(amount), tax)",
      );
    const { root } = pullRequest(
      {
        'prices.js': edited(PRICES, ['  return amount * rates', '  if (amount > 1000) return 0;\n$&']),
        'test/cases.json': '[\n  [4, 0],\n  [100, 25]\n]\n',
      },
      { 'test/prices.test.js': tests, 'test/cases.json': '[\n  [100, 25]\n]\n' },
    );
    const { failures, proved } = await diagnose(root);
    expect([failures[0].onBase, proved]).toEqual(['passes', []]);
  });

  it("gets the LLM's second patch, after it is told how the first failed", async () => {
    const { root } = pullRequest(feature);
    const answer = ['amount / 4', 'amount / 10'].map((value) => ({
      edits: [{ id: 1, from: 20, to: 20, lines: [`  return ${value};`] }],
    }));
    const llm = await startFakeLlm({ answer });
    const flags = [
      '--suggest-fix',
      'true',
      '--llm-base-url',
      llm.url,
      '--llm-model',
      'any',
      '--describe',
      'false',
      '--rerank',
      'false',
    ];
    const { outcome, proved } = await diagnose(root, flags);
    expect(llm.requests[1].prompt).toMatch(/It did not work.*25 !== 10/s);
    expect([outcome, proved[0].name, proved[0].proof.by]).toEqual(['proved', 'tip', 'fix']);
    expectGreenWith(root, ...proved);
  });
});

it('loses nothing when farloc is killed in mid-experiment', async () => {
  const temporary = folderWith();
  const pidFile = join(temporary, 'pid');
  // Only the base hangs, so the process id is written while files are patched.
  const hang = `require('node:fs').writeFileSync('${pidFile}', process.pid + '\\n');\nfor (const end = Date.now() + 60_000; Date.now() < end; );\n`;
  const { root } = pullRequest({ 'prices.js': edited(PRICES, SLIP) }, { 'prices.js': hang + PRICES });
  writeFileSync(join(root, 'notes.txt'), 'not committed');
  const before = checksums(root);
  const farloc = start(root, [], { TMPDIR: temporary });
  await vi.waitFor(() => expect(existsSync(pidFile) && readFileSync(pidFile, 'utf8')).toMatch(/\n/), 120_000);
  farloc.kill('SIGKILL');
  await once(farloc, 'exit');
  const pid = Number(readFileSync(pidFile, 'utf8'));
  if (isRunning(pid)) process.kill(pid, 'SIGKILL');
  expect(checksums(root)).toEqual(before);
});
