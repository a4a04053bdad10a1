import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { diagnosisSchema } from '../../src/model/diagnosis.js';
import { writeFiles } from '../support/folders.js';
import { diagnose, fromReports, recording, redBuild, withLog } from './recorded.js';

const JAVA = 'src/main/java/post';
const placeOf = ({ location }) => location && `${location.path}:${location.line}`;
const inLog = (edit) => (text, path) => (path === 'build.log' ? edit(text) : text);
const logAlone = (text, path) => (/^(build\.log|change\.diff)$/.test(path) ? text : undefined);

/** The recording, what its error says and where, and the unit that caused it. */
const BREAKS = [
  ['maven.renamed', 'method perKilo(int)', `${JAVA}/Counter.java:5`, 'Rates.byWeight'],
  ['maven.signature', 'cannot be applied', 'src/test/java/post/RatesTest.java:10', 'Rates.steps'],
  ['maven.syntax', "';' expected", `${JAVA}/Rates.java:8`, 'Rates.perKilo'],
  ['maven.dependency', '5.13.44', 'pom.xml:14', 'junit-jupiter'],
  ['maven.pom', 'Non-parseable POM', 'pom.xml:16', 'pom.xml'],
  ['maven.exit', 'without properly saying goodbye', null, 'Rates.steps'],
  ['maven.timeout', 'ran out of time', `${JAVA}/Rates.java:13`, 'Rates.steps'],
  ['kotlin.renamed', 'Unresolved reference', 'src/main/kotlin/post/Counter.kt:3', 'byWeight'],
  ['gradle.renamed', 'method perKilo(int)', `${JAVA}/Counter.java:5`, 'Rates.byWeight'],
  ['gradle.dependency', '5.13.44', 'build.gradle:4', 'junit-jupiter'],
  ['gradle.script', 'useJunitPlatform', 'build.gradle:7', 'build.gradle'],
  ['gradle.exit', 'exit value 3', null, 'Rates.steps'],
  ['go.renamed', 'undefined: rates.PerKilo', 'counter/counter.go:6', 'ByWeight'],
  ['go.json', 'undefined: rates.PerKilo', 'counter/counter.go:6', 'ByWeight'],
  ['go.vet', 'wrong type', 'counter/counter_test.go:9', 'TestPrice'],
  ['go.dependency', 'no required module', 'counter/counter.go:3', 'uuid'],
  ['go.init', 'index out of range', 'rates/rates.go:5', 'served'],
  ['go.timeout', 'timed out', 'rates/rates.go:11', 'Band'],
  ['pytest.renamed', "cannot import name 'per_kilo'", 'post/counter.py:1', 'by_weight'],
  ['pytest.unittest', "cannot import name 'per_kilo'", 'post/counter.py:1', 'by_weight'],
  ['pytest.syntax', "expected ':'", 'post/rates.py:15', 'rates.py'],
  ['pytest.module', 'unterminated subpattern', 'post/rates.py:4', 'CODE'],
  ['pytest.moved', 'No module named', 'post/counter.py:1', 'tariff.py'],
  ['pytest.conftest', "cannot import name 'LIMIT'", 'tests/conftest.py:1', 'LIMIT'],
  ['pytest.segfault', 'Segmentation fault', 'post/rates.py:16', 'steps'],
  ['pytest.timeout', 'Timeout', 'post/rates.py:17', 'steps'],
  ['pytest.dependency', 'pytest==9.0.222', 'requirements.txt:1', 'pytest'],
  ['jest.moved', 'Cannot find module', 'src/counter.js:1', 'tariff.js'],
  ['jest.syntax', 'Unexpected token (4:17)', 'src/rates.js:4', 'perKilo'],
  ['jest.module', 'in JSON', 'src/rates.js:1', 'BASE'],
  ['jest.rejection', 'no tariff', 'src/rates.js:4', 'perKilo'],
  ['jest.exit', 'process.exit', 'src/rates.js:4', 'perKilo'],
  ['jest.dependency', 'jest@30.2.222', 'package.json:4', 'jest'],
  ['vitest.tsc', 'TS2305', 'src/counter.ts:1', /perKilo|byWeight/],
  ['vitest.tsc-pretty', 'Expected 2 arguments', 'src/counter.ts:4', 'perKilo'],
  ['vitest.moved', 'Cannot find module', 'src/counter.ts:1', 'tariff.ts'],
  ['vitest.syntax', 'Unexpected token', 'src/rates.ts:4', 'perKilo'],
  ['vitest.rejection', 'no tariff', 'src/rates.ts:4', 'perKilo'],
  ['vitest.killed', 'Worker exited', null, 'perKilo'],
  ['node.mocha', 'Unexpected token', 'src/rates.js:4', 'perKilo'],
  ['node.moved', 'Cannot find module', 'src/counter.js:1', 'tariff.js'],
  ['reactor.werror', 'found raw type', 'core/src/main/java/mill/Grain.java:5', 'Grain.sacks'],
  ['reactor.release', 'release version 31', null, 'pom.xml'],
  ['mixed.later', 'Unresolved reference', 'shop/src/main/kotlin/mill/Till.kt:5', 'Grain.toll'],
  ['kiln.unused', 'imported and not used', 'glaze/glaze.go:4', 'Label'],
  ['kiln.cycle', 'from oven.go: import cycle', null, 'example.com/kiln/oven'],
  ['kiln.gomod', 'unknown directive', 'go.mod:4', 'go.mod'],
  ['loom.type', /TS2554: Expected 2 arguments, but got 1\.$/, 'src/cloth.ts:4', 'metres'],
  ['loom.rejection', 'snapped', 'src/yarn.ts:3', 'metres'],
  ['loom.preset', 'ts-jets not found', null, 'module.exports'],
  ['loom.mocha', 'Cannot find module', null, 'left-padd'],
  ['bell.indent', 'unindent', 'bell.py:4', /strokes|bell\.py/],
  ['bell.flag', 'unrecognized arguments', null, 'pyproject.toml'],
  ['bell.interrupt', 'KeyboardInterrupt', 'bell.py:3', 'strokes'],
];
const hasReport = (pattern) => BREAKS.filter(([name]) => pattern.test(name));

