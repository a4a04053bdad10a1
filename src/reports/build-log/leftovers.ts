import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { testId, type Failure } from '../../model/failure.js';
import type { Mask } from '../../system/secrets.js';
import type { Workspace } from '../../system/workspace.js';
import { buildOutputOf } from '../discovery.js';
import { textOrEmpty } from '../project-files.js';
import { shortenTrace } from '../reading/failure-text.js';

const MAX_FILES = 500;
const DUMP =
  /(^|\/)((surefire|failsafe)-reports\/[^/]+\.dump(stream)?|hs_err_pid\d+\.log|failsafe-summary\.xml|test-results\/[^/]+\/binary\/(results[\w-]*|output)\.bin)$/;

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

/** Gradle 9 keeps what ended the run among its binary results, and leaves it out of the XML. */
const GRADLE_DEATHS: typeof DEATHS = [
  [
    /Gradle Test Run [^]{0,400}?Process 'Gradle Test Executor \d+' finished with non-zero exit value/,
    'The test JVM ended before its tests did.',
  ],
  [/Gradle Test Run [^]{0,400}?Could not stop all services/, 'The test JVM was stopped, as by a timeout.'],
];

/** The crash that a JVM's dump files tell of. `reports` are the test reports, which show a dump to be an old one. */
export function crashLeftBehind(
  workspace: Workspace,
  reports: readonly string[],
  mask: Mask,
): Failure | undefined {
  if (!mayBeOfJvm(reports)) return undefined;
  const dumps = buildOutputOf(workspace).filter((path) => DUMP.test(path));
  for (const report of dumps.sort().reverse().slice(0, MAX_FILES)) {
    const isBinary = report.endsWith('.bin');
    const text = isBinary ? '' : mask(textOrEmpty(workspace, report));
    const message = isBinary ? gradleDeath(report, workspace) : deathIn(text, DEATHS);
    if (!message || workspace.isStale?.(join(workspace.root, report))) continue;
    if (!isBinary && isOld(report, text, reports, workspace)) continue;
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

/** Other builds leave nothing of the kind, and so the workspace need not be searched again. */
export function mayBeOfJvm(reports: readonly string[]): boolean {
  return reports.length === 0 || reports.some((path) => /(^|\/)TEST-/.test(path));
}

/** Dumps are never overwritten. One is old once the test class that it caught has run to its end in a later build. */
function isOld(dump: string, text: string, reports: readonly string[], workspace: Workspace): boolean {
  const timeOf = (path: string) =>
    statSync(join(workspace.root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  // A JVM that ran out of time may yet finish its class. Surefire names its dump and its command line after the run.
  const run = /\d{4}-[\dT_-]+-jvmRun/.exec(posix.basename(dump))?.[0];
  const later = reports.filter(
    (report) => timeOf(report) > timeOf(dump) && !(run && textOrEmpty(workspace, report).includes(run)),
  );
  const classes = later.map((report) => posix.basename(report, '.xml').replace(/^TEST-/, ''));
  const hasTestFrames = /[\w$](Tests?|IT)\.[\w$]+\(/.test(text);
  return hasTestFrames
    ? classes.some((name) => text.includes(`${name}.`))
    : later.length > 0 && later.length === reports.length;
}

function deathIn(text: string, deaths: typeof DEATHS): string | undefined {
  return deaths.find(([pattern]) => pattern.test(text))?.[1];
}

function gradleDeath(path: string, workspace: Workspace): string | undefined {
  // Gradle 8 keeps the output as the tests run, and writes their results only once all have.
  if (path.endsWith('/output.bin')) {
    const hasResults = workspace.realPath(posix.join(path, '../results.bin')) !== undefined;
    return hasResults ? undefined : 'The test run ended before it wrote its results.';
  }
  try {
    return deathIn(workspace.readBytes(path).toString('latin1'), GRADLE_DEATHS);
  } catch {
    return undefined;
  }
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
