import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { hookFile } from '../../system/package-files.js';
import { foldersWith } from '../folders.js';
import {
  agentOption,
  buildAgent,
  JACOCO_VERSION,
  SHORT_BUILD,
  type Agent,
  type JacocoJar,
} from '../jvm/agent.js';
import { runOnJvm } from '../jvm/jvm-run.js';
import { typedLauncher, watchFor } from '../jvm/launcher.js';
import { jvmTestOf } from '../jvm/test-filter.js';
import type { Exit, RunContext, SelectedTest, TestTool } from '../tool.js';
import { gradleOf, LAUNCHERS } from './command.js';

const SETTINGS_FILES = ['settings.gradle', 'settings.gradle.kts'];
const BUILD_FILES = ['build.gradle', 'build.gradle.kts'];
/** In a build's `.gradle` folder. */
const HISTORY = /^(\d.*|buildOutputCleanup|configuration-cache)$/;
/** Twice the time between the daemon's looks at its session file. */
const DAEMON_EXIT_MS = 400;

/** What hooks/rerun.init.gradle reads from the file that FARLOC_RERUN names. Paths are absolute. */
interface GradlePlan {
  tests: { source: string; task: string; filters: string[] }[];
  /** The daemon makes this file, and ends when it is gone. */
  session: string;
  /** Made if the tests want something published to the local Maven repository first. */
  unpublished: string;
  /** Coordinates, and where each jar goes. */
  jars: Record<string, string>;
  jvmOptions: string[];
  /** The part of JAVA_TOOL_OPTIONS that the tests must not inherit. */
  buildOptions: string;
  reports: string;
  whole: boolean;
  /** Whether each test class gets a JVM of its own. */
  isolated: boolean;
}

const agents = new Map<string, Agent | undefined>();

export const gradle: TestTool = {
  name: 'gradle',
  remedy: 'If the build needs properties or flags, give them in rerun-args.',
  fetchesDependencies: true,

  select(test, tree) {
    const found = jvmTestOf(test, tree);
    if (!found) return undefined;
    const { path, classPattern, methodPatterns } = found;
    const [project] = [SETTINGS_FILES, BUILD_FILES].flatMap((names) => foldersWith(names, path, tree.files));
    if (project === undefined) return undefined;
    const filters = methodPatterns.flatMap((method) => [
      `${classPattern}.${method}`,
      `${classPattern}.${method}[*]`,
    ]);
    const isWide = filters.length === 0;
    return { project, path, filters: isWide ? [classPattern] : filters, isWide };
  },

  async run(tests, context) {
    if (!agents.has(context.shared)) agents.set(context.shared, await begin(tests, context));
    const agent = agents.get(context.shared);
    const jvmOptions = agent ? [agentOption(agent, context)] : [];
    const build = (some: readonly SelectedTest[], isolated: boolean) =>
      runTask(':farlocRerun', some, { jvmOptions, isolated }, context);
    const run = await runOnJvm(tests, build, agent, context);
    if (run.status !== 'complete' || !existsSync(unpublishedFile(context))) return run;
    const doubt = 'The tests take code from the local Maven repository, to which farloc does not publish.';
    return { ...run, ranSandbox: false, doubt };
  },

  reproduce(test, tree, invocations = []) {
    const [module = test.project] = foldersWith(BUILD_FILES, test.path, tree.files);
    // A project's name need not be its folder's.
    const folder = posix.relative(`/${test.project}`, `/${module}`);
    const isRow = /^[^([]+\[/.test(test.name);
    const filters = test.filters.filter((filter) => isRow || !filter.endsWith('[*]'));
    return [
      ...typedLauncher(LAUNCHERS, test.project, tree, invocations),
      ...(folder === '' ? [] : ['-p', folder]),
      taskOf(test),
      ...filters.flatMap((filter) => ['--tests', filter]),
    ];
  },

  watch: (context) => watchFor(LAUNCHERS, context),
};

function begin(tests: readonly SelectedTest[], context: RunContext): Promise<Agent | undefined> {
  context.onClose(async () => {
    agents.delete(context.shared);
    rmSync(sessionFile(context), { force: true });
    await setTimeout(DAEMON_EXIT_MS);
  });
  forgetHistory(context);
  const fetch = (wanted: readonly JacocoJar[]) => {
    const jars = wanted.map(
      ({ artifact, classifier, file }) =>
        [`org.jacoco:${artifact}:${JACOCO_VERSION}:${classifier}`, file] as const,
    );
    return runTask('farlocFetch', tests, { jars: Object.fromEntries(jars) }, context);
  };
  return buildAgent(fetch, context);
}

/** The copied history names the outputs in the checkout, which Gradle would delete as a task's earlier ones. */
function forgetHistory({ files, sandbox }: RunContext): void {
  const builds = [...files].filter((path) =>
    [...SETTINGS_FILES, ...BUILD_FILES].includes(posix.basename(path)),
  );
  for (const folder of new Set(builds.map((path) => join(sandbox.root, path, '..', '.gradle')))) {
    for (const name of existsSync(folder) ? readdirSync(folder) : []) {
      if (HISTORY.test(name)) rmSync(join(folder, name), { recursive: true, force: true });
    }
  }
}

function runTask(
  task: string,
  tests: readonly SelectedTest[],
  settings: Partial<GradlePlan>,
  context: RunContext,
): Promise<Exit> {
  const reports = mkdtempSync(join(context.scratch, 'gradle-'));
  const plan: GradlePlan = {
    tests: tests.map((test) => ({
      source: join(context.sandbox.root, test.path),
      task: taskOf(test),
      filters: test.filters,
    })),
    ...{
      session: sessionFile(context),
      unpublished: unpublishedFile(context),
      reports,
      whole: context.whole,
    },
    ...{ jars: {}, jvmOptions: [], buildOptions: SHORT_BUILD, isolated: false, ...settings },
  };
  const planFile = join(reports, 'plan.json');
  writeFileSync(planFile, JSON.stringify(plan));
  const { program, args, env } = gradleOf(tests[0]?.project ?? '.', context);
  const toolOptions = env?.JAVA_TOOL_OPTIONS ?? context.env.JAVA_TOOL_OPTIONS ?? '';
  return context.run({
    program,
    args: [...args, '--init-script', hookFile('gradle', 'rerun.init.gradle'), task],
    env: { ...env, FARLOC_RERUN: planFile, JAVA_TOOL_OPTIONS: `${SHORT_BUILD} ${toolOptions}`.trim() },
    keepsDaemon: true,
  });
}

function sessionFile({ shared }: RunContext): string {
  return join(shared, 'session');
}

function unpublishedFile({ scratch }: RunContext): string {
  return join(scratch, 'unpublished');
}

/** The task that wrote the test's report. */
function taskOf({ report }: SelectedTest): string {
  return /(?:^|\/)test-results\/([^/]+)\/[^/]+$/.exec(report)?.[1] ?? 'test';
}