function expectBreak(result, message, place, culprit) {
  expect(diagnosisSchema.parse(result)).toMatchObject({
    outcome: 'build-failed',
    status: 'located',
    warnings: [],
  });
  expect(result.failures[0].message).toMatch(message);
  expect(placeOf(result.failures[0])).toBe(place);
  expect(result.suspects[0].name).toMatch(culprit);
  expect(result.suspects[0].confidence).toBeGreaterThan(0.6);
}

it.each(BREAKS)('gives the error of %s and its cause', async (name, ...expected) => {
  expectBreak(await withLog(name), ...expected);
});

it.each([
  ['reactor.module', 'Child module', 'pom.xml'],
  ['bell.toml', 'Unclosed array', 'pyproject.toml'],
  ['loom.empty', 'at least one test', 'src/plain.test.ts'],
])('gives the error of %s and the file that has it', async (name, message, path) => {
  expect(await withLog(name)).toMatchObject({
    outcome: 'build-failed',
    failures: [{ message: expect.stringContaining(message) }],
    suspects: [{ path }],
  });
});

it('takes a warning for the error only under -Werror', async () => {
  const lenient = inLog((text) => text.replaceAll('warnings found and -Werror specified', 'no reason'));
  expect((await withLog('reactor.werror', lenient)).failures).toEqual([]);
});

it('calls a Go panic a broken build only if it comes before any test', async () => {
  expectBreak(await fromReports('kiln.regex'), 'error parsing regexp', 'glaze/glaze.go:8', 'code');
  expect(await withLog('kiln.panic')).toMatchObject({ outcome: 'likely', failures: [{ kind: 'test' }] });
});

const TOLD_TWICE =
  /^(pytest\.(renamed|syntax|module)|jest\.(syntax|module)|vitest\.(moved|syntax)|go\.(init|timeout))$/;

it.each(hasReport(TOLD_TWICE))(
  'needs only one of the log and the report of %s',
  async (name, ...expected) => {
    const [reported, both] = [await fromReports(name), await withLog(name)];
    expectBreak(reported, ...expected);
    expectBreak(await withLog(name, logAlone), ...expected);
    expect(both.failures).toEqual(reported.failures);
  },
);

it('counts a Jest suite that did not load once, and not as a test', async () => {
  expect(await fromReports('jest.syntax')).toMatchObject({ testCount: 1, failures: [{ kind: 'build' }] });
});

it('groups the modules that one error stopped from loading', async () => {
  expect((await fromReports('pytest.module')).groups).toMatchObject([{ failures: [0, 1] }]);
});

it('asks for the log when a report says only that the build failed', async () => {
  const result = await fromReports('go.renamed');
  expect(result).toMatchObject({
    outcome: 'build-failed',
    warnings: [expect.stringContaining('farloc run')],
  });
  expect(result.suspects[0].confidence).toBeLessThan(0.3);
});

it('blames the declaration that went, and not a caller that was brought up to date', async () => {
  const caller = `${JAVA}/Counter.java`;
  const updated = (text, path) =>
    path === 'change.diff' ? text.replace('[1].trim();', '[1] + Rates.byWeight(1) + "perKilo";') : text;
  const { suspects } = await withLog('maven.renamed', updated);
  expect(suspects.filter(({ path }) => path === caller)).toEqual([]);
});

it('falls back on the stack when the change is not known', async () => {
  const { suspects } = await diagnose(redBuild('jest.module').root);
  expect(suspects[0]).toMatchObject({ name: 'BASE', changed: false });
});

