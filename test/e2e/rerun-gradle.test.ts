import { execFileSync } from 'node:child_process';
import { existsSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import which from 'which';
import { checksums, isRunning, rerunIn } from '../proof/harness.js';
import { interruptRerun } from '../proof/interrupt.js';
import { batchesBy, copyShop, firstRun, namesOf, pricesIn, REPORTS } from './rerun-jvm.js';

const root = copyShop(/pom\.xml$/);
let reportsBefore;

beforeAll(async () => {
  const tasks = ['wrapper', '--no-validate-url', 'test', 'integrationTest'];
  await expect(firstRun(root, 'gradle', ['--no-daemon', '--continue', ...tasks])).rejects.toThrow(
    /failing tests/,
  );
  pointWrapperAtInstalledGradle();
  reportsBefore = checksums(root, REPORTS);
});
afterAll(() => rmSync(root, { recursive: true, force: true }));

function pointWrapperAtInstalledGradle() {
  const home = dirname(dirname(realpathSync(which.sync('gradle'))));
  const zip = join(root, '.gradle', 'local.zip');
  execFileSync('jar', ['cM0f', zip, '-C', dirname(home), basename(home)]);
  const places = ['distribution', 'zipStore'].flatMap((what) => [
    `${what}Base=PROJECT`,
    `${what}Path=.gradle/dists`,
  ]);
  const properties = [`distributionUrl=${pathToFileURL(zip)}`, ...places].join('\n');
  writeFileSync(join(root, 'gradle/wrapper/gradle-wrapper.properties'), properties);
}

describe('a multi-project Gradle build with a wrapper, both caches and its own JaCoCo', () => {
  let rerun, log;

  beforeAll(async () => {
    const batches = batchesBy(/CartTest/, /legacy|CheckoutIT/);
    ({ rerun, log } = await rerunIn(root, { rerun: 'auto', 'rerun-timeout': '3000' }, batches));
  });

  it('is found by auto and re-run through gradlew without a warning', () => {
    expect(log.warnings).toEqual([]);
    expect(rerun.tool).toBe('gradle');
    expect(existsSync(join(root, '.gradle/dists/local'))).toBe(true);
  });

  it('measures plain, parameterised, nested, inherited and labelled JUnit 5 tests in another project', () => {
    expect(rerun.failing[0].tests).toHaveLength(5);
    expect(pricesIn(rerun.failing[0])).toEqual(['discount', 'refund', 'shipping', 'tax', 'total']);
  });

  it('measures JUnit 4 tests in a project without JaCoCo, and the tests of a second task', () => {
    expect(rerun.failing[1].tests).toHaveLength(3);
    expect(pricesIn(rerun.failing[1])).toEqual(['deposit', 'fee', 'tip']);
  });

  it('calls a test flaky when it passes, and not when it is skipped', () => {
    expect(namesOf(rerun.flaky)).toEqual(['flakes()']);
  });

  it('measures the passing tests of each class apart', () => {
    expect(rerun.passing.map(pricesIn).sort()).toEqual([['negate'], ['round']]);
  });

  it('leaves every report and data file as it was, and adds none', () => {
    expect(Object.keys(reportsBefore)).toContain(join(root, 'app/build/jacoco/test.exec'));
    expect(checksums(root, REPORTS)).toEqual(reportsBefore);
  });
});

it("ends the test's JVM behind Gradle's daemon when the job is cancelled", async () => {
  rmSync(join(root, 'gradlew'));

  const { endedBy, testPid } = await interruptRerun(root, { rerun: 'gradle' }, 'halves()', 'SIGINT');

  expect(endedBy).toBe('SIGINT');
  await vi.waitFor(() => expect(isRunning(testPid)).toBe(false), { timeout: 10_000 });
  expect(checksums(root, REPORTS)).toEqual(reportsBefore);
});
