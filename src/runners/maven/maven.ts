import type { CompleteRun } from '../../model/test-run.js';
import { agentOption, buildAgent, SHORT_BUILD, type Agent } from '../jvm/agent.js';
import { runOnJvm } from '../jvm/jvm-run.js';
import { typedLauncher, watchFor } from '../jvm/launcher.js';
import { readOrigins } from '../jvm/origins.js';
import { jvmTestOf } from '../jvm/test-filter.js';
import type { Command, Exit, RunContext, SelectedTest, TestTool } from '../tool.js';
import { BuildOutput } from './build-output.js';
import {
  filterOf,
  isIntegration,
  LAUNCHERS,
  mavenOf,
  moduleArguments,
  modulePath,
  profilesOf,
  testArguments,
} from './command.js';
import { fetchJacoco } from './download.js';
import { moduleOf, reactorOf } from './reactor.js';

const GRADLE_REPORT = /(^|\/)build\/test-results\//;
/** Maven spends much of a short run on loading its own classes, which have been verified often enough. */
const QUICK_START =
  '-XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote';

/** What one project's runs learn from each other. */
interface Memory {
  launcher: Command;
  agent: Agent | undefined;
  output: BuildOutput;
  /** The modules whose tests have run, so that Maven has checked their classes and has their dependencies. */
  built: Set<string>;
  phase: 'test' | 'package';
}

const memories = new Map<string, Memory>();

export const maven: TestTool = {
  name: 'maven',
  remedy: 'Give any profiles, properties or settings file that the build needs in rerun-args.',
  fetchesDependencies: true,

  select(test, tree) {
    const found = GRADLE_REPORT.test(test.report) ? undefined : jvmTestOf(test, tree);
    const module = found && moduleOf(found.path, tree);
    if (!found || module === undefined) return undefined;
    const { path, classPattern, methodPatterns } = found;
    // JUnit 4 wants the brackets for a parameterised test, and JUnit 5 wants none.
    const filters = methodPatterns.map((method) => `${classPattern}#${method}+${method}[*]`);
    const isWide = filters.length === 0;
    return { project: reactorOf(module, tree), path, filters: isWide ? [classPattern] : filters, isWide };
  },

  async run(tests, context) {
    const memory = memories.get(context.shared) ?? (await begin(tests[0]?.project ?? '.', context));
    await memory.output.refresh();
    const run = await runOnJvm(
      tests,
      (some, isolated) => build(some, isolated, memory, context),
      memory.agent,
      context,
    );
    return run.status === 'complete' && run.ranSandbox ? { ...run, ...doubtOfOutput(context) } : run;
  },

  reproduce(test, tree, invocations = []) {
    // JUnit 4's form of a parameterised test only clutters the others.
    const isRow = /^[^({]*\[/.test(test.name);
    const filters = isRow ? test.filters : test.filters.map((filter) => filter.replace(/\+.*/, ''));
    const filter = filterOf([{ ...test, filters }]);
    const modules = moduleArguments([modulePath(test, tree)]);
    const lenient = (plugin: string) => `-D${plugin}.failIfNoSpecifiedTests=false`;
    const goal = isIntegration(test)
      ? ['verify', `-Dit.test=${filter}`, `-Dtest=${filterOf([])}`, lenient('surefire'), lenient('failsafe')]
      : ['test', `-Dtest=${filter}`, ...(modules.length > 0 ? [lenient('surefire')] : [])];
    return [
      ...typedLauncher(LAUNCHERS, test.project, tree, invocations),
      ...profilesOf(invocations),
      ...modules,
      ...goal,
    ];
  },

  watch: (context) => watchFor(LAUNCHERS, context),
};

async function begin(project: string, context: RunContext): Promise<Memory> {
  const launcher = mavenOf(project, context);
  const agent = await buildAgent((jars) => fetchJacoco(jars, launcher, context), context);
  const memory: Memory = {
    launcher,
    agent,
    output: new BuildOutput(context),
    built: new Set(),
    phase: 'test',
  };
  memories.set(context.shared, memory);
  context.onClose(() => void memories.delete(context.shared));
  context.log.info(
    `Maven runs as: ${[launcher.program, ...launcher.args].join(' ').replace(/(-D[^\s=]+)=\S*/g, '$1=…')}`,
  );
  return memory;
}

async function build(
  tests: readonly SelectedTest[],
  isolated: boolean,
  memory: Memory,
  context: RunContext,
): Promise<Exit> {
  const { launcher, agent, output, built } = memory;
  const modules = tests.map((test) => modulePath(test, context));
  const isSettled = !output.needsFullCheck && modules.every((module) => built.has(module));
  const env = { ...context.env, ...launcher.env };
  // Unlike the argLine property, this reaches the tests whatever the pom says, even when they are not forked.
  const toolOptions = [env.JAVA_TOOL_OPTIONS, agent && `"${agentOption(agent, context)}"`];
  const start = (phase: string) =>
    context.run({
      program: launcher.program,
      args: [
        ...launcher.args,
        ...testArguments(tests, context),
        // Despite the name, it is with `false` that the plugin compiles just the sources that lack a newer class.
        ...(isSettled ? ['--offline', '-Dmaven.compiler.useIncrementalCompilation=false'] : []),
        ...(isolated ? ['-DreuseForks=false'] : []),
        // That phase stops the servers that integration tests start.
        tests.some(isIntegration) ? 'post-integration-test' : phase,
      ],
      env: {
        ...launcher.env,
        JAVA_TOOL_OPTIONS: toolOptions.filter(Boolean).join(' '),
        MAVEN_OPTS: `${SHORT_BUILD} ${QUICK_START} ${env.MAVEN_OPTS ?? ''}`.trim(),
      },
    });

  let exit = await start(memory.phase);
  // These files compiled in CI. So a module may want another's jar, which the `test` phase does not make.
  const mayNeedJars = built.size === 0 && context.sandbox.patched.size === 0 && !modules.includes('');
  if (mayNeedJars && exit.code !== 0 && !tests.some(isIntegration)) {
    const packaged = await start('package');
    if (packaged.code === 0) [exit, memory.phase] = [packaged, 'package'];
  }
  if (exit.code === 0) {
    output.needsFullCheck = false;
    for (const module of modules) built.add(module);
  }
  return exit;
}

/** Stale classes are cleared from `target` alone. */
function doubtOfOutput(context: RunContext): Partial<CompleteRun> {
  const top = context.sandbox.top.replaceAll('\\', '/');
  const folders = [...readOrigins(context).values()]
    .flat()
    .filter((url) => url.includes(top) && url.endsWith('/'));
  const elsewhere = folders
    .map((url) => url.slice(url.indexOf(top) + top.length))
    .find((path) => !path.includes('/target/'));
  if (elsewhere === undefined || context.sandbox.revision === 0) return {};
  return {
    ranSandbox: undefined,
    doubt: `The build keeps its classes in .${elsewhere}, where old ones may remain.`,
  };
}
