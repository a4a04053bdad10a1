import { existsSync, mkdtempSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Sandbox, TestRun } from '../../model/test-run.js';
import { oncePer } from '../../system/once.js';
import { literalPattern } from '../../system/text.js';
import { groupedBy } from '../launches.js';
import type { FileTree, RunContext, SelectedTest, TestTool } from '../tool.js';
import { BuiltOutput } from './built-output.js';
import { launchOf, scriptFor, type Launch, type NodeTool } from './launch.js';
import { linkModules } from './modules.js';
import { runOf } from './outcomes.js';
import { INSIDE_TOOL, writePreload } from './preload.js';
import { readJournals, recordsOf, type Journal } from './records.js';
import { workspacePath } from './results.js';
import { EVERY_TEST, selectFor } from './selection.js';
import { watchNode } from './watch.js';

/** What the runs in one sandbox share, whatever their tool or project. */
interface State {
  built: BuiltOutput;
  logged: Set<string>;
  isLinked: boolean;
}

const stateOf = oncePer<Sandbox, State>(() => ({
  built: new BuiltOutput(),
  logged: new Set<string>(),
  isLinked: false,
}));

/** A run, with the absolute paths of the scripts that it loaded, other than installed ones. */
interface Attempt {
  run: TestRun;
  loaded: string[];
}

/** Jest, Vitest, Mocha and node:test are all started as the build started them, and steered from within by a preload. */
export function nodeTool(tool: NodeTool): TestTool {
  return {
    name: tool.name,
    remedy: tool.remedy,
    select: (test, tree) => selectFor(tool.name, test, tree),
    run: (tests, context) => runOnSources(tool, tests, context),
    reproduce: (test, tree) => reproduce(tool, test, tree),
    watch: watchNode,
  };
}

/** Only a run shows which built files the tests import. If those prove outdated, they are built and the tests run again. */
async function runOnSources(
  tool: NodeTool,
  tests: readonly SelectedTest[],
  context: RunContext,
): Promise<TestRun> {
  const { sandbox } = context;
  const state = stateOf(sandbox);
  const { built } = state;
  if (!state.isLinked) linkModules(context);
  state.isLinked = true;
  let last: Attempt | undefined;
  for (;;) {
    const { hasBuilt, failed } = await built.update(context);
    if (failed) return { status: 'build-error', output: failed.output };
    if (last && !hasBuilt) return withProvenance(last, built, context);
    last = await attempt(tool, tests, context);
    const paths = last.loaded.flatMap((file) => workspacePath(file, sandbox.root) ?? []);
    const doubtful = built.learn(paths, context);
    if (sandbox.patched.size > 0 || !(await built.refresh(doubtful, context))) continue;
    const fresh = await attempt(tool, tests, context);
    if (failuresOf(last.run).every((id) => failuresOf(fresh.run).includes(id))) last = fresh;
    else for (const folder of doubtful) built.stale.add(folder);
  }
}

function failuresOf(run: TestRun): string[] {
  return run.status === 'complete'
    ? run.tests.filter((it) => it.result === 'failed').map(({ id }) => id)
    : [];
}

function withProvenance({ run, loaded }: Attempt, built: BuiltOutput, context: RunContext): TestRun {
  const { top, checkoutTop } = context.sandbox;
  if (run.status !== 'complete') return run;
  const stray = loaded.find((file) => !workspacePath(file, top));
  const doubt = stray
    ? `The tests load ${workspacePath(stray, checkoutTop) ?? stray} from the checkout, and not from its copy.`
    : built.doubt(context);
  if (doubt !== undefined) return { ...run, ranSandbox: false, doubt };
  if (loaded.length > 0 || run.tests.length === 0) return { ...run, ranSandbox: true };
  return { ...run, doubt: 'The tests ran outside Node, where farloc cannot see which files they load.' };
}

async function attempt(
  tool: NodeTool,
  tests: readonly SelectedTest[],
  context: RunContext,
): Promise<Attempt> {
  const launched = tests
    .filter(({ path }) => existsSync(join(context.sandbox.root, path)))
    .map((test) => ({ ...test, launch: launchOf(tool, test, context) }));
  const [journals, outputs] = [new Array<Journal>(), new Array<string>()];
  for (const group of groupedBy(launched, ({ launch }) => JSON.stringify(launch))) {
    const ran = await start(tool, group[0].launch, group, context);
    journals.push(...ran.journals);
    outputs.push(...ran.outputs);
  }
  const loaded = [...new Set(recordsOf('load', ...journals).map(({ path }) => path))];
  return { run: runOf(tests, journals, outputs.join('\n'), context), loaded };
}

async function start(tool: NodeTool, launch: Launch, tests: readonly SelectedTest[], context: RunContext) {
  const { sandbox, measure, whole } = context;
  const patternOf = (path: string) =>
    whole
      ? EVERY_TEST
      : [...new Set(tests.flatMap((test) => (test.path === path ? test.filters : [])))].join('|');
  const files = Object.fromEntries(tests.map(({ path }) => [join(sandbox.root, path), patternOf(path)]));
  const { option, records } = writePreload(mkdtempSync(join(context.scratch, 'node-')), [tool.name], {
    rerun: {
      ...{ files, measure, whole },
      names: tests.map(({ name }) => name),
      roots: [sandbox.top, sandbox.checkoutTop],
      cache: join(context.shared, 'cache'),
    },
  });
  const env = {
    ...launch.env,
    NODE_OPTIONS: `${option} ${launch.env.NODE_OPTIONS ?? context.env.NODE_OPTIONS ?? ''}`,
    [INSIDE_TOOL]: '',
  };
  const args = [...launch.args, ...context.args];
  const { logged } = stateOf(sandbox);
  const line = `Running ${tool.name} in ${tests[0]?.project ?? '.'} ${launch.origin}.`;
  if (!logged.has(line)) context.log.info(line);
  logged.add(line);
  const outputs: string[] = [];
  for (const own of tool.processes?.(args, Object.keys(files)) ?? [args]) {
    outputs.push(
      (await context.run({ program: launch.program, folder: launch.folder, args: own, env })).output,
    );
  }
  return { journals: readJournals(records), outputs };
}

function reproduce(tool: NodeTool, test: SelectedTest, tree: FileTree): string[] {
  const { words = [], env = {} } = scriptFor(tool, test, tree, {}) ?? {};
  const variables = Object.entries(env).filter(([name]) => !/JUNIT|MOCHA_FILE/.test(name));
  const title = test.name.trim().split(' > ').map(literalPattern);
  const pattern = tool.name === 'node-test' ? title.at(-1) : title.join(tool.name === 'vitest' ? '.+' : ' ');
  const file = posix.relative(`/${test.project}`, `/${test.path}`);
  return [
    ...(variables.length > 0 ? ['env', ...variables.map(([name, value]) => `${name}=${value}`)] : []),
    ...tool.reproduce(words, file, test.isWide ? undefined : `${pattern ?? ''}$`),
  ];
}
