import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { TestRun } from '../../model/test-run.js';
import { groupedBy, joinedRuns, launchOfTest, movedInward } from '../launches.js';
import type { FileTree, Invocation, RunContext, SelectedTest, TestTool } from '../tool.js';
import { attempt, neighbouringFiles, type Attempt, type Launch } from './attempt.js';
import { likelyEnvironments, namedEnvironment, ON_THE_PATH, type Environment } from './environments.js';
import { argumentsFor, importRootOf, runnerOf, selectPython } from './selection.js';
import { watchPython } from './watch.js';

const MAX_ENVIRONMENTS = 5;
const PYTEST_CONFIGS = ['pytest.ini', 'pytest.toml', 'pyproject.toml', 'tox.ini', 'setup.cfg'];
const EXCEPTION = /\b\w{1,80}(Error|Exception)(?=:)/;
const DJANGO_SETTINGS = /DJANGO_SETTINGS_MODULE['"], {0,9}\s{0,99}['"]([\w.]+)['"]/;

type Tests = readonly [SelectedTest, ...SelectedTest[]];

/** pytest, unittest and Django's runner, with their doctests. */
export const pytest: TestTool = {
  name: 'pytest',
  remedy:
    'Start the tests with farloc run, or name their interpreter with the python option and give their options in rerun-args.',

  select: selectPython,
  watch: watchPython,
  reproduce,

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

/** Runs as the others do, and has a name of its own since its users may have no pytest. `pytest` watches for both. */
export const django: TestTool = {
  name: 'django',
  remedy: pytest.remedy,
  run: (tests, context) => pytest.run(tests, context),
  reproduce,

  select(test, tree) {
    const selection = selectPython(test, tree);
    return selection && runnerOf({ ...test, ...selection }, tree) === 'django' ? selection : undefined;
  },
};

function reproduce(test: SelectedTest, tree: FileTree): string[] {
  return ['python', ...argumentsFor([test], tree, false)];
}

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
  const tried: (Attempt & { environment: Environment })[] = [];
  const hasFailed = ({ run }: Attempt) => failsAgain(tests, run);
  const hasRun = ({ run }: Attempt) => run.status === 'complete' && run.tests.length > 0;
  for await (const environment of likelyEnvironments(tests, context)) {
    const result = await attempt(tests, guessed(tests, environment, context), context);
    tried.push({ ...result, environment });
    if ((hasFailed(result) && !result.stale) || tried.length === MAX_ENVIRONMENTS) break;
  }
  const sound = tried.filter(({ stale }) => !stale);
  const [best] = [
    ...[...sound, ...tried].filter(hasFailed),
    // That the tests pass outside the project's own environments does not clear those.
    ...[...sound.filter(({ environment }) => environment !== ON_THE_PATH), ...tried].filter(hasRun),
    ...tried,
  ];
  if (!best) return joinedRuns([]);
  choose(best.environment, context);
  return judged(tests, best, context);
}

/** Whether a test that failed in the build has failed now, and not with an exception that it did not have then. */
function failsAgain(tests: Tests, run: TestRun): boolean {
  const traces = new Map(tests.map(({ id, trace }) => [id, trace]));
  return (run.status === 'complete' ? run.tests : []).some(({ id, result, message = '' }) => {
    const trace = traces.get(id);
    return result === 'failed' && (trace === '' || trace?.includes(EXCEPTION.exec(message)?.[0] ?? ''));
  });
}

/** Where another release is installed, the build may have tested that. Only a failure that shows again rules it out. */
function judged(tests: Tests, { run, stale }: Attempt, { sandbox }: RunContext): TestRun {
  const isOpen = stale && sandbox.patched.size === 0 && !failsAgain(tests, run);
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
