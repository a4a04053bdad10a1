import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { TestRun } from '../../model/test-run.js';
import { groupedBy, joinedRuns, launchOfTest, movedInward } from '../launches.js';
import type { Invocation, RunContext, SelectedTest, TestTool } from '../tool.js';
import { attempt, neighbouringFiles, type Attempt, type Launch } from './attempt.js';
import { likelyEnvironments, namedEnvironment, type Environment } from './environments.js';
import { argumentsFor, importRootOf, runnerOf, selectPython } from './selection.js';
import { watchPython } from './watch.js';

const MAX_ENVIRONMENTS = 5;
const PYTEST_CONFIGS = ['pytest.ini', 'pytest.toml', 'pyproject.toml', 'tox.ini', 'setup.cfg'];
const DJANGO_SETTINGS = /DJANGO_SETTINGS_MODULE['"], {0,9}\s{0,99}['"]([\w.]+)['"]/;

type Tests = readonly [SelectedTest, ...SelectedTest[]];

/** pytest, unittest and Django's runner, with their doctests. */
export const pytest: TestTool = {
  name: 'pytest',
  remedy:
    'Start the tests with farloc run, or name their interpreter with the python option and give their options in rerun-args.',

  select: selectPython,
  watch: watchPython,
  reproduce: (test, tree) => ['python', ...argumentsFor([test], tree, false)],

  async run(tests, context) {
    const present = tests.filter(({ path }) => existsSync(join(context.sandbox.root, path)));
    const runners = new Map(
      groupedBy(present, ({ report }) => report).map(([first]) => [first.report, runnerOf(first, context)]),
    );
    const runs: TestRun[] = [];
    for (const own of groupedBy(present, (test) => launchOfTest(test, context) ?? runners.get(test.report))) {
      runs.push(await runTogether(own, context));
    }
    return joinedRuns(runs);
  },
};

async function runTogether(tests: Tests, context: RunContext): Promise<TestRun> {
  const seen = launchOfTest(tests[0], context);
  const named = context.python === undefined ? undefined : namedEnvironment(context.python, context);
  const watched = seen && { program: seen.program, env: {}, reason: 'as the build did' };
  const remembered = chosen.get(context.shared);
  const known = named ?? watched ?? remembered;
  if (!known) return findEnvironment(tests, context);
  if (remembered?.program !== known.program) choose(known, context);
  const launch = seen ? repeated(seen, tests, known, context) : guessed(tests, known, context);
  return judged(tests, await attempt(tests, launch, context), context);
}

/** The environment of each project's runs, by `RunContext.shared`. */
const chosen = new Map<string, Environment>();

function choose(environment: Environment, { shared, log }: RunContext): void {
  chosen.set(shared, environment);
  log.info(`Running Python tests with ${environment.program} (${environment.reason}).`);
}

/** The environment that ran is taken to be the first in which the failures show again. */
async function findEnvironment(tests: Tests, context: RunContext): Promise<TestRun> {
  const tried: (Attempt & { environment: Environment; merit: number })[] = [];
  for await (const environment of likelyEnvironments(tests, context)) {
    const result = await attempt(tests, guessed(tests, environment, context), context);
    const outcomes = failedBefore(tests, result.run);
    const hasFailed = outcomes.includes('failed');
    const merit =
      Number(outcomes.length > 0) + 2 * Number(hasFailed) + Number(outcomes.length > 0 && !result.stale) / 2;
    tried.push({ ...result, environment, merit });
    if ((hasFailed && !result.stale) || tried.length === MAX_ENVIRONMENTS) break;
  }
  const best = tried.reduce((first, second) => (second.merit > first.merit ? second : first));
  choose(best.environment, context);
  return judged(tests, best, context);
}

/** What has now become of the tests that failed in the build. */
function failedBefore(tests: Tests, run: TestRun): string[] {
  const ids = new Set(tests.filter(({ trace }) => trace !== undefined).map(({ id }) => id));
  return run.status === 'complete'
    ? run.tests.filter(({ id }) => ids.has(id)).map(({ result }) => result)
    : [];
}

/** Where another release is installed, the build may have tested that. Only a failure that shows again rules it out. */
function judged(tests: Tests, { run, stale }: Attempt, { sandbox }: RunContext): TestRun {
  const isOpen = stale && sandbox.patched.size === 0 && !failedBefore(tests, run).includes('failed');
  if (!isOpen || run.status !== 'complete') return run;
  const doubt = `${stale} is another release of this project, so this may not be the environment that ran the tests.`;
  return { ...run, ranSandbox: false, doubt };
}

/** The build's own command. The hooks narrow it to the chosen tests. */
function repeated(seen: Invocation, tests: Tests, environment: Environment, context: RunContext): Launch {
  const { sandbox } = context;
  const env = { ...movedInward(seen.env, context), ...environment.env };
  if (seen.args.length === 0) return guessed(tests, { ...environment, env }, context);
  const folder = sandbox.inward(seen.folder);
  return {
    program: environment.program,
    args: seen.args.map((word) => sandbox.inward(word)),
    env,
    folder: folder.startsWith(sandbox.top) && existsSync(folder) ? folder : context.scratch,
    isGuess: false,
    importRoots: [],
  };
}

function guessed(tests: Tests, { program, env }: Environment, context: RunContext): Launch {
  const [first] = tests;
  const root = importRootOf(first, context);
  const neighbours = context.whole
    ? neighbouringFiles(tests, context).map((path) => ({ ...first, path }))
    : [];
  const args = argumentsFor([first, ...neighbours, ...tests], context, true);
  const isPytest = runnerOf(first, context) === 'pytest';
  return {
    program,
    args: isPytest ? [...args, `--rootdir=${join(context.sandbox.root, root)}`] : args,
    env: { ...(isPytest && djangoSettings(first.project, context)), ...env },
    isGuess: true,
    importRoots: [root, posix.join(first.project, 'src')],
  };
}

/** pytest-django needs the variable that manage.py sets, unless the project's settings for pytest have it. */
function djangoSettings(project: string, { workspace, files, env }: RunContext): NodeJS.ProcessEnv {
  const textOf = (name: string) =>
    files.has(posix.join(project, name)) ? workspace.readText(posix.join(project, name)) : '';
  if (
    env.DJANGO_SETTINGS_MODULE ||
    PYTEST_CONFIGS.some((name) => /DJANGO_SETTINGS_MODULE|--ds\b/.test(textOf(name)))
  )
    return {};
  return { DJANGO_SETTINGS_MODULE: DJANGO_SETTINGS.exec(textOf('manage.py'))?.[1] };
}
