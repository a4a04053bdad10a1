import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readTestResults } from '../../src/reports/test-results.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { folderWith } from '../support/folders.js';
import { recordingLog } from '../support/log.js';
import { failing, passing, suite, testResultsOf } from './samples.js';

const resultsOf = (...cases) => testResultsOf({ 'junit.xml': suite(...cases) });
const names = (tests) => tests.map(({ name }) => name);
const frame = (method) => `boom\n\tat shop.CartTest.${method}(CartTest.java:7)`;

describe('one build', () => {
  it('counts a failure once that TestNG wrote both with and without its own frames', async () => {
    const results = await testResultsOf({
      'target/surefire-reports/TEST-a.xml': suite(
        failing('total', `${frame('total')}\n\tat org.testng.TestNG.run(TestNG.java:1)`),
      ),
      'target/surefire-reports/Surefire suite/Surefire test.xml': suite(failing('total', frame('total'))),
    });
    expect(names(results.failures)).toEqual(['total']);
  });

  it('keeps only the type from an attribute that runs on into the trace', async () => {
    const results = await resultsOf(
      failing('total').replace('AssertionError', 'a.ParseError: bad&#10;&#9;at a.B.c(B.java:1)'),
    );
    expect(results.failures[0].type).toBe('a.ParseError');
  });
  it("drops a Go test that only echoes its subtest's failure", async () => {
    const echo = (name) => failing(name, `=== RUN   ${name}\n--- FAIL: ${name} (0.00s)\n`);
    const results = await resultsOf(
      failing('TestFare/child'),
      echo('TestFare'),
      failing('TestCap/day'),
      failing('TestCap'),
      echo('TestAlone'),
    );
    expect(names(results.failures)).toEqual(['TestFare/child', 'TestCap/day', 'TestCap', 'TestAlone']);
  });
  it('gives failures, passes and a count that leaves out skipped tests', async () => {
    const results = await resultsOf(failing('total'), passing('empty'), passing('later', '<skipped/>'));
    expect(results.failures).toEqual([
      {
        id: 'shop.CartTest#total',
        kind: 'test',
        name: 'total',
        className: 'shop.CartTest',
        message: 'wrong total',
        type: 'AssertionError',
        trace: 'boom',
        file: undefined,
        report: 'junit.xml',
        legs: [],
      },
    ]);
    expect([...results.passed]).toEqual(['shop.CartTest#empty']);
    expect(results.testCount).toBe(2);
  });

  it('counts a suite that failed outside its tests as a failure', async () => {
    const { failures } = await resultsOf(
      '<testsuite name="shop.DbTest"><error message="no driver">trace</error></testsuite>',
    );
    expect(failures).toMatchObject([{ name: '', className: 'shop.DbTest', message: 'no driver' }]);
  });

  it('keeps apart tests of the same name in two modules', async () => {
    const { failures } = await testResultsOf({
      'a/pom.xml': '',
      'b/pom.xml': '',
      'a/target/surefire-reports/TEST-x.xml': suite(failing('total')),
      'b/target/surefire-reports/TEST-x.xml': suite(failing('total')),
    });
    expect(failures.map(({ report, legs }) => [report[0], legs])).toEqual([
      ['a', []],
      ['b', []],
    ]);
  });

  it('loses only the file that cannot be read', async () => {
    const { failures, log } = await testResultsOf({
      'TEST-a.xml': '',
      'TEST-b.xml': suite(failing('total')),
    });
    expect(names(failures)).toEqual(['total']);
    expect(log.warnings).toEqual([expect.stringMatching(/^Cannot read TEST-a\.xml: it is empty\. Check/)]);
  });

  it('does not take a report that broke before its first test for a green build', async () => {
    expect((await testResultsOf({ 'junit.xml': '<testsuite name="a"><testca' })).reports).toEqual([]);
  });

  it('sums up many unreadable reports', async () => {
    const files = Object.fromEntries(Array.from({ length: 25 }, (_, index) => [`TEST-${index}.xml`, '']));
    expect((await testResultsOf(files)).log.warnings[10]).toBe('15 more reports could not be read in full.');
  });

  it('reads trusted files outside the workspace', async () => {
    const file = join(folderWith({ 'rerun.xml': suite(passing('total')) }), 'rerun.xml');
    const { passed } = await readTestResults([file], openWorkspace(folderWith()), recordingLog());
    expect([...passed]).toEqual(['shop.CartTest#total']);
  });
});

