import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { git } from '../../src/system/git.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { failing, suite, testResultsIn, testResultsOf } from './samples.js';

const REPORT = suite(failing('total'));

describe('without globs', () => {
  it.each([
    'target/surefire-reports/TEST-a.xml',
    'services/pay/target/failsafe-reports/TEST-a.xml',
    'app/build/test-results/testDebugUnitTest/TEST-a.xml',
    'build/reports/TESTS-TestSuites.xml',
    'junit.xml',
    '.artifacts/linux/any-name.xml',
  ])('finds %s', async (path) => {
    expect((await testResultsOf({ [path]: REPORT })).reports).toEqual([path]);
  });

  it.each([
    'node_modules/x/junit.xml',
    '.git/junit.xml',
    'src/test/resources/TEST-a.xml',
    'test/fixtures/junit.xml',
    'target/test-classes/TEST-a.xml',
  ])('passes over %s', async (path) => {
    expect((await testResultsOf({ [path]: REPORT })).reports).toEqual([]);
  });

  it('says nothing of XML files that are not reports', async () => {
    const { reports, log } = await testResultsOf({
      'target/failsafe-reports/TEST-a.xml': REPORT,
      'target/failsafe-reports/failsafe-summary.xml': '<failsafe-summary/>',
      'checkstyle.xml': '<module/>',
      'junit-runner.xml': '<project/>',
    });
    expect([reports.length, log.warnings]).toEqual([1, []]);
  });

  it('reads a committed report only until the build writes one, even a git-ignored one', async () => {
    const root = folderWith({ 'docs/junit.xml': REPORT, '.gitignore': 'target/' });
    await git(root, ['init']);
    await git(root, ['add', '.']);
    expect((await testResultsIn(root)).reports).toEqual(['docs/junit.xml']);
    writeFiles(root, { 'target/TEST-a.xml': REPORT });
    expect((await testResultsIn(root)).reports).toEqual(['target/TEST-a.xml']);
  });
});

describe('with globs', () => {
  const files = { 'out/a/one.xml': REPORT, 'out/b/two.xml': REPORT, 'junit.xml': REPORT };

  it.each([
    [['out/**/*.xml'], ['out/a/one.xml', 'out/b/two.xml']],
    [['.\\out\\a\\*.xml'], ['out/a/one.xml']],
    [['out/b/'], ['out/b/two.xml']],
    [['out/{a,c}/*.xml'], ['out/a/one.xml']],
    [
      ['**/*.xml', '!out/a'],
      ['junit.xml', 'out/b/two.xml'],
    ],
    [['junit.xml', '*.xml'], ['junit.xml']],
  ])('matches %j', async (globs, expected) => {
    expect((await testResultsOf(files, globs)).reports).toEqual(expected);
  });

  it('takes an absolute glob inside the workspace', async () => {
    const root = folderWith(files);
    expect((await testResultsIn(root, [join(root, '*.xml')])).reports).toEqual(['junit.xml']);
  });

  it('says so when a glob gives the other kind of report', async () => {
    const { log } = await testResultsOf({ 'c.xml': '<coverage/>' }, ['c.xml']);
    expect(log.warnings[0]).toBe('test-reports matches c.xml, which belongs under coverage-reports.');
  });
});

describe('the edge of the workspace', () => {
  function workspaceBesideReport() {
    const parent = folderWith({ 'outside/junit.xml': REPORT, 'inside/README': '' });
    return { root: join(parent, 'inside'), outside: join(parent, 'outside') };
  }

  it('does not follow a link to a file outside', async () => {
    const { root, outside } = workspaceBesideReport();
    symlinkSync(join(outside, 'junit.xml'), join(root, 'junit.xml'));
    const { reports, log } = await testResultsIn(root);
    expect(reports).toEqual([]);
    expect(log.warnings[0]).toMatch(/junit\.xml.*leads out of the workspace/);
  });

  it.each([
    [undefined],
    [['linked/*.xml']],
    [['linked/junit.xml']],
    [['linked']],
    [['../outside/*.xml']],
    [['{..,x}/outside/*.xml']],
  ])('reads nothing from a folder outside, given %j', async (globs) => {
    const { root, outside } = workspaceBesideReport();
    symlinkSync(outside, join(root, 'linked'));
    expect((await testResultsIn(root, globs)).reports).toEqual([]);
  });

  it('reads a report once when a link inside leads to it', async () => {
    const root = folderWith({ 'a.xml': REPORT });
    symlinkSync(join(root, 'a.xml'), join(root, 'b.xml'));
    expect((await testResultsIn(root)).reports).toEqual(['a.xml']);
  });
});
