import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { python } from '../../code/languages/python.js';
import { foldersWith } from '../folders.js';
import { runFromReports } from '../from-reports.js';
import {
  distinct,
  type TestTool,
  type FileTree,
  type RunContext,
  type TestRef,
  type SelectedTest,
} from '../tool.js';
import { openPython, type Python } from './environment.js';

const PROJECT_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg', 'tox.ini'];
/** A row's id with other characters is escaped in the report, and one id that pytest does not know stops the run. */
const PLAIN_NAME = /^[\p{L}\p{N}_]+(\[[\w .,+=-]*\]$)?/u;
/** unittest-xml-reporting gives each test a timestamp, and pytest does not. */
const UNITTEST_REPORT = /<testcase [^<>]*\btimestamp=/;

interface Module {
  path: string;
  /** The folder from which the report's dotted names start. */
  root: string;
  /** The classes around the test, outermost first. */
  classes: string[];
}

export const pytest: TestTool = {
  name: 'pytest',
  remedy:
    "The project's Python must be in .venv or venv, or be the python3 on the PATH. Give any options that the tests need in rerun-args.",

  select(test, tree) {
    const module = moduleOf(test, tree);
    if (!module) return undefined;
    const { path, root, classes } = module;
    const [marked] = foldersWith(PROJECT_FILES, posix.join(root, '_'), tree.files);
    const project = marked ?? (python.isTestPath(`${root}/`) ? posix.dirname(root) : root);
    // A module that failed to load has no class name.
    const name = test.className ? PLAIN_NAME.exec(test.name)?.[0] : undefined;
    const file = `./${posix.relative(`/${project}`, `/${path}`)}`;
    return { project, path, filters: [[file, ...classes, name ?? []].flat().join('::')], isWide: !name };
  },

  async run(tests, context) {
    const [first] = tests;
    const root = join(context.workspace.root, (first && moduleOf(first, context)?.root) ?? '');
    const isUnittest = first !== undefined && UNITTEST_REPORT.test(context.workspace.readText(first.report));
    const project = await openPython(isUnittest ? [root] : [], context);
    const runner = isUnittest
      ? unittestArguments(distinct(tests), context)
      : pytestArguments(distinct(tests), root, project, context);
    const exit = await project.coverage('run', '--parallel-mode', '-m', ...runner, ...context.args);
    // Their complaints would hide those of a runner that did not start.
    if (!readdirSync(context.scratch).some((name) => name.endsWith('.xml')))
      return runFromReports(tests, exit, context, []);
    await project.coverage('combine');
    await project.coverage(
      'xml',
      '--ignore-errors',
      '--fail-under=0',
      '-o',
      join(context.scratch, 'coverage.xml'),
    );
    return runFromReports(tests, exit, context);
  },
};

function moduleOf(test: TestRef, { resolve }: FileTree): Module | undefined {
  if (test.source && !test.source.path.endsWith('.py')) return undefined;
  const parts = (test.className || test.name).split('.');
  for (const spelling of python.testFiles({ ...test, file: undefined, trace: '' })) {
    const resolved = resolve(spelling, { near: test.source?.path ?? test.report });
    if (resolved.kind !== 'found' || !`/${resolved.path}`.endsWith(`/${spelling}`)) continue;
    const root = posix.dirname(`${resolved.path.slice(0, -spelling.length)}_`);
    return { path: resolved.path, root, classes: parts.slice(spelling.split('/').length) };
  }
  return undefined;
}

function pytestArguments(
  tests: readonly SelectedTest[],
  root: string,
  project: Python,
  context: RunContext,
): string[] {
  return [
    'pytest',
    ...tests.flatMap(({ filters }) => filters),
    `--rootdir=${root}`,
    `--junitxml=${join(context.scratch, 'junit.xml')}`,
    `--override-ini=cache_dir=${join(context.shared, 'cache')}`,
    '--maxfail=0',
    '--continue-on-collection-errors',
    // The project's own options may turn these on, and either would take the tests out of coverage.py's sight.
    ...(project.has('pytest_cov') ? ['--no-cov'] : []),
    ...(project.has('xdist') ? ['--numprocesses=0'] : []),
  ];
}

function unittestArguments(tests: readonly SelectedTest[], { scratch }: RunContext): string[] {
  const names = tests.map(({ className, name }) =>
    [className, ...(PLAIN_NAME.exec(name)?.slice(0, 1) ?? [])].join('.'),
  );
  return ['xmlrunner', '--output', scratch, ...names];
}
