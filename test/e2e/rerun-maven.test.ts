import { chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { checksums, rerunIn } from '../proof/harness.js';
import { folderWith } from '../support/folders.js';
import { batchesBy, copyShop, firstRun, namesOf, pricesIn, REPORTS } from './rerun-jvm.js';

const root = copyShop(/gradle(\.properties)?$/);
let reportsBefore;

beforeAll(async () => {
  await firstRun(root, 'mvn', ['-B', 'verify', '-Dmaven.test.failure.ignore']);
  reportsBefore = checksums(root, REPORTS);
});
afterAll(() => rmSync(root, { recursive: true, force: true }));
afterEach(() => vi.unstubAllEnvs());

function copyOfBuild() {
  const copy = folderWith();
  cpSync(root, copy, { recursive: true, preserveTimestamps: true });
  return copy;
}

describe('a multi-module Maven build that has its own JaCoCo', () => {
  let rerun, failures, log;

  beforeAll(async () => {
    const batches = batchesBy(/CartTest/, /legacy/, /CheckoutIT/);
    ({ rerun, failures, log } = await rerunIn(root, { rerun: 'auto', 'rerun-timeout': '3000' }, batches));
  });

  it('is found by auto and re-run without a warning', () => {
    expect(log.warnings).toEqual([]);
    expect(rerun.tool).toBe('maven');
  });

  it('measures plain, parameterised, nested, inherited and labelled JUnit 5 tests under a literal argLine', () => {
    expect(namesOf(rerun.failing[0].tests)).toEqual([
      'addsUp',
      'discounts',
      'refunds',
      'shipsLightParcels',
      'taxes(int)[2]',
    ]);
    expect(pricesIn(rerun.failing[0])).toEqual(['discount', 'refund', 'shipping', 'tax', 'total']);
  });

  it("measures a parameterised JUnit 4 test and a class's failed set-up, under Surefire 2", () => {
    expect(rerun.failing[1].tests).toHaveLength(2);
    expect(pricesIn(rerun.failing[1])).toEqual(['fee', 'tip']);
  });

  it("measures a Failsafe test in another module's jar, without the data of earlier runs", () => {
    expect(namesOf(rerun.failing[2].tests)).toEqual(['takesDeposit']);
    expect(pricesIn(rerun.failing[2])).toEqual(['deposit']);
  });

  it('calls a test flaky when it passes, and not when it is skipped', () => {
    expect(namesOf(failures)).toContain('isSkippedLater');
    expect(rerun.flaky).toHaveLength(1);
    expect(rerun.flaky[0]).toBe(failures.find(({ name }) => name === 'flakes').id);
  });

  it('measures the passing tests of each class apart', () => {
    expect(rerun.passing.map(pricesIn).sort()).toEqual([['negate'], ['round']]);
  });

  it('leaves every report and data file as it was, and adds none', () => {
    expect(Object.keys(reportsBefore)).toContain(join(root, 'legacy/target/jacoco.exec'));
    expect(checksums(root, REPORTS)).toEqual(reportsBefore);
  });
});

describe('the Maven re-run', () => {
  it("uses the pom's agent when the pom does not let it be skipped", async () => {
    const copy = copyOfBuild();
    const pom = readFileSync(join(copy, 'pom.xml'), 'utf8');
    const version = '<version>0.8.14</version>';
    writeFileSync(
      join(copy, 'pom.xml'),
      pom.replace(version, `${version}<configuration><skip>false</skip></configuration>`),
    );
    const before = checksums(copy, REPORTS);

    const { rerun, log } = await rerunIn(copy, { rerun: 'maven' }, batchesBy(/TipTest/));

    expect(log.warnings).toEqual([]);
    expect(pricesIn(rerun.failing[0])).toEqual(['tip']);
    expect(checksums(copy, REPORTS)).toEqual(before);
  });

  it('fetches JaCoCo and runs unforked tests through an mvnw that is not executable', async () => {
    const copy = copyOfBuild();
    await firstRun(copy, 'mvn', [
      '-B',
      '-N',
      'org.apache.maven.plugins:maven-wrapper-plugin:3.3.2:wrapper',
      '-Dmaven=3.9.9',
    ]);
    chmodSync(join(copy, 'mvnw'), 0o644);
    // An empty home has no JaCoCo to copy. Java goes by the account, so it keeps its local repository.
    const home = folderWith();
    vi.stubEnv('HOME', home);

    const options = { rerun: 'maven', 'rerun-args': '-DforkCount=0' };
    const { rerun, log } = await rerunIn(copy, options, batchesBy(/TipTest/));

    expect(log.warnings).toEqual([]);
    expect(pricesIn(rerun.failing[0])).toEqual(['tip']);
    expect(existsSync(join(home, '.m2/wrapper/dists/apache-maven-3.9.9'))).toBe(true);
  });

  it("warns once, with Maven's own words, when the build is broken", async () => {
    const copy = copyOfBuild();
    writeFileSync(
      join(copy, 'core/src/main/java/shop/core/Broken.java'),
      'package shop.core; class Broken { int }',
    );

    const { rerun, log } = await rerunIn(copy, { rerun: 'maven' }, batchesBy(/CartTest/, /legacy/));

    expect(rerun).toBeUndefined();
    expect(log.warnings).toEqual([
      expect.stringMatching(/maven failed: no test ran\..*rerun-args.*Broken\.java/),
    ]);
  });
});
