import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { testId } from '../../model/failure.js';
import type { TestCoverage, TestOutcome, TestRun } from '../../model/test-run.js';
import type { TestCase } from '../../reports/formats/junit.js';
import { literalPattern } from '../../system/text.js';
import { foldersWith } from '../folders.js';
import { groupedBy, joinedRuns, movedInward } from '../launches.js';
import type { FileTree, Invocation, RunContext, SelectedTest, TestRef, TestTool } from '../tool.js';
import { TestBinary, type Execution, type Recipe } from './binary.js';
import { sortFlags } from './flags.js';
import { Packages } from './packages.js';
import { watchGo } from './watch.js';

/** TestMain is what gotestsum calls a package that failed outside its tests. */
const TEST_NAME = /^(?!TestMain$)(Test|Example|Fuzz)\S*$/;

type Tests = readonly [SelectedTest, ...SelectedTest[]];

export const go: TestTool = {
  name: 'go',
  remedy: 'Start the tests with farloc run, or give the flags that they need in rerun-args.',
  fetchesDependencies: true,
  watch: watchGo,

  select(test, tree) {
    const path = TEST_NAME.test(test.name) ? fileOf(test, tree) : undefined;
    const [project] = path === undefined ? [] : foldersWith(['go.mod'], path, tree.files);
    if (path === undefined || project === undefined) return undefined;
    const levels = test.name.split('/').map((level) => `^${literalPattern(level)}$`);
    return { project, path, filters: [levels.join('/')] };
  },

  reproduce({ project, path, filters }, tree) {
    const folder = posix.relative(`/${project}`, `/${posix.dirname(path)}`);
    return [
      'go',
      'test',
      ...tagFlags([path], tree),
      `-run=${filters.join('|')}`,
      folder ? `./${folder}` : '.',
    ];
  },

  async run(tests, context) {
    const runs: TestRun[] = [];
    for (const own of groupedBy(tests, ({ path }) => posix.dirname(path))) {
      const recipe = recipeOf(own, context);
      if (existsSync(recipe.folder))
        runs.push(await runPackage(own, new TestBinary(recipe, context), context));
    }
    return joinedRuns(runs);
  },
};

const packagesOfTrees = new WeakMap<FileTree['files'], Packages>();

function packagesOf({ workspace, files }: FileTree): Packages {
  const packages = packagesOfTrees.get(files) ?? new Packages(workspace, files);
  packagesOfTrees.set(files, packages);
  return packages;
}

function fileOf({ source, className, name }: TestRef, tree: FileTree): string | undefined {
  if (source && !source.path.endsWith('.go')) return undefined;
  const packages = packagesOf(tree);
  const { files = [] } = packages.find(className) ?? {};
  return files.find((path) => packages.testsIn(path).includes(topLevel(name))) ?? source?.path ?? files[0];
}

function topLevel(name: string): string {
  return name.replace(/\/.*/, '');
}

function tagFlags(paths: readonly string[], tree: FileTree): string[] {
  const tags = new Set(paths.flatMap((path) => packagesOf(tree).tagsOf(path)));
  return tags.size > 0 ? [`-tags=${[...tags].join(',')}`] : [];
}

function recipeOf(tests: Tests, context: RunContext): Recipe {
  const [{ path, className }] = tests;
  const { sandbox, env } = context;
  const needed = tagFlags(
    tests.map((test) => test.path),
    context,
  );
  const seen = launchFor(tests, context);
  const variables = movedInward(seen?.env, context);
  const inherited = { ...env, ...variables }.GOFLAGS?.split(' ') ?? [];
  const words = [...(seen?.args.slice(1) ?? []).map((word) => sandbox.inward(word))];
  const parts = [inherited, words, context.args].map(sortFlags);
  const build = parts.slice(1).flatMap((part) => part.build);
  const hasTags = parts.some((part) => part.build.some((flag) => flag.startsWith('-tags=')));
  return {
    program: seen?.program ?? 'go',
    folder: join(sandbox.root, posix.dirname(path)),
    className,
    flags: { build: hasTags ? build : [...needed, ...build], binary: parts.flatMap((part) => part.binary) },
    env: variables,
  };
}

