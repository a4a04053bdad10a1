import { chmodSync, cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { maven } from '../../src/runners/maven/maven.js';
import { checksums } from '../proof/harness.js';
import { runnerIn } from '../runners/harness.js';
import { folderWith, writeFiles } from '../support/folders.js';
import {
  copyShop,
  edited,
  failuresIn,
  firstRun,
  GREETING,
  HALF_TEST,
  LIMITS,
  PRICES,
  pricesByTest,
  resultsOf,
  testNamed,
} from './rerun-jvm.js';

const root = copyShop(/gradle(\.properties)?$/);
const shelf = (...names) => names.map((name) => testNamed('stock.ShelfTest', name));
let failures;

beforeAll(async () => {
  await firstRun(root, 'mvn', ['-B', 'verify', '-Dmaven.test.failure.ignore']);
  failures = await failuresIn(root);
});
afterAll(() => rmSync(root, { recursive: true, force: true }));
afterEach(() => vi.unstubAllEnvs());

function copyOfBuild(files) {
  const copy = folderWith();
  cpSync(root, copy, { recursive: true, preserveTimestamps: true });
  writeFiles(copy, files);
  return copy;
}

describe('a multi-module Maven build', () => {
  it('gives each test its own coverage in one run, though the pom has a literal argLine and insists on its own JaCoCo', async () => {
    const version = '<version>0.8.14</version>';
    const copy = copyOfBuild(
      edited('pom.xml', version, `${version}<configuration><skip>false</skip></configuration>`),
    );
    const before = checksums(copy);
    const { run, log } = await runnerIn(copy, maven);
    const passing = [
      testNamed('app.CartTest', 'rounds'),
      testNamed('legacy.ReloadTest', 'reloads'),
      ...shelf('fillsCrate'),
    ];

    const measured = await run([...failures, ...passing], { measure: true });

    expect(pricesByTest(measured)).toEqual({
      // JUnit 5: plain, labelled, inherited, nested, and two rows
      ...{ addsUp: 'total', rounds: 'round', halves: 'half', flakes: '', shipsLightParcels: 'shipping' },
      ...{ refunds: 'refund', discounts: 'discount', 'taxes(int)[1]': 'tax', 'taxes(int)[2]': 'tax' },
      // Failsafe, with the other module as a jar
      takesDeposit: 'deposit',
      // JUnit 4 under Surefire 2: a row, and a class's failed set-up
      ...{ 'charges[0: price, 7]': 'fee', 'shop.legacy.TipTest': 'tip' },
      // A class with no location, as under Robolectric
      reloads: 'negate',
      // TestNG, where the first test to run initialises a class for the second
      ...{ fillsCrate: 'crate', halvesCrate: 'crate,half' },
    });
    expect(resultsOf(measured)).toMatchObject({ addsUp: 'failed', flakes: 'passed' });
    expect(resultsOf(measured)).not.toHaveProperty('isSkippedLater');
    expect(measured.ranSandbox).toBe(true);
    expect(log.warnings).toEqual([]);
    expect(checksums(copy)).toEqual(before);
  });

  it('runs what the sandbox holds now, whatever earlier runs left in target', async () => {
    const { run } = await runnerIn(root, maven);
    const tests = shelf('halvesCrate', 'holdsTen', 'greets', 'notWrittenYet');
    const asBuilt = { halvesCrate: 'failed', holdsTen: 'passed', greets: 'passed' };

    const first = await run(tests);
    expect(resultsOf(first)).toEqual(asBuilt);
    expect(first.output).not.toContain('Compiling');

    const files = { ...edited(PRICES, 'price / 2', 'price / 2 + 1'), [GREETING]: null };
    const patched = await run(tests, { files });
    expect(resultsOf(patched)).toEqual({ ...asBuilt, halvesCrate: 'passed', greets: 'failed' });
    expect(patched.output.match(/Compiling \d+ source/g)).toEqual(['Compiling 1 source']);
    expect(patched.ranSandbox).toBe(true);

    const inlined = await run(tests, { files: edited(LIMITS, '10', '11') });
    expect(resultsOf(inlined)).toEqual({ ...asBuilt, holdsTen: 'failed' });

    const broken = await run(tests, { files: { [LIMITS]: null } });
    expect(broken).toMatchObject({
      status: 'build-error',
      output: expect.stringMatching(/ShelfTest\.java.*cannot find symbol/),
    });

    expect(resultsOf(await run(tests))).toEqual(asBuilt);
  });

  it('answers for the other tests when one ends the JVM, or a module does not compile', async () => {
    const { run } = await runnerIn(root, maven);
    const [halves, rounds] = [testNamed('app.HalfTest', 'halves'), testNamed('app.CartTest', 'rounds')];
    const halting = edited(HALF_TEST, 'String pidFile', 'Runtime.getRuntime().halt(3); String pidFile');
    const files = { ...halting, 'legacy/src/test/java/shop/legacy/TipTest.java': 'class' };
    vi.stubEnv('MAVEN_OPTS', '-Dsurefire.runOrder=reversealphabetical');

    const tests = [testNamed('legacy.FeeTest', 'negates'), halves, rounds];
    expect(resultsOf(await run(tests, { files }))).toEqual({ rounds: 'passed' });
    expect(resultsOf(await run([halves], { files }))).toBe('crashed');
  });

  it('has the stack for javac to compile a long chain of calls', async () => {
    const { run } = await runnerIn(root, maven);
    const chain = `class Chain { Object text = new StringBuilder()${'.reverse()'.repeat(2000)}; }`;
    const files = { 'core/src/main/java/Chain.java': chain };
    expect(resultsOf(await run(shelf('holdsTen'), { files }))).toEqual({ holdsTen: 'passed' });
  });

  it('says so when the tests take a module from elsewhere', async () => {
    const jar = join(root, 'core/target/core-1-SNAPSHOT.jar');
    const installed = `old-core</artifactId><scope>system</scope><systemPath>${jar}</systemPath>`;
    const { run } = await runnerIn(
      copyOfBuild(edited('stock/pom.xml', 'core</artifactId>', installed)),
      maven,
    );

    expect(await run(shelf('halvesCrate'))).toMatchObject({
      ranSandbox: false,
      doubt: expect.stringContaining(jar),
    });
  });
});

it('fetches JaCoCo and runs unforked tests through an mvnw of Maven 4.0.0-rc-5 that is not executable', async () => {
  const copy = copyOfBuild({});
  const wrapper = 'org.apache.maven.plugins:maven-wrapper-plugin:3.3.2:wrapper';
  await firstRun(copy, 'mvn', ['-B', '-N', wrapper, '-Dmaven=4.0.0-rc-5']);
  chmodSync(join(copy, 'mvnw'), 0o644);
  // An empty home has no JaCoCo to copy. Java goes by the account, so it keeps its local repository.
  const home = folderWith();
  vi.stubEnv('HOME', home);
  const { run, log } = await runnerIn(copy, maven, { options: { 'rerun-args': '-DforkCount=0' } });

  const measured = await run(
    failures.filter(({ name }) => name === 'discounts'),
    { measure: true },
  );

  expect(log.warnings).toEqual([]);
  expect(pricesByTest(measured)).toEqual({ discounts: 'discount' });
  expect(existsSync(join(home, '.m2/wrapper/dists/apache-maven-4.0.0-rc-5'))).toBe(true);
});
