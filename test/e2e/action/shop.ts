import { execFile } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { packageFile } from '../../../src/system/package-files.js';
import { startFakeGitHub } from '../../support/fake-github.js';
import { createOrigin } from '../../support/fake-github-origin.js';
import { events } from '../../support/workflow-events.js';

const EXAMPLE = packageFile('examples', 'maven-shop');

export const PARCEL = 'src/main/java/com/example/shop/shipping/Parcel.java';
export const INVENTORY = 'src/main/java/com/example/shop/inventory/Inventory.java';
export const BUG = 'Math.ceil(grams / GRAMS_PER_KILOGRAM)';
export const FIX = 'Math.ceil((double) grams / GRAMS_PER_KILOGRAM)';

/** The Maven example on the loopback GitHub: `main` is green, and pull request 7 brings the bug. */
export async function startShop() {
  const paths = globSync(['pom.xml', 'src/**'], { cwd: EXAMPLE });
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(EXAMPLE, path), 'utf8')]));
  const origin = createOrigin({
    ...files,
    '.gitignore': 'target/\n',
    [PARCEL]: files[PARCEL].replace(BUG, FIX),
  });
  const edit = (branch, path, from, to) => {
    const source = origin.read(branch, path) ?? origin.read('main', path);
    if (!source.includes(from)) throw new Error(`${path} does not hold ${from}`);
    return origin.push(branch, { [path]: source.replace(from, to) });
  };
  edit('feature', PARCEL, FIX, BUG);
  const lineOf = (ref, path, code) =>
    origin
      .read(ref, path)
      .split('\n')
      .findIndex((line) => line.includes(code)) + 1;
  return { origin, github: await startFakeGitHub(origin), edit, lineOf };
}

/** Checks out the event's commit and runs `mvn verify`. Unless told to keep coverage, a failing test stops it. */
export async function build(origin, event = events.pullRequest(origin), { keepCoverage = false } = {}) {
  const workspace = origin.checkout(event.commit);
  const args = ['-B', '-q', 'verify', `-Dmaven.test.failure.ignore=${keepCoverage}`];
  const env = { ...process.env, MAVEN_OPTS: `${process.env.MAVEN_OPTS ?? ''} -XX:TieredStopAtLevel=1` };
  const { failed, output } = await new Promise((resolve) => {
    execFile('mvn', args, { cwd: workspace, env }, (error, stdout) =>
      resolve({ failed: Boolean(error), output: stdout || error?.message }),
    );
  });
  if (failed && !output.includes('Tests run:')) throw new Error(`Maven did not reach the tests:\n${output}`);
  return { event, workspace, jobStatus: failed ? 'failure' : 'success' };
}

/** The same checkout with the reports that Maven wrote for the example, where a test has no need to build. */
export function withRecordedReports(origin, event = events.pullRequest(origin)) {
  const workspace = origin.checkout(event.commit);
  for (const name of globSync('*.xml', { cwd: join(EXAMPLE, 'reports') })) {
    const folder = name === 'jacoco.xml' ? 'target/site/jacoco' : 'target/surefire-reports';
    cpSync(join(EXAMPLE, 'reports', name), join(workspace, folder, name));
  }
  return { event, workspace, jobStatus: 'failure' };
}

/** Flags every listed suspect, so that a test of publishing does not hang on the ranker's exact weights. */
export const FLAG_ALL = { 'min-confidence': '0', 'max-comments': '10' };

export const commentOn = (github, name) => github.comments.find(({ body }) => body.includes(`[\`${name}\`]`));
