import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { testId, type Failure } from '../../model/failure.js';
import type { Mask } from '../../system/secrets.js';
import type { Workspace } from '../../system/workspace.js';
import { buildOutputOf } from '../discovery.js';
import { textOrEmpty } from '../project-files.js';
import { shortenTrace } from '../reading/failure-text.js';

const MAX_FILES = 50;
const DUMP =
  /(^|\/)((surefire|failsafe)-reports\/[^/]+\.dump(stream)?|hs_err_pid\d+\.log|failsafe-summary\.xml)$/;

/** Surefire also dumps after runs that pass, such as when a test writes to the process's own output. */
const DEATHS: readonly [RegExp, string][] = [
  [
    /^Thread dump for process \([^()]*\):$|<failsafe-summary [^<>]*timeout="true"/m,
    'The test JVM ran out of time.',
  ],
  [/A fatal error has been detected by the Java Runtime Environment/, 'The test JVM crashed.'],
  [
    /^java\.lang\.OutOfMemoryError|insufficient memory for the Java Runtime/m,
    'The test JVM ran out of memory.',
  ],
  [
    /Error occurred during initialization of (VM|boot layer)|Could not create the Java Virtual Machine/,
    'The test JVM did not start.',
  ],
  [/The forked VM terminated without properly saying goodbye/, 'The test JVM ended before its tests did.'],
  [
    /^org\.junit\.platform\.commons\.JUnitException: .*failed to discover tests/m,
    'The tests could not be loaded.',
  ],
];

/** The crash that a JVM's dump files tell of. `reports` are the test reports, which show a dump to be an old one. */
export function crashLeftBehind(
  workspace: Workspace,
  reports: readonly string[],
  mask: Mask,
): Failure | undefined {
  // Without a JVM there are no dumps, and no need to look through the workspace again.
  const hasJvm = reports.length === 0 || reports.some((path) => /(^|\/)TEST-/.test(path));
  if (!hasJvm) return undefined;
  for (const report of buildOutputOf(workspace)
    .filter((path) => DUMP.test(path))
    .sort()
    .reverse()
    .slice(0, MAX_FILES)) {
    const text = mask(textOrEmpty(workspace, report));
    const message = DEATHS.find(([pattern]) => pattern.test(text))?.[1];
    if (!message || isOld(report, text, reports, workspace)) continue;
    const names = { name: 'The test run', className: '' };
    return {
      id: testId(names),
      kind: 'crash',
      ...names,
      message,
      type: undefined,
      trace: shortenTrace(stackIn(text)),
      file: undefined,
      report,
      legs: [],
    };
  }
  return undefined;
}

/** Dumps are never overwritten. One is old once the test class that it caught has run to its end. */
function isOld(dump: string, text: string, reports: readonly string[], workspace: Workspace): boolean {
  const timeOf = (path: string) =>
    statSync(join(workspace.root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (workspace.isStale?.(join(workspace.root, dump))) return true;
  const later = reports.filter((report) => timeOf(report) > timeOf(dump));
  const classes = later.map((report) => posix.basename(report, '.xml').replace(/^TEST-/, ''));
  const hasTestFrames = /[\w$](Tests?|IT)\.[\w$]+\(/.test(text);
  return hasTestFrames
    ? classes.some((name) => text.includes(`${name}.`))
    : later.length > 0 && later.length === reports.length;
}

/** The stack of the thread that ran the test, in the form of an exception's. */
function stackIn(dump: string): string {
  const threads = dump.split(/^(?=")/m);
  const thread = threads.find((text) => /\borg\.(junit|testng)\./.test(text)) ?? dump;
  // A fatal error's log gives "j  com.acme.Cart.total()I+4".
  const frames = [...dump.matchAll(/^[jJ] (?:[\d%]+ c\d)? ?([\w.$]+)\(/gm)].map(
    ([, method = '']) => `\tat ${method}(Unknown Source)`,
  );
  return frames.length > 0 ? frames.join('\n') : thread;
}