describe('retries', () => {
  it.each(['flakyFailure', 'flakyError'])('lists a test with %s as flaky', async (kind) => {
    const { failures, flaky } = await resultsOf(
      passing('total', `<${kind} message="m"><stackTrace>trace</stackTrace></${kind}>`),
    );
    expect(failures).toEqual([]);
    expect(flaky).toMatchObject([{ name: 'total', trace: 'trace' }]);
  });

  it('keeps the first trace of a test that failed every re-run', async () => {
    const { failures } = await resultsOf(
      passing('total', '<error>first</error><rerunError><stackTrace>second</stackTrace></rerunError>'),
    );
    expect(failures).toMatchObject([{ trace: 'first' }]);
  });

  it('takes failures followed by one pass for a flaky test', async () => {
    const attempt = failing('total()', frame('total'));
    const { failures, flaky, testCount } = await resultsOf(attempt, attempt, passing('total()'));
    expect([names(failures), names(flaky), testCount]).toEqual([[], ['total()'], 1]);
  });

  it('counts repeated failures once', async () => {
    expect(names((await resultsOf(failing('total'), failing('total'))).failures)).toEqual(['total']);
  });

  it.each([
    ['a pass comes first', [passing('total'), failing('total')]],
    ['passes go on after the first', [failing('total'), passing('total'), passing('total')]],
    ['the name is an invocation', [failing('[1] a'), passing('[1] a')]],
    ['the name is a label, not the method', [failing('EUR', frame('rounds')), passing('EUR')]],
    [
      'TestNG repeats it for each row',
      [failing('total', 'at org.testng.Assert.fail(Assert.java:9)'), passing('total')],
    ],
    ['JavaScript titles clash', [failing('adds', 'at cart.test.ts:3:9'), passing('adds')]],
  ])('sees no retry when %s', async (_, cases) => {
    const { failures, flaky, passed } = await resultsOf(...cases);
    expect([failures.length, flaky.length, passed.size]).toEqual([1, 0, 0]);
  });

  it('keeps apart two methods whose invocations share a name', async () => {
    const { failures } = await resultsOf(
      ...['adds', 'removes', 'adds'].map((method) => failing('[1] a', frame(method))),
    );
    expect(failures.map(({ trace }) => trace)).toEqual([frame('adds'), frame('removes')]);
  });
});

describe('many machines', () => {
  it('counts a failure once and names the legs where it failed', async () => {
    const report = (leg) => `reports/${leg}/core/target/surefire-reports/TEST-x.xml`;
    const { failures, flaky, testCount } = await testResultsOf({
      'core/pom.xml': '',
      [report('linux')]: suite(passing('total')),
      [report('macos')]: suite(failing('total')),
      [report('windows')]: suite(failing('total', 'other trace')),
    });
    expect(failures).toMatchObject([{ report: report('macos'), legs: ['macos', 'windows'] }]);
    expect([flaky, testCount]).toEqual([[], 1]);
  });

  it('adds up shards', async () => {
    const { failures, testCount } = await testResultsOf({
      'artifacts/shard-1/junit.xml': suite(passing('a'), passing('b')),
      'artifacts/shard-2/junit.xml': suite(failing('c')),
    });
    expect([failures[0].legs, testCount]).toEqual([['shard-2'], 3]);
  });

  it('takes legs from file names when artifacts share a folder', async () => {
    const { failures } = await testResultsOf({
      'junit-3.11.xml': suite(failing('a')),
      'junit-3.12.xml': suite(failing('a')),
    });
    expect(failures).toMatchObject([{ legs: ['3.11', '3.12'] }]);
  });

  it('knows a test file under the spelling of each system', async () => {
    const inFile = (file) => `<testsuite name="s" file="${file}">${failing('total')}</testsuite>`;
    const { failures } = await testResultsOf({
      'linux/junit.xml': inFile('/home/runner/work/shop/shop/test/cart.js'),
      'windows/junit.xml': inFile('D:\\a\\shop\\shop\\test\\cart.js'),
    });
    expect(failures).toMatchObject([{ legs: ['linux', 'windows'] }]);
  });

  it('does not call a test flaky when it failed for good on another leg', async () => {
    const { failures, flaky } = await testResultsOf({
      'linux/junit.xml': suite(passing('total', '<flakyFailure/>')),
      'windows/junit.xml': suite(failing('total')),
    });
    expect([failures[0].legs, flaky]).toEqual([['windows'], []]);
  });
});
