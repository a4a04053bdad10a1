import { existsSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import {
  argumentsOf,
  launcherOf,
  parseArguments,
  pathInSandbox,
  type Argument,
  type Launchers,
  type Syntax,
} from '../jvm/launcher.js';
import type { Command, FileTree, Invocation, RunContext, SelectedTest } from '../tool.js';
import { moduleOf } from './reactor.js';

export const LAUNCHERS: Launchers = {
  tool: 'maven',
  wrapper: 'mvnw',
  windowsWrapper: 'mvnw.cmd',
  installed: 'mvn',
};
const SYNTAX: Syntax = {
  valued: [
    ['--define', '-D'],
    ['--activate-profiles', '-P'],
    ['--settings', '-s'],
    ['--global-settings', '-gs'],
    ['--toolchains', '-t'],
    ['--global-toolchains', '-gt'],
    ['--file', '-f'],
  ],
};

const FAILSAFE_REPORT = /(^|\/)failsafe-reports\//;
const SKIPS_TESTS = /^(skipTests|maven\.test\.skip)(=true)?$/;
const KEPT_FLAG = /^(-o|--offline|-nsu|--no-snapshot-updates)$/;
const NO_TEST = 'NoTestHasThisName';
/** cmd.exe takes 8,191 characters. */
const MAX_FILTER_LENGTH = process.platform === 'win32' ? 3000 : 100_000;
/** These check style or licences, rewrite sources or write reports. None has a bearing on a test. */
const SKIPPED_PLUGINS = [
  ...['rat', 'license', 'enforcer', 'animal.sniffer', 'forbiddenapis', 'modernizer', 'japicmp', 'revapi'],
  ...['checkstyle', 'spotbugs', 'pmd', 'cpd', 'ktlint', 'detekt'],
  ...['spotless.check', 'spotless.apply', 'spring-javaformat', 'formatter', 'impsort', 'fmt'],
  ...['jacoco', 'maven.javadoc', 'maven.source', 'cyclonedx'],
];
const PROPERTIES = [
  'maven.test.failure.ignore=true',
  'surefire.skipAfterFailureCount=0',
  // Upstream modules have none of the tests. The property's name depends on the plugin's version.
  ...['surefire.', 'failsafe.', 'it.'].map((prefix) => `${prefix}failIfNoSpecifiedTests=false`),
  'failIfNoTests=false',
  // A cache could answer for the tests, and should not learn of an experiment.
  ...['maven.build.cache', 'develocity.cache.local', 'develocity.cache.remote'].map(
    (name) => `${name}.enabled=false`,
  ),
  'scan=false',
  // Nothing from the sandbox may reach the local repository.
  'maven.install.skip=true',
  // Its daemon would not outlive the run.
  'kotlin.compiler.daemon=false',
  ...SKIPPED_PLUGINS.map((plugin) => `${plugin}.skip=true`),
];

/** Maven as the user's command started it: its launcher, profiles, properties and settings, but none of its goals. */
export function mavenOf(project: string, context: RunContext): Command {
  const calls = context.invocations.map((seen) => ({ seen, all: argumentsOf(seen, SYNTAX, context) }));
  const testing = calls.filter(({ all }) => runsTests(all));
  const isHere = ({ seen, all }: (typeof calls)[number]) => {
    const pom = pathInSandbox(all.find(({ name }) => name === '--file')?.value ?? '.', seen, context);
    return join(pom, '/').startsWith(join(context.folder, '/'));
  };
  const call = testing.findLast(isHere) ?? testing.at(-1);
  const launcher = launcherOf(LAUNCHERS, project, context, call?.seen);
  const kept = call?.all.flatMap((argument) => wordsFor(argument, call.seen, context)) ?? [];
  return { ...launcher, args: [...launcher.args, '-B', ...kept, ...context.args] };
}

/** Of all that the user's command set, only these are safe to show: a property may hold a password. */
export function profilesOf(invocations: readonly Invocation[]): string[] {
  const testing = invocations
    .filter(({ tool }) => tool === LAUNCHERS.tool)
    .map(({ args }) => parseArguments(args, SYNTAX))
    .findLast(runsTests);
  return (testing ?? []).flatMap(({ name, value = '' }) =>
    name === '--activate-profiles' && !value.includes('$') ? `-P${value}` : [],
  );
}

function runsTests(all: readonly Argument[]): boolean {
  return !all.some(({ value = '' }) => SKIPS_TESTS.test(value));
}

function wordsFor({ name, value }: Argument, seen: Invocation, context: RunContext): string[] {
  if (value === undefined) return KEPT_FLAG.test(name) ? [name] : [];
  if (name === '--activate-profiles') return [`-P${value}`];
  if (name === '--define') {
    const repository = /^maven\.repo\.local=(.+)/.exec(value)?.[1];
    if (repository !== undefined) return [`-Dmaven.repo.local=${pathInSandbox(repository, seen, context)}`];
    return /^(it\.)?test=/.test(value) && !context.whole ? [] : [`-D${value}`];
  }
  const file = pathInSandbox(value, seen, context);
  if (name !== '--file') return [name, file];
  // The run starts in the outermost build that holds the test, so only a pom by another name is news.
  return dirname(file) === context.folder && file.endsWith('.xml') ? ['-f', basename(file)] : [];
}

/** What chooses the modules and the tests, and turns off all that they do not need. */
export function testArguments(tests: readonly SelectedTest[], context: RunContext): string[] {
  const integration = tests.filter(isIntegration);
  const unit = tests.filter((test) => !isIntegration(test));
  const filters = [
    ...(context.whole && unit.length > 0 ? [] : [`test=${filterOf(unit)}`]),
    ...(context.whole || integration.length === 0 ? [] : [`it.test=${filterOf(integration)}`]),
  ];
  // A module that the pull request adds is not in the base.
  const modules = tests.map((test) => modulePath(test, context));
  const present = modules.filter((module) => existsSync(join(context.folder, module, 'pom.xml')));
  return [
    '--fail-at-end',
    ...moduleArguments(present.length > 0 ? present : modules),
    ...[...PROPERTIES, ...filters].map((property) => `-D${property}`),
  ];
}

export function isIntegration({ report }: SelectedTest): boolean {
  return FAILSAFE_REPORT.test(report);
}

/** The test's module from its project's folder; empty for that folder itself. */
export function modulePath({ project, path }: SelectedTest, tree: FileTree): string {
  return posix.relative(`/${project}`, `/${moduleOf(path, tree) ?? project}`);
}

/** Only these modules, and those they depend on. */
export function moduleArguments(modules: readonly string[]): string[] {
  return modules.includes('') ? [] : ['-pl', [...new Set(modules)].sort().join(','), '-am'];
}

/** Each class once: Surefire before 2.19 heeds only its first mention. */
export function filterOf(tests: readonly SelectedTest[]): string {
  const methodsByClass = new Map<string, string[]>();
  for (const filter of new Set(tests.flatMap((test) => test.filters))) {
    const [className = '', methods = ''] = filter.split('#');
    methodsByClass.set(className, [...(methodsByClass.get(className) ?? []), methods]);
  }
  const narrow = [...methodsByClass]
    .map(([className, methods]) => (methods.includes('') ? className : `${className}#${methods.join('+')}`))
    .join(',');
  const filter = narrow.length > MAX_FILTER_LENGTH ? [...methodsByClass.keys()].join(',') : narrow;
  // The launcher of Maven 4.0.0-rc-5 gives its arguments to `eval`. To Surefire, `?` is any one character.
  return filter.replaceAll('$', '?') || NO_TEST;
}
