import { join, posix } from 'node:path';
import { textOrEmpty } from '../../reports/project-files.js';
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
const JEST_FLAGS = ['--ci', '--coverage=false', '--reporters=default'];

/** A command that compiles or loads a project's code and tests, and runs no test. */
interface Check {
  /** As the `rerun` option spells it. */
  name: string;
  buildFile: RegExp;
  /** Whether it starts with tsc where the build does. */
  coversTypes?: true;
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
  scriptCheck('vitest', { vitest: ['vitest.mjs', 'run', '--reporter=default'] }),
  scriptCheck('jest', {
    'react-scripts': ['scripts/test.js', '--watchAll=false', ...JEST_FLAGS],
    jest: ['bin/jest.js', ...JEST_FLAGS],
    'jest-cli': ['bin/jest.js', ...JEST_FLAGS],
  }),
  {
    // Other tools cannot load the tests without being told where they are.
    name: 'tsc',
    buildFile: /^tsconfig\.json$/,
    fits: (folder, tree) =>
      checksTypes(folder, tree) && !CHECKS.some((check) => check.coversTypes && check.fits?.(folder, tree)),
    commands(folder, context) {
      lendInstalled(context);
      return typeCheck(folder, context);
    },
  },
];

/** `launchers` has each package that brings the tool, with its script and that script's flags. */
function scriptCheck(name: string, launchers: Record<string, [script: string, ...flags: string[]]>): Check {
  const launcherIn = (folder: string, tree: FileTree) =>
    Object.entries(launchers).find(([one]) => one in (packageIn(folder, tree)?.dependencies ?? {}));
  return {
    name,
    buildFile: /^package\.json$/,
    coversTypes: true,
    fits(folder, tree) {
      // One tool cannot load the tests of the other.
      const used = /\b(jest|vitest)\b/.exec(packageIn(folder, tree)?.scripts.test ?? '')?.[1] ?? name;
      return used === name && launcherIn(folder, tree) !== undefined;
    },
    commands(folder, context) {
      lendInstalled(context);
      const types = typeCheck(folder, context);
      const [owner = name, [script = '', ...flags] = []] = launcherIn(folder, context) ?? [];
      const args = [
        installedFile(owner, script, join(context.workspace.root, folder)),
        ...flags,
        ...context.args,
        '-t',
        NO_TEST,
      ];
      return [...types, { program: process.execPath, args }];
    },
  };
}

/** A type error that the build never looks for did not break it. */
function checksTypes(folder: string, tree: FileTree): boolean {
  const scripts = packageIn(folder, tree)?.scripts ?? {};
  return (
    tree.files.has(posix.join(folder, 'tsconfig.json')) &&
    ['pretest', 'test', 'build'].some((script) => /\btsc\b/.test(scripts[script] ?? ''))
  );
}

function typeCheck(folder: string, context: RunContext): Command[] {
  if (!checksTypes(folder, context)) return [];
  // A root that only refers to other projects has no files of its own to check.
  const hasReferences = textOrEmpty(context.workspace, posix.join(folder, 'tsconfig.json')).includes(
    '"references"',
  );
  const args = [
    installedFile('typescript', 'bin/tsc', join(context.workspace.root, folder)),
    hasReferences ? '--build' : '--noEmit',
  ];
  return [{ program: process.execPath, args }];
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