it('blames no change for a repository that cannot be reached', async () => {
  const offline = inLog((text) =>
    text.replace(/Could not find artifact .*/, 'Could not transfer artifact a:b:pom:1: Connection timed out'),
  );
  const result = await withLog('maven.dependency', offline);
  expect(result).toMatchObject({
    outcome: 'build-failed',
    groups: [{ verdict: 'environment' }],
    suspects: [],
  });
});

describe("Surefire's dump", () => {
  it('tells of a timeout with no log', async () => {
    expectBreak(
      await fromReports('maven.timeout'),
      'ran out of time',
      `${JAVA}/Rates.java:13`,
      'Rates.steps',
    );
  });

  it('is an old one once the class that hung has passed', async () => {
    const { root } = redBuild('maven.timeout');
    const report = 'target/surefire-reports/TEST-post.RatesTest.xml';
    writeFiles(root, { [report]: recording('maven.green')[report] });
    utimesSync(join(root, report), new Date(), new Date(Date.now() + 5000));
    expect((await diagnose(root)).outcome).toBe('passed');
  });
});

describe('a log', () => {
  it('is read through the times, marks and line ends of GitHub', async () => {
    const stamped = inLog((text) =>
      text
        .replace(/^(?=src)/gm, '##[error]')
        .replace(/^/gm, 'test\tRun tests\t2026-01-02T03:04:05.6789012Z ')
        .replaceAll('\n', '\r\n'),
    );
    for (const name of ['maven.renamed', 'vitest.tsc', 'jest.moved'])
      expect((await withLog(name, stamped)).failures).toEqual((await withLog(name)).failures);
  });

  it('is no broken build when it only quotes an error', async () => {
    expect(await withLog('maven.green')).toMatchObject({ outcome: 'passed', warnings: [] });
    const quoting = inLog((text) =>
      text.replace('[INFO] Results:', `${recording('gradle.renamed')['build.log']}\n$&`),
    );
    expect((await withLog('maven.green', quoting)).outcome).toBe('passed');
  });

  it('leaves a failing test that prints an error to the ranking', async () => {
    const quoting = inLog((text) =>
      text.replace('Test Suites:', `${recording('vitest.tsc')['build.log']}$&`),
    );
    expect((await withLog('jest.constant', quoting)).failures).toMatchObject([{ kind: 'test' }]);
  });

  it('is masked before it is cut', async () => {
    const secret = 'Zq8kP2vX7mN4rT6yB1cD9fG3hJ5wL0sA';
    vi.stubEnv('DEPLOY_TOKEN', secret);
    const leaking = inLog((text) => text.replace('Module', `${'x'.repeat(1900)} ${secret.repeat(8)}`));
    const result = await withLog('vitest.tsc', leaking);
    vi.unstubAllEnvs();
    expect(result.outcome).toBe('build-failed');
    expect(JSON.stringify(result)).not.toContain(secret.slice(0, 4));
  });

  it('that is missing costs only a warning', async () => {
    const result = await diagnose(redBuild('jest.constant').root, { 'build-log': 'out.log' });
    expect(result.failures).toHaveLength(1);
    expect(result.warnings[0]).toMatch(/out\.log: it does not exist.*tee/);
  });
});

describe('a build that failed and does not say why', () => {
  it('has not passed, when the job is known to have failed', async () => {
    const result = await diagnose(redBuild('jest.moved').root, {}, { build: { failed: true } });
    expect(result).toMatchObject({
      outcome: 'unsure',
      commandFailed: true,
      warnings: [expect.stringContaining('build-log')],
    });
  });

  it('has not passed, when it misses a coverage threshold', async () => {
    expect(await withLog('loom.threshold')).toMatchObject({ outcome: 'unsure', commandFailed: true });
  });

  it('has not passed, when its log ends in failure', async () => {
    const unknown = inLog((text) => `${text}\n[INFO] BUILD FAILURE\n[ERROR] Failed to execute goal check\n`);
    expect(await withLog('maven.green', unknown)).toMatchObject({ outcome: 'unsure', failures: [] });
  });
});

it('repeats the build when the re-run is on and there is no report', { timeout: 120_000 }, async () => {
  const { root, diff } = redBuild('go.json');
  expect((await diagnose(root, { diff })).outcome).toBe('no-results');
  vi.stubEnv('GITHUB_EVENT_NAME', 'pull_request_target');
  expect((await diagnose(root, { diff, rerun: 'auto' })).warnings[0]).toContain('under pull_request_target');
  vi.stubEnv('GITHUB_EVENT_NAME', 'pull_request');
  const result = await diagnose(root, { diff, rerun: 'auto' });
  vi.unstubAllEnvs();
  expectBreak(result, 'undefined: rates.PerKilo', 'counter/counter.go:6', 'ByWeight');
});
