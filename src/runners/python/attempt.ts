import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { delimiter, join, posix } from 'node:path';
import type { TestRun } from '../../model/test-run.js';
import type { Command, RunContext, SelectedTest } from '../tool.js';
import { placeHooks, readEvents, sessionsOf, type HookEvent, type Result } from './events.js';
import { coverageOf, outcomesOf } from './outcomes.js';

/** A test that ends its process costs one more start for the tests after it. */
const MAX_STARTS = 10;
const TEST_MODULE = /^(test.*|.*_tests?)\.py$/;
const COMPILED_SOURCE = /\.(c|cc|cpp|h|hpp|pyx|pxd|pxi|rs|f90)$/;

export interface Launch extends Command {
  /** Set unless `farloc run` saw the build start this way. */
  isGuess: boolean;
  /** Workspace folders in which to look for modules that nothing else provides. */
  importRoots: string[];
}

export interface Attempt {
  run: TestRun;
  /** An installed release of the project that differs from the checkout, and that the sandbox's code was put before. */
  stale: string | undefined;
}

/** Runs the tests with one interpreter and one command. */
export async function attempt(
  tests: readonly SelectedTest[],
  launch: Launch,
  context: RunContext,
): Promise<Attempt> {
  const events: HookEvent[] = [];
  const results: Result[] = [];
  let output = '';
  for (let start = 0, isDone = false; !isDone && start < MAX_STARTS; start++) {
    const hooks = mkdtempSync(join(context.scratch, 'python-'));
    placeHooks(hooks);
    const finished = results.map(({ key }) => key);
    writeFileSync(join(hooks, 'plan.json'), JSON.stringify({ ...planOf(tests, launch, context), finished }));
    const searchPath = { ...context.env, ...launch.env }.PYTHONPATH;
    const env = { ...launch.env, PYTHONPATH: [hooks, searchPath].filter(Boolean).join(delimiter) };
    ({ output } = await context.run({ ...launch, args: [...launch.args, ...context.args], env }));
    const processes = readEvents(hooks);
    const sessions = processes.flatMap(sessionsOf);
    for (const event of processes.flat()) events.push(event);
    for (const result of sessions.flatMap((session) => session.results)) results.push(result);
    isDone = !sessions.some(({ hasCrashed }) => hasCrashed);
  }
  const origins = events.filter((event) => event.event === 'origins');
  const [stale] = launch.isGuess ? origins.flatMap((origin) => origin.stale) : [];
  const outcomes = outcomesOf(tests, results);
  const hasLoaded = events.some(({ event }) => event === 'collected') && !results.some(isUnloaded);
  if (outcomes.length === 0 && !hasLoaded) return { run: { status: 'build-error', output }, stale };
  const doubt = doubtOf(
    origins.flatMap(({ foreign }) => foreign),
    context,
  );
  const run: TestRun = {
    status: 'complete',
    tests: outcomes.map(({ id, result, message }) => ({
      id,
      result,
      ...(message !== undefined && { message }),
    })),
    coverage: context.measure ? coverageOf(outcomes, events, context.files) : [],
    output,
    ...(doubt ? { ranSandbox: false, doubt } : origins.length > 0 && { ranSandbox: true }),
  };
  return { run, stale };
}

function isUnloaded({ outcome }: Result): boolean {
  return outcome === 'unloaded';
}

function doubtOf([foreign]: readonly string[], { sandbox }: RunContext): string | undefined {
  if (foreign) return `The tests loaded ${foreign}, which is not this checkout's code as farloc ran it.`;
  const unbuilt = [...sandbox.patched].find((path) => COMPILED_SOURCE.test(path));
  if (unbuilt) return `${unbuilt} would have to be compiled again, and farloc builds no Python extension.`;
  const outside = [...sandbox.patched].find((path) => path.startsWith('../') && path.endsWith('.py'));
  return outside && `${outside} lies outside the workspace, where farloc does not follow imports.`;
}

/** What hooks/farloc_hooks/rerun.py reads. */
function planOf(tests: readonly SelectedTest[], { isGuess, importRoots }: Launch, context: RunContext) {
  const { sandbox, workspace, files } = context;
  const sources = new Set([...files, ...sandbox.patched].filter((path) => path.endsWith('.py')));
  return {
    sandbox: sandbox.root,
    checkout: workspace.root,
    patched: [...sandbox.patched],
    sources: [...sources],
    packages: outermostPackages(sources),
    filters: context.whole ? neighbouringFiles(tests, context) : tests.flatMap(({ filters }) => filters),
    measures: context.measure,
    isGuess,
    importRoots,
  };
}

/** What an installer may have copied: the packages that lie in no other, and the modules that lie in none. */
function outermostPackages(sources: ReadonlySet<string>): string[] {
  const outermost = (path: string): string => {
    const folder = posix.dirname(path);
    if (folder === '.' || folder === '..') return path;
    const above = outermost(folder);
    return above === folder && !sources.has(`${folder}/__init__.py`) ? path : above;
  };
  return [...new Set([...sources].map(outermost))];
}

/** The tests' own files, and the test modules beside them. */
export function neighbouringFiles(tests: readonly SelectedTest[], { files, sandbox }: RunContext): string[] {
  const folders = new Set(tests.map(({ path }) => posix.dirname(path)));
  const beside = [...files].filter(
    (path) => folders.has(posix.dirname(path)) && TEST_MODULE.test(posix.basename(path)),
  );
  return [...new Set([...beside, ...tests.map(({ path }) => path)])]
    .filter((path) => existsSync(join(sandbox.root, path)))
    .sort();
}
