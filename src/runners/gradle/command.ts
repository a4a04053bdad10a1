import { join } from 'node:path';
import {
  argumentsOf,
  launcherOf,
  pathInSandbox,
  type Argument,
  type Launchers,
  type Syntax,
} from '../jvm/launcher.js';
import type { Command, Invocation, RunContext } from '../tool.js';

export const LAUNCHERS: Launchers = {
  tool: 'gradle',
  wrapper: 'gradlew',
  windowsWrapper: 'gradlew.bat',
  installed: 'gradle',
};

const SYNTAX: Syntax = {
  valued: [
    ['--system-prop', '-D'],
    ['--project-prop', '-P'],
    ['--exclude-task', '-x'],
    ['--dependency-verification', '-F'],
    ['--init-script', '-I'],
    ['--gradle-user-home', '-g'],
    ['--include-build'],
    ['--project-dir', '-p'],
  ],
};
/** Long enough for the work between two runs. It ends the daemon where farloc was killed and had no watchdog. */
const IDLE_MS = 120_000;

/** Gradle as the user's command started it, but for its tasks, and with a daemon that no other build can find. */
export function gradleOf(project: string, context: RunContext): Command {
  const calls = context.invocations
    .map((seen) => ({ seen, all: argumentsOf(seen, SYNTAX, context) }))
    .filter(({ all }) => !all.some(({ name, value }) => name === '--exclude-task' && value === 'test'));
  const isHere = ({ seen, all }: (typeof calls)[number]) => {
    const folder = pathInSandbox(
      all.find(({ name }) => name === '--project-dir')?.value ?? '.',
      seen,
      context,
    );
    return join(folder, '/').startsWith(join(context.folder, '/'));
  };
  const call = calls.findLast(isHere) ?? calls.at(-1);
  const launcher = launcherOf(LAUNCHERS, project, context, call?.seen);
  const args = [
    ...launcher.args,
    ...(call?.all.flatMap((argument) => wordsFor(argument, call.seen, context)) ?? []),
    ...context.args,
    // The user's daemon would be out of the time limit's reach, and would hold the first run's environment.
    '--daemon',
    `-Dorg.gradle.daemon.registry.base=${join(context.shared, 'daemon')}`,
    `-Dorg.gradle.daemon.idletimeout=${IDLE_MS}`,
    '-Pkotlin.compiler.execution.strategy=in-process',
    '--console=plain',
    '--continue',
    '--no-scan',
    // The script has to see every project. Unlike the flags, these properties mean nothing to an older Gradle.
    '--no-configure-on-demand',
    '-Dorg.gradle.configuration-cache=false',
    '-Dorg.gradle.unsafe.isolated-projects=false',
    // The watcher could miss a file that was patched a moment ago.
    '-Dorg.gradle.vfs.watch=false',
  ];
  return { ...launcher, args };
}

function wordsFor({ name, value }: Argument, seen: Invocation, context: RunContext): string[] {
  if (value === undefined) return name === '--offline' ? [name] : [];
  switch (name) {
    case '--system-prop':
      return [`-D${value}`];
    case '--project-prop':
      return [`-P${value}`];
    case '--exclude-task':
    case '--dependency-verification':
      return [name, value];
    case '--project-dir':
      return [];
    default:
      return [name, pathInSandbox(value, seen, context)];
  }
}
