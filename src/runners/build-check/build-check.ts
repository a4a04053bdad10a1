import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { lendInstalled } from '../command/command.js';
import { LAUNCHERS as GRADLE } from '../gradle/command.js';
import { installedFile, packageIn } from '../javascript/packages.js';
import { launcherOf } from '../jvm/launcher.js';
import { LAUNCHERS as MAVEN } from '../maven/command.js';
import { likelyEnvironments, namedEnvironment, type Environment } from '../python/environments.js';
import type { Command, FileTree, RunContext, TestTool } from '../tool.js';

const MAX_CHECKS = 3;
/** The first error comes early, and the tool's verdict last. */
const KEPT_LINES = 20_000;
/** No test bears this name, so every suite loads and none runs. */
const NO_TEST = 'farloc-runs-no-test';

/** A command that compiles or loads a project's code and tests, and runs no test. */
interface Check {
  /** As the `rerun` option spells it. */
  name: string;
  buildFile: RegExp;
  fits?(folder: string, tree: FileTree): boolean;
  commands(folder: string, context: RunContext): Command[] | Promise<Command[]>;
}

const CHECKS: readonly Check[] = [
  {
    name: 'maven',
    buildFile: /^pom\.xml$/,
    commands(folder, context) {
      const launcher = launcherOf(MAVEN, folder, context);
      return [{ ...launcher, args: [...launcher.args, '--batch-mode', ...context.args, 'test-compile'] }];
    },
  },
  {
    name: 'gradle',
    buildFile: /^(build|settings)\.gradle(\.kts)?$/,
    commands(folder, context) {
      const launcher = launcherOf(GRADLE, folder, context);
      return [
        {
          ...launcher,
          args: [...launcher.args, '--no-daemon', '--console=plain', ...context.args, 'testClasses'],
        },
      ];
    },
  },
  {
    name: 'go',
    buildFile: /^go\.mod$/,
    commands: (_, { args }) => [{ program: 'go', args: ['test', ...args, '-run', NO_TEST, './...'] }],
  },
  {
    name: 'pytest',
    buildFile: /^(pyproject\.toml|setup\.(py|cfg)|pytest\.ini|tox\.ini|requirements.*\.txt|manage\.py)$/,
    async commands(folder, context) {
      const { program, env } = await pythonOf(folder, context);
      const isDjango = context.files.has(posix.join(folder, 'manage.py'));
      const args = isDjango
        ? ['manage.py', 'check']
        : ['-m', 'pytest', '--collect-only', '-q', ...context.args];
      return [{ program, env, args }];
    },
  },
  scriptCheck('vitest', 'vitest.mjs', ['run', '--reporter=default']),
  scriptCheck('jest', 'bin/jest.js', ['--ci', '--coverage=false', '--reporters=default']),
];

function scriptCheck(name: string, file: string, flags: readonly string[]): Check {
  return {
    name,
    buildFile: /^package\.json$/,
    fits: (folder, tree) => name in (packageIn(folder, tree)?.dependencies ?? {}),
    commands(folder, context) {
      lendInstalled(context);
      const node = (script: string, args: readonly string[]) => ({
        program: process.execPath,
        args: [script, ...args],
      });
      const tests = node(installedFile(name, file, context.folder), [
        ...flags,
        ...context.args,
        '-t',
        NO_TEST,
      ]);
      // A type error that the build never looks for did not break it.
      const scripts = packageIn(folder, context)?.scripts ?? {};
      const checksTypes = ['pretest', 'test', 'build'].some((script) =>
        /\btsc\b/.test(scripts[script] ?? ''),
      );
      if (!checksTypes || !existsSync(join(context.folder, 'tsconfig.json'))) return [tests];
      return [node(installedFile('typescript', 'bin/tsc', context.folder), ['--noEmit']), tests];
    },
  };
}

async function pythonOf(project: string, context: RunContext) {
  if (context.python !== undefined) return namedEnvironment(context.python, context);
  const names = { id: '', name: '', className: '', report: '', file: undefined, source: undefined };
  const test = { ...names, project, path: posix.join(project, 'conftest.py'), filters: [] };
  const { value } = (await likelyEnvironments([test], context).next()) as IteratorYieldResult<Environment>;
  return value;
}

/** The checks of the projects that lie highest. Each gives `build-error` with its output, or completes with no tests. */
export function buildChecks(tree: FileTree, only: string | undefined): { tool: TestTool; folder: string }[] {
  const depthOf = (folder: string) => (folder === '.' ? 0 : folder.split('/').length);
  const projects = CHECKS.filter(({ name }) => only === undefined || name === only).flatMap((check) => {
    const paths = [...tree.files].filter((path) => check.buildFile.test(posix.basename(path)));
    const folders = new Set(paths.map((path) => posix.dirname(path)));
    return [...folders]
      .filter((folder) => check.fits?.(folder, tree) ?? true)
      .map((folder) => ({ check, folder }));
  });
  // Deeper ones are modules of these, or samples.
  const highest = projects.reduce((depth, { folder }) => Math.min(depth, depthOf(folder)), Infinity);
  return projects
    .filter(({ folder }) => depthOf(folder) === highest)
    .slice(0, MAX_CHECKS)
    .map(({ check, folder }) => ({ tool: toolOf(check, folder), folder }));
}

function toolOf(check: Check, folder: string): TestTool {
  return {
    name: check.name,
    remedy: 'Give the output of the build as build-log.',
    select: () => undefined,
    async run(_, context) {
      for (const command of await check.commands(folder, context)) {
        const lines: string[] = [];
        const onLine = (line: string) => {
          if (lines.length < KEPT_LINES) lines.push(line);
        };
        const { code, output } = await context.run({ ...command, onLine });
        if (code === 0) continue;
        return {
          status: 'build-error',
          output: lines.length < KEPT_LINES ? lines.join('\n') : [...lines, output].join('\n'),
        };
      }
      return { status: 'complete', tests: [], coverage: [], output: '' };
    },
  };
}
