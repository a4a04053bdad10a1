import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, expect, it, vi } from 'vitest';
import which from 'which';
import { gradle } from '../../src/runners/gradle/gradle.js';
import { deferringInterrupts } from '../../src/runners/process/interrupts.js';
import { checksums, isRunning } from '../proof/harness.js';
import { interruptRerun } from '../proof/interrupt.js';
import { runnerIn } from '../runners/harness.js';
import { folderWith } from '../support/folders.js';
import {
  copyShop,
  edited,
  failuresIn,
  firstRun,
  GREETING,
  HALF_TEST,
  LIMITS,
  pricesByTest,
  resultsOf,
  testNamed,
} from './rerun-jvm.js';

const root = copyShop(/pom\.xml$/);
const downloads = join(root, '..', `${basename(root)}-wrapper`);

beforeAll(async () => {
  const tasks = ['wrapper', '--no-validate-url', 'test', 'integrationTest'];
  await expect(firstRun(root, 'gradle', ['--no-daemon', '--continue', ...tasks])).rejects.toThrow(
    /failing tests/,
  );
  pointWrapperAtInstalledGradle();
});
afterAll(() => [root, downloads].forEach((folder) => rmSync(folder, { recursive: true, force: true })));
afterEach(() => vi.unstubAllEnvs());

function pointWrapperAtInstalledGradle() {
  const home = dirname(dirname(realpathSync(which.sync('gradle'))));
  const zip = join(downloads, 'local.zip');
  mkdirSync(downloads);
  execFileSync('jar', ['cM0f', zip, '-C', dirname(home), basename(home)]);
  const places = ['distribution', 'zipStore'].flatMap((what) => [
    `${what}Base=PROJECT`,
    `${what}Path=.gradle/dists`,
  ]);
  const properties = [`distributionUrl=${pathToFileURL(zip)}`, ...places].join('\n');
  writeFileSync(join(root, 'gradle/wrapper/gradle-wrapper.properties'), properties);
}

it('measures each test of a build with a wrapper, both caches and its own JaCoCo, then runs experiments on one daemon', async () => {
  const before = checksums(root);
  const pids = join(folderWith(), 'pids');
  vi.stubEnv('WRITE_DAEMON_PID_TO', pids);
  // An empty home has no JaCoCo to copy. Java goes by the account, so Gradle keeps its cache.
  vi.stubEnv('HOME', folderWith());
  const { run, log, sandbox } = await runnerIn(root, gradle);
  const shelf = ['holdsTen', 'greets', 'notWrittenYet'].map((name) => testNamed('stock.ShelfTest', name));

  await deferringInterrupts(async () => {
    const measured = await run([...(await failuresIn(root)), testNamed('app.CartTest', 'rounds()')], {
      measure: true,
    });
    expect(pricesByTest(measured)).toMatchObject({
      ...{ 'addsUp()': 'total', 'rounds()': 'round', 'ships "light" parcels; $(echo no) & more': 'shipping' },
      ...{ 'refunds()': 'refund', 'discounts()': 'discount', '[2] 100': 'tax', 'takesDeposit()': 'deposit' },
      ...{ 'charges[0: price, 7]': 'fee', classMethod: 'tip', halvesCrate: 'crate,half' },
    });
    expect(resultsOf(measured)).toMatchObject({ 'addsUp()': 'failed', 'flakes()': 'passed' });
    expect(measured.ranSandbox).toBe(true);

    const files = { ...edited(LIMITS, '10', '11'), [GREETING]: null };
    expect(resultsOf(await run(shelf, { files }))).toEqual({ holdsTen: 'failed', greets: 'failed' });
    expect(await run(shelf, { files: { [LIMITS]: null } })).toMatchObject({
      status: 'build-error',
      output: expect.stringContaining('cannot find symbol'),
    });
    const publishing = `apply plugin: 'maven-publish'
      publishing.publications.create('stock', MavenPublication) { groupId = 'shop'; from components.java }
      test.dependsOn publishToMavenLocal
      test {`;
    expect(await run(shelf, { files: edited('stock/build.gradle', 'test {', publishing) })).toMatchObject({
      ranSandbox: false,
      output: expect.stringContaining('publishStockPublicationToMavenLocal SKIPPED'),
    });
    const halting = edited(HALF_TEST, 'String pidFile', 'Runtime.getRuntime().halt(3); String pidFile');
    expect(resultsOf(await run([testNamed('app.HalfTest', 'halves()')], { files: halting }))).toBe('crashed');
  });

  const daemons = [...new Set(readFileSync(pids, 'utf8').trim().split('\n'))];
  expect(daemons).toHaveLength(1);
  await vi.waitFor(() => expect(isRunning(Number(daemons[0]))).toBe(false), { timeout: 10_000 });
  expect(log.warnings).toEqual([]);
  expect(existsSync(join(sandbox.root, '.gradle/dists/local'))).toBe(true);
  expect(checksums(root)).toEqual(before);
});

it("ends the test's JVM behind Gradle's daemon when the job is cancelled", async () => {
  rmSync(join(root, 'gradlew'));

  const { endedBy, testPid } = await interruptRerun(root, { rerun: 'gradle' }, 'halves()', 'SIGINT');

  expect(endedBy).toBe('SIGINT');
  await vi.waitFor(() => expect(isRunning(testPid)).toBe(false), { timeout: 10_000 });
});
