import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { renderTerminal } from '../../src/render/terminal.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { diagnose, fromReports, recording, redBuild } from './recorded.js';

const without = (pattern) => (text, path) => (pattern.test(path) ? undefined : text);
const textOf = (result) => renderTerminal(result, { minConfidence: 0.5 }, false);
const TILL = { path: 'shop/src/main/java/mill/Till.java', line: 5 };

function withFiles(name, files, edit = undefined) {
  const { root, diff } = redBuild(name, edit);
  writeFiles(root, files);
  return diagnose(root, { diff });
}

describe('with green reports, no log and no status', () => {
  it.each([
    ['reactor.later', 'shop/src/main/ and left no classes', null, 'Grain.toll'],
    ['reactor.testcompile', 'shop/src/test/ and left no classes', null, 'Till.total'],
    ['modules.later', 'method fee(int)', TILL, 'Grain.toll'],
    ['modules.later-8', 'method fee(int)', TILL, 'Grain.toll'],
    ['modules.exit', 'ended before its tests did', null, 'Grain.sacks'],
    ['modules.exit-8', 'ended before it wrote its results', null, 'Grain.sacks'],
    ['modules.timeout', 'as by a timeout', null, 'Grain.flour'],
  ])('what %s left behind shows it broken', async (name, message, location, culprit) => {
    const result = await fromReports(name);
    expect(result).toMatchObject({
      outcome: 'build-failed',
      gap: null,
      failures: [{ message: expect.stringContaining(message), location }],
    });
    expect(result.suspects[0].name).toBe(culprit);
  });

  it('a fork timed out although its class went on to pass', async () => {
    const { root } = redBuild('reactor.timeout');
    for (const report of Object.keys(recording('reactor.timeout')).filter((path) => path.includes('TEST-')))
      utimesSync(join(root, report), new Date(), new Date(Date.now() + 5000));
    expect((await diagnose(root)).failures).toMatchObject([{ message: 'The test JVM ran out of time.' }]);
  });

  it.each([
    ['reactor.exit', 'FlourTest.java. The test JVM may have ended early'],
    ['reactor.laterdep', 'Nothing in shop/ was compiled'],
    ['mixed.later', 'Nothing in shop/ was compiled'],
    ['gradle.exit', 'RatesTest.countsSteps() started and did not finish'],
    ['jest.moved', 'takes away src/rates.js'],
    ['loom.moved', 'takes away src/yarn.ts'],
    ['loom.type', 'cloth.test.ts. The change to src/yarn.ts may keep a suite from loading'],
    ['vitest.killed', 'counter.test.ts. A worker may have died'],
    ['bell.interrupt', 'unfinished: junit.xml'],
  ])('%s may have broken', async (name, reason) => {
    const result = await fromReports(name);
    expect(result).toMatchObject({ outcome: 'unsure', failures: [], commandFailed: false });
    expect(textOf(result)).toMatch(/^No test failed, but the build may have broken\n/);
    expect(textOf(result)).toContain(reason);
  });

  it.each([
    ['empty', ''],
    [
      'cut off',
      '<testsuite name="mill.RyeTest" tests="2"><testcase name="counts" classname="mill.RyeTest"/>',
    ],
  ])('a report that is %s casts doubt', async (_, text) => {
    const result = await withFiles('reactor.pl', {
      'core/target/surefire-reports/TEST-mill.RyeTest.xml': text,
    });
    expect(result).toMatchObject({ outcome: 'unsure', gap: { reason: expect.stringContaining('RyeTest') } });
  });

  it('a missing Jest suite casts doubt when the change is not known', async () => {
    expect((await diagnose(redBuild('loom.type').root)).outcome).toBe('unsure');
  });

  it.each(['reactor.subset', 'reactor.skipped', 'reactor.pl', 'modules.subset', 'loom.subset', 'loom.shard'])(
    '%s passed, and says what it left out',
    async (name) => {
      const result = await fromReports(name);
      expect(result).toMatchObject({ outcome: 'passed', warnings: [] });
      expect(textOf(result)).toMatch(
        /^The (\d )?reported tests? pass.*\n\nThere are no results for \d test file/,
      );
    },
  );

  it.each(['modules.disabled', 'maven.green', 'loom.threshold'])('%s leaves nothing out', async (name) => {
    expect(await fromReports(name)).toMatchObject({ outcome: 'passed', gap: null });
  });

  it.each([
    ['loom.type', 'npx jest --shard=${{ matrix.shard }}/2'],
    ['reactor.laterdep', 'mvn test -pl core'],
  ])('a workflow that runs a part explains the gap of %s', async (name, command) => {
    const result = await withFiles(name, { '.github/workflows/ci.yml': `      - run: ${command}\n` });
    expect(result).toMatchObject({ outcome: 'passed', gap: { isSuspicious: false } });
  });

  it('a filter in the pom explains a missing class, unless the change can end the JVM', async () => {
    const excludes = '<configuration><excludes><exclude>Flour*</exclude></excludes></configuration>';
    const files = { 'pom.xml': recording('reactor')['pom.xml'].replace('3.5.4</version>', `$&${excludes}`) };
    const harmless = (text, path) =>
      path === 'change.diff' ? text.replace('System.exit', 'Math.abs') : text;
    expect((await withFiles('reactor.exit', files, harmless)).outcome).toBe('passed');
    expect((await withFiles('reactor.exit', files)).outcome).toBe('unsure');
  });

  it('a class that the build does not compile is not missed', async () => {
    expect((await fromReports('reactor.exit', without(/FlourTest\.class$/))).outcome).toBe('passed');
  });

  it('a file that another suite loads casts doubt only if its declarations changed', async () => {
    const files = { 'src/plain.test.ts': "import './yarn';\nit('weaves', () => {});" };
    expect((await withFiles('loom.type', files)).outcome).toBe('unsure');
    const inBody = (text, path) => (path === 'change.diff' ? recording('loom.shard')[path] : text);
    expect((await withFiles('loom.type', files, inBody)).outcome).toBe('passed');
  });

  it('a change casts doubt on a missing suite whose imports cannot be followed', async () => {
    const test = recording('loom')['src/cloth.test.ts'].replace('./cloth', 'loom');
    expect((await withFiles('loom.type', { 'src/cloth.test.ts': test })).outcome).toBe('unsure');
  });

  it('reports that were downloaded say nothing of what was compiled', async () => {
    expect((await fromReports('reactor.laterdep', without(/\.(class|lst)$/))).outcome).toBe('passed');
  });

  it('sources that give no class are not taken for an error', async () => {
    const result = await withFiles('reactor.testcompile', {
      'shop/src/test/java/mill/TillTest.java': 'package mill;\n/*\nclass TillTest {}\n*/\n',
    });
    expect(result.outcome).toBe('passed');
  });
});

it('believes a log or a command that succeeded over any gap', async () => {
  const { root, diff } = redBuild('reactor.exit');
  writeFiles(root, { 'out.log': recording('maven.green')['build.log'] });
  const passed = { outcome: 'passed', gap: null };
  expect(await diagnose(root, { diff, 'build-log': 'out.log' })).toMatchObject(passed);
  const build = { failed: false, logFile: join(root, 'out.log') };
  expect(await diagnose(root, { diff }, { build })).toMatchObject(passed);
});

it('never takes a report that is cut off, wherever that is, for a pass', async () => {
  const whole = Object.entries(recording('maven.green'))
    .find(([path]) => path.includes('TEST-'))[1]
    .trim();
  const outcomeWith = async (text) =>
    (await diagnose(folderWith({ 'TEST-a.xml': whole, 'TEST-b.xml': text }))).outcome;
  expect(await outcomeWith(whole)).toBe('passed');
  const property = fc.asyncProperty(fc.nat(whole.length - 1), async (length) => {
    expect(await outcomeWith(whole.slice(0, length))).toBe('unsure');
  });
  await fc.assert(property, { numRuns: 40 });
});
