import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { collectTestResults } from '../../src/reports/test-results.js';
import { silentLog } from '../../src/system/log.js';
import { openWorkspace } from '../../src/system/workspace.js';

export const FIXTURE = join(import.meta.dirname, 'fixtures/rerun-jvm');
const CART_TEST = 'app/src/test/java/shop/app/CartTest.java';

export const PRICES = 'core/src/main/java/shop/core/Prices.java';
export const LIMITS = 'core/src/main/java/shop/core/Limits.java';
export const GREETING = 'core/src/main/resources/shop/greeting.txt';
export const HALF_TEST = 'app/src/test/java/shop/app/HalfTest.java';
export const SHORT_RUN = { JAVA_TOOL_OPTIONS: '-XX:TieredStopAtLevel=1' };

/** A copy of the shop without the other tool's build files, in a folder with a space in its name. */
export function copyShop(otherTool) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'farloc shop-')));
  cpSync(FIXTURE, root, { recursive: true, filter: (path) => !otherTool.test(path) });
  return root;
}

/** The build as CI runs it. Some tests fail only here. */
export function firstRun(root, program, args) {
  const env = { ...process.env, ...SHORT_RUN, FIRST_RUN: '1' };
  return promisify(execFile)(program, args, { cwd: root, env, maxBuffer: 1e8 });
}

/** The failures in the build's reports. Only the source tells which method stands behind a label. */
export async function failuresIn(root) {
  const { failures } = await collectTestResults(openWorkspace(root), undefined, silentLog);
  return failures.map((failure) => {
    const name = /CartTest\.(taxes|shipsLightParcels)\(/.exec(failure.trace)?.[1];
    return { ...failure, source: name && { path: CART_TEST, name, owners: ['CartTest'] } };
  });
}

export const testNamed = (className, name) => ({ className: `shop.${className}`, name });

/** A file of the shop with one replacement, as `run` takes it. */
export function edited(path, from, to) {
  return { [path]: readFileSync(join(FIXTURE, path), 'utf8').replace(from, to) };
}

/** Each measured test, by what follows its class's name, to the methods of Prices that it ran. */
export function pricesByTest({ coverage }) {
  const source = readFileSync(join(FIXTURE, PRICES), 'utf8').split('\n');
  const pricesIn = (lines) =>
    [...(lines.get(PRICES) ?? [])].flatMap((line) => source[line - 1].split('// ').slice(1));
  return Object.fromEntries(
    coverage.map(({ tests, lines }) => [tests.map(shortName).join(), pricesIn(lines).sort().join()]),
  );
}

/** Each test's result by its short name, or how the run broke. */
export function resultsOf(run) {
  if (run.status !== 'complete') return run.status;
  return Object.fromEntries(run.tests.map(({ id, result }) => [shortName(id), result]));
}

function shortName(id) {
  return id.replace(/^.*?#/, '') || id.replace(/^.*\.|#/g, '');
}
