import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { targetOf } from '../proof/harness.js';

const FIXTURE = join(import.meta.dirname, 'fixtures/rerun-jvm');
const PRICES = 'core/src/main/java/shop/core/Prices.java';
const CART_TEST = 'app/src/test/java/shop/app/CartTest.java';

export const REPORTS = /-reports\/|\/test-results\/|\/reports\/(tests|jacoco)\/|\/site\/|\.exec$/;

/** A copy of the shop without the other tool's build files, in a folder with a space in its name. */
export function copyShop(otherTool) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'farloc shop-')));
  cpSync(FIXTURE, root, { recursive: true, filter: (path) => !otherTool.test(path) });
  return root;
}

/** The build as CI runs it. Some tests fail only here. */
export function firstRun(root, program, args) {
  return promisify(execFile)(program, args, {
    cwd: root,
    env: { ...process.env, FIRST_RUN: '1' },
    maxBuffer: 1e8,
  });
}

/** The methods of Prices that ran, by the comment on each one's line. */
export function pricesIn({ lines: coverage }) {
  const lines = readFileSync(join(FIXTURE, PRICES), 'utf8').split('\n');
  return [...(coverage.get(PRICES) ?? [])].flatMap((line) => lines[line - 1].split('// ').slice(1)).sort();
}

/** One batch for each pattern, of the failures whose id it matches first. */
export function batchesBy(...patterns) {
  return (failures) => {
    const batchOf = ({ className, name }) =>
      patterns.findIndex((pattern) => pattern.test(`${className}#${name}`));
    return patterns.map((_, index) =>
      failures.filter((failure) => batchOf(failure) === index).map(withSource),
    );
  };
}

/** Only the source tells which method stands behind a label. */
function withSource(failure) {
  const name = /CartTest\.(taxes|shipsLightParcels)\(/.exec(failure.trace)?.[1];
  return name ? { failure, test: { path: CART_TEST, name, owners: ['CartTest'] } } : targetOf(failure);
}

export function namesOf(ids) {
  return ids.map((id) => id.split('#')[1]).sort();
}
