import { posix } from 'node:path';
import { foldersWith } from '../folders.js';
import { runFromReports } from '../from-reports.js';
import { Jacoco } from '../jvm/jacoco.js';
import { jvmTestOf } from '../jvm/test-filter.js';
import { launcherOf } from '../jvm/wrapper.js';
import type { TestTool, Command, RunContext, SelectedTest } from '../tool.js';
import { fetchJacoco } from './download.js';
import { reactorOf } from './reactor.js';

const LAUNCHERS = { wrapper: 'mvnw', windowsWrapper: 'mvnw.cmd', installed: 'mvn' };
const GRADLE_REPORT = /(^|\/)build\/test-results\//;
const FAILSAFE_REPORT = /(^|\/)failsafe-reports\//;
/** Surefire quotes the command line of a JVM that died at its start, as one with two JaCoCo agents does. */
const SECOND_AGENT = /-javaagent:.*org\.jacoco\.agent/;
const NO_TEST = 'NoTestHasThisName';

const PROPERTIES = [
  // Maven reads these from the environment, so no test name passes through mvn's script or through cmd.exe.
  'test=${env.FARLOC_TESTS}',
  'it.test=${env.FARLOC_INTEGRATION_TESTS}',
  'maven.test.failure.ignore=true',
  // Upstream modules have none of the tests. The property's name depends on the plugin's version.
  ...['surefire.', 'failsafe.', 'it.'].map((prefix) => `${prefix}failIfNoSpecifiedTests=false`),
  'failIfNoTests=false',
  // These may object to the reports of the first run, or take long, and have no bearing on a test.
  ...['rat', 'checkstyle', 'spotless.check', 'spotless.apply', 'spotbugs', 'pmd', 'cpd', 'maven.javadoc'].map(
    (plugin) => `${plugin}.skip=true`,
  ),
];

export const maven: TestTool = {
  name: 'maven',
  remedy:
    'Check that Maven can download JaCoCo, and give any profiles, properties or settings file in rerun-args.',

  select(test, tree) {
    const found = GRADLE_REPORT.test(test.report) ? undefined : jvmTestOf(test, tree);
    const [module] = found ? foldersWith(['pom.xml'], found.path, tree.files) : [];
    if (!found || module === undefined) return undefined;
    const { path, classPattern, methodPatterns } = found;
    // JUnit 4 wants the brackets for a parameterised test, and JUnit 5 wants none.
    const filters = methodPatterns.map((method) => `${classPattern}#${method}+${method}[*]`);
    const isWide = filters.length === 0;
    return { project: reactorOf(module, tree), path, filters: isWide ? [classPattern] : filters, isWide };
  },

  async run(tests, context) {
    const launcher = launcherOf(LAUNCHERS, tests[0]?.project ?? '.', context);
    const jacoco = new Jacoco(context);
    await fetchJacoco(jacoco, launcher, context);
    const build = buildCommand(launcher, tests, context);
    // Unlike the argLine property, this reaches the tests whatever the pom says, even when they are not forked.
    const JAVA_TOOL_OPTIONS = `${context.env.JAVA_TOOL_OPTIONS ?? ''} "${jacoco.agentArgument()}"`.trim();
    const exit = await context.run(extended(build, ['jacoco.skip=true'], { JAVA_TOOL_OPTIONS }));
    const reports = await jacoco.reports();
    if (reports.length > 0 || !SECOND_AGENT.test(exit.output))
      return runFromReports(tests, exit, context, reports);
    // The pom does not let its own agent be skipped, so that one does the measuring.
    const { dataFile, classDump } = jacoco;
    const redirection = [`destFile=${dataFile}`, `classDumpDir=${classDump}`, 'append=true'];
    const second = await context.run(
      extended(
        build,
        redirection.map((setting) => `jacoco.${setting}`),
      ),
    );
    return runFromReports(tests, second, context, await jacoco.reports());
  },
};

function buildCommand(launcher: Command, tests: readonly SelectedTest[], context: RunContext): Command {
  const integration = tests.filter(({ report }) => FAILSAFE_REPORT.test(report));
  const unit = tests.filter((test) => !integration.includes(test));
  const args = [
    ...launcher.args,
    '-B',
    ...moduleArguments(tests, context),
    ...[...PROPERTIES, ...(context.measure ? ['reuseForks=false'] : [])].map((property) => `-D${property}`),
    ...context.args,
    // That phase stops the servers that integration tests start.
    integration.length > 0 ? 'post-integration-test' : 'test',
  ];
  const env = { FARLOC_TESTS: filterOf(unit), FARLOC_INTEGRATION_TESTS: filterOf(integration) };
  return { program: launcher.program, args, env };
}

/** Each class once: Surefire before 2.19 heeds only its first mention. */
function filterOf(tests: readonly SelectedTest[]): string {
  const methodsByClass = new Map<string, string[]>();
  for (const filter of new Set(tests.flatMap((test) => test.filters))) {
    const [className = '', methods = ''] = filter.split('#');
    methodsByClass.set(className, [...(methodsByClass.get(className) ?? []), methods]);
  }
  const classes = [...methodsByClass].map(([className, methods]) =>
    methods.includes('') ? className : `${className}#${methods.join('+')}`,
  );
  return classes.join(',') || NO_TEST;
}

/** Only the modules that hold the tests, and those they depend on. */
function moduleArguments(tests: readonly SelectedTest[], { files }: RunContext): string[] {
  const modules = tests.map(({ project, path }) =>
    posix.relative(`/${project}`, `/${foldersWith(['pom.xml'], path, files)[0] ?? project}`),
  );
  return modules.includes('') ? [] : ['-pl', [...new Set(modules)].join(','), '-am'];
}

function extended(command: Command, properties: readonly string[], env: NodeJS.ProcessEnv = {}): Command {
  const args = [...command.args, ...properties.map((property) => `-D${property}`)];
  return { program: command.program, args, env: { ...command.env, ...env } };
}