/** Of several, the last that started nearest to the package with the tags that its tests need: a failure ends most builds. */
function launchFor(tests: Tests, context: RunContext): Invocation | undefined {
  const file = join(context.workspace.root, tests[0].path);
  const tags = tests.flatMap(({ path }) => packagesOf(context).tagsOf(path));
  const fit = ({ folder, args }: Invocation) =>
    2 * Number(file.startsWith(join(folder, '/'))) +
    Number(tags.every((tag) => args.join(' ').includes(tag)));
  return context.invocations.toSorted((a, b) => fit(a) - fit(b)).at(-1);
}

async function runPackage(tests: Tests, binary: TestBinary, context: RunContext): Promise<TestRun> {
  const { program, code, output } = await binary.build();
  if (code !== 0) return { status: 'build-error', output };
  const run = context.measure ? runApart : runTogether;
  const executions = program === undefined ? [] : await run(tests, program, binary, context);
  const printed =
    executions.findLast((execution) => execution.code !== 0)?.output ?? executions.at(-1)?.output ?? output;
  // As when a package's `init` or TestMain panics.
  if (executions.length > 0 && executions.every(({ cases, code }) => cases.length === 0 && code !== 0)) {
    return { status: 'crashed', output: printed };
  }
  const outcomes = new Map<string, TestOutcome>();
  const coverage: TestCoverage[] = [];
  for (const { cases, chosen, coverage: lines } of executions) {
    const own = chosen.flatMap(({ id, name }) =>
      outcomeOf(
        id,
        cases.find((ran) => ran.name === name),
      ),
    );
    const others = context.whole ? cases.flatMap((ran) => outcomeOf(testId(ran), ran)) : [];
    for (const outcome of [...others, ...own]) outcomes.set(outcome.id, outcome);
    if (lines && own.length > 0) coverage.push({ tests: own.map(({ id }) => id), lines });
  }
  return { status: 'complete', tests: [...outcomes.values()], coverage, output: printed, ranSandbox: true };
}

type Chosen = Execution & { chosen: readonly SelectedTest[] };

/** A binary has one set of counters, so each test gets a process. */
async function runApart(tests: Tests, program: string, binary: TestBinary): Promise<Chosen[]> {
  const executions: Chosen[] = [];
  const forPanics = new Map<string, string | undefined>();
  for (const chosen of groupedBy(tests, ({ name }) => name)) {
    const [{ name, filters }] = chosen;
    const execution = await binary.execute(program, filters.join('|'));
    const top = topLevel(name);
    const hasPanicked = execution.hasCrashed && execution.cases.length > 0 && !execution.coverage;
    if (hasPanicked && !forPanics.has(top)) forPanics.set(top, await binary.buildForPanic(top));
    const second = hasPanicked ? forPanics.get(top) : undefined;
    const { coverage } = second ? await binary.execute(second, filters.join('|')) : execution;
    executions.push({ ...execution, coverage, chosen });
  }
  return executions;
}

/** In one process and in the package's order. The tests that a crash cuts off get another. */
async function runTogether(
  tests: Tests,
  program: string,
  binary: TestBinary,
  { whole }: RunContext,
): Promise<Chosen[]> {
  const executions: Chosen[] = [];
  let waiting: readonly SelectedTest[] = tests;
  while (waiting.length > 0) {
    const pattern = whole ? '' : [...new Set(waiting.flatMap(({ filters }) => filters))].join('|');
    const execution = await binary.execute(program, pattern);
    executions.push({ ...execution, chosen: waiting });
    const rest = waiting.filter(({ name }) => !execution.cases.some((ran) => ran.name === name));
    waiting = execution.hasCrashed && !whole && rest.length < waiting.length ? rest : [];
  }
  return executions;
}

function outcomeOf(id: string, ran: TestCase | undefined): TestOutcome[] {
  if (ran?.outcome === 'passed') return [{ id, result: 'passed' }];
  // Lines move when a change is undone, and addresses in every run.
  const message = ran?.fault?.message.replace(/(?<=\.go):\d+|(?<=0x)[\da-f]{6,}/g, '');
  return message === undefined ? [] : [{ id, result: 'failed', message }];
}
