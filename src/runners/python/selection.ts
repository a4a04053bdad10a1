import { posix } from 'node:path';
import { python } from '../../code/languages/python.js';
import { textChunks } from '../../reports/reading/text-chunks.js';
import { foldersWith } from '../folders.js';
import type { FileTree, SelectedTest, Selection, TestRef } from '../tool.js';
import { RUNNERS, type Runner } from './events.js';

const PROJECT_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg', 'tox.ini', 'pytest.ini', 'manage.py'];
/** unittest-xml-reporting gives each test a timestamp, and pytest does not. */
const UNITTEST_REPORT = /<testcase [^<>]*\btimestamp=/;
/** What unittest calls a failure that belongs to a whole class or module. */
const FIXTURE = /^(setUp|tearDown)(Class|Module)\b/;
const TEXT_FILE = /\.(rst|txt|md)$/;
const SETTINGS_FILE = /^tests?\/(\w+\/)?(test_)?settings\.py$/;

interface Module {
  path: string;
  /** The folder from which the report's dotted names start. */
  root: string;
  /** The classes around the test, outermost first. */
  classes: string[];
}

/** The filter is `path::Class::name`, with the workspace's path. The hooks match it, so it needs no escaping. */
export function selectPython(test: TestRef, tree: FileTree): Selection | undefined {
  const module = moduleOf(test, tree);
  if (!module) return undefined;
  const { path, root, classes } = module;
  const [marked] = foldersWith(PROJECT_FILES, posix.join(root, '_'), tree.files);
  const project = marked ?? (python.isTestPath(`${root}/`) ? posix.dirname(root) : root);
  const isWide = isLoadFailure(test) || FIXTURE.test(test.name);
  const filter = [path, ...classes, ...(isWide ? [] : [partsOfName(test.name).own])].join('::');
  return { project, path, filters: [filter], isWide };
}

/** `test_a (i=1)` is a subtest of unittest's, and `test_a[1]@db` has the group that pytest-xdist ran it in. */
export function partsOfName(name: string): { own: string; subtest: string } {
  const [, method, subtest] = /^([\p{L}\p{N}_]+) ([[(].*)$/su.exec(name) ?? [];
  return { own: method ?? name.replace(/@[\w-]{1,100}$/, ''), subtest: subtest ?? '' };
}

function isLoadFailure({ className }: TestRef): boolean {
  return className === '' || className.startsWith('unittest.loader.');
}

function moduleOf(test: TestRef, { resolve, files }: FileTree): Module | undefined {
  const isText = TEXT_FILE.test(test.name) && `.${test.className}`.endsWith(`.${test.name}`);
  if (test.source && !test.source.path.endsWith('.py') && !isText) return undefined;
  const dotted = isLoadFailure(test) ? test.name : test.className;
  const spellings = isText
    ? [`${dotted.slice(0, -test.name.length).replaceAll('.', '/')}${test.name}`]
    : python.testFiles({ ...test, file: undefined, trace: '' });
  const given = test.file !== undefined && files.has(test.file) ? test.file : undefined;
  for (const spelling of spellings) {
    const resolved = resolve(spelling, { near: given ?? test.source?.path ?? test.report });
    if (resolved.kind !== 'found' || !`/${resolved.path}`.endsWith(`/${spelling}`)) continue;
    const root = posix.dirname(`${resolved.path.slice(0, -spelling.length)}_`);
    const classes = isText ? [] : dotted.split('.').slice(spelling.split('/').length);
    return { path: resolved.path, root, classes };
  }
  return given?.endsWith('.py') ? moduleInFile(given, dotted) : undefined;
}

/** For a name that is no path: a folder has a dot in its name, or the tests are in a package's `__init__.py`. */
function moduleInFile(path: string, dotted: string): Module | undefined {
  const folders = path.replace(/(\/__init__)?\.py$/, '').split('/');
  const parts = dotted.split('.');
  const last = parts.lastIndexOf(folders.at(-1) ?? '');
  if (last < 0) return undefined;
  const root = folders.slice(0, Math.max(0, folders.length - last - 1)).join('/') || '.';
  return { path, root, classes: parts.slice(last + 1) };
}

export function importRootOf(test: SelectedTest, tree: FileTree): string {
  return moduleOf(test, tree)?.root ?? test.project;
}

export function runnerOf(test: SelectedTest, tree: FileTree): Runner {
  const watched = RUNNERS.find((runner) => posix.basename(test.report).replace(/-\d+$/, '') === runner);
  if (watched) return watched;
  const hasReport = tree.workspace.realPath(test.report) !== undefined;
  if (!hasReport || !UNITTEST_REPORT.test(startOfReport(test.report, tree))) return 'pytest';
  return djangoCommand(test.project, tree) ? 'django' : 'unittest';
}

function startOfReport(report: string, { workspace }: FileTree): string {
  for (const chunk of textChunks(workspace.realPath(report) ?? report)) return chunk;
  return '';
}

/** What follows `python` to start Django's runner in this folder. */
function djangoCommand(project: string, { files }: FileTree): string[] | undefined {
  const own = [...files].filter((path) => /(manage|settings)\.py$/.test(path));
  const paths = own.map((path) => posix.relative(`/${project}`, `/${path}`));
  const script = ['manage.py', 'src/manage.py', 'tests/manage.py'].find((path) => paths.includes(path));
  if (script) return [script, 'test'];
  const settings = paths.find((path) => SETTINGS_FILE.test(path));
  return settings ? ['-m', 'django', 'test', `--settings=${dottedName(settings)}`] : undefined;
}

function dottedName(path: string): string {
  return path.replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.');
}

/** What follows `python` to run these tests, or with `asFiles` their files, in the project's folder. */
export function argumentsFor(
  tests: readonly [SelectedTest, ...SelectedTest[]],
  tree: FileTree,
  asFiles: boolean,
): string[] {
  const [first] = tests;
  const runner = runnerOf(first, tree);
  const labels = tests.map((test) => {
    const inner = asFiles ? '' : (test.filters[0] ?? '').slice(test.path.length);
    if (runner === 'pytest') return `${posix.relative(`/${test.project}`, `/${test.path}`)}${inner}`;
    const module = dottedName(posix.relative(`/${importRootOf(test, tree)}`, `/${test.path}`));
    return `${module}${inner.replaceAll('::', '.')}`;
  });
  const django =
    runner === 'django' ? (djangoCommand(first.project, tree) ?? ['-m', 'django', 'test']) : undefined;
  const options = runner === 'pytest' ? tests.flatMap(doctestOption) : [];
  // A name that starts with a dash or an @ would be read as an option or a file of options.
  const safe = labels.map((label) => label.replace(/^[-@]/, './$&'));
  return [...(django ?? ['-m', runner]), ...new Set([...options, ...safe])];
}

/** A doctest bears the dotted name of its function, or the name of its text file. */
function doctestOption({ path, name, isWide }: SelectedTest): string[] {
  if (!path.endsWith('.py')) return [`--doctest-glob=*${posix.extname(path)}`];
  const isDoctest = /^[^[\s]*\./.test(name) || name === posix.basename(dottedName(path));
  return isDoctest && !isWide && !python.isTestPath(path) ? ['--doctest-modules'] : [];
}
