import { posix } from 'node:path';
import { diffLinesOf, type Change } from '../../model/change.js';
import { textOrEmpty } from '../../reports/project-files.js';
import { foldersWith } from '../../runners/folders.js';
import { isInWorkflows, withoutResults, type Gap, type QuietBuild } from './quiet-build.js';

/** What Jest runs unless told otherwise. */
const TEST_FILE = /(^|\/)__tests__\/.*\.[cm]?[jt]sx?$|[./](test|spec)\.[cm]?[jt]sx?$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const OTHER_FOLDER =
  /(^|\/)(e2e|cypress|playwright|fixtures?|__fixtures__|examples?|templates?|dist|build)\//;
/** Tests of another tool, or that may all be skipped. */
const NOT_COUNTED = /['"](@playwright\/test|vitest|node:test)['"]|\bcy\.\w|\b(describe\.skip|xdescribe)\b/;
const TITLE = /^[ \t]*(?:it|test)(?:\.only|\.concurrent)?\(\s{0,40}(['"`])([^\n\\$]{1,300}?)\1,/gm;
const SUITE = /^describe\(\s{0,40}(['"`])([^\n\\$]{1,300}?)\1,/m;
const IMPORT = /\b(?:from|import|require|requireActual)[ (]{1,2}['"]([^'"\n]{1,300})['"]/g;
const DECLARATION = /^(export|module\.exports|function|class|const|let|var|type|interface)/;
/** What bears on the loading of any suite. */
const SET_UP =
  /(^|\/)(package(-lock)?\.json|yarn\.lock|pnpm-lock\.yaml|\.babelrc|(babel|jest)\.\w+\.\w+|tsconfig[\w.]*)$/;
const SOME_SUITES =
  /\s--(shard|changedSince|onlyChanged|findRelatedTests|selectProjects|testPathPatterns?)\b/;
/** Vitest writes the tests that a dead worker never ran as passed, in no time at all. */
const NEVER_RAN = /<testsuite name="([^"]+)"[^<>]{0,400} tests="[1-9]\d*"[^<>]{0,60} skipped="0" time="0">/g;

/** The test files of which jest-junit has nothing, as it leaves out a suite that does not load. */
export async function jestGap(build: QuietBuild): Promise<Gap | undefined> {
  const { results, workspace, files } = build;
  const tests = files.filter((path) => TEST_FILE.test(path) && !OTHER_FOLDER.test(path));
  if (tests.length === 0 || !results.reports.some((path) => isOfJest(textOrEmpty(workspace, path))))
    return undefined;
  const hasResult = resultFinder(results.passed);
  const states = tests.map((path) => hasResult(textOrEmpty(workspace, path)));
  const [reported, missing] = [true, false].map((state) => tests.filter((_, at) => states[at] === state));
  // With none, the report names its tests in some other way.
  if (!missing?.length || !reported?.length) return undefined;

  const change = await build.loadChange();
  const { loadedBy } = new Imports(build, change);
  const [lost, fine] = [loadedBy(missing), loadedBy(reported)];
  const changed = (change?.files ?? []).flatMap(({ path, oldPath }) => [oldPath, path]);
  const gone = changed.find((path) => lost.has(path) && !workspace.realPath(path));
  if (gone) return withoutResults(missing, `The change takes away ${gone}, which is still imported.`);
  if (isInWorkflows(SOME_SUITES, build)) return withoutResults(missing);
  if (!change) return withoutResults(missing, 'Jest reports nothing of a suite that does not load.');
  // Not every import can be followed, so any code of the same package may be loaded, unless it is known to load well.
  const known = new Set(files);
  const packageOf = (path: string) => foldersWith(['package.json'], path, known)[0];
  const packages = new Set(missing.map(packageOf));
  const isNearby = (path: string) => SCRIPT.test(path) && packages.has(packageOf(path));
  // A file that loads well can still break those that import it, if what it declares has changed.
  const redeclared = change.files.filter((file) =>
    diffLinesOf(file).some(({ kind, text }) => kind === 'removed' && DECLARATION.test(text)),
  );
  const unproved = changed.filter(
    (path) => !fine.has(path) || (lost.has(path) && redeclared.some((file) => file.path === path)),
  );
  const culprit =
    unproved.find((path) => lost.has(path)) ?? unproved.find((path) => SET_UP.test(path) || isNearby(path));
  return withoutResults(missing, culprit && `The change to ${culprit} may keep a suite from loading.`);
}

/** The root's name can be set, but only jest-junit has these attributes in this order. */
function isOfJest(report: string): boolean {
  return /<testsuite name="[^"]*" errors="\d+" failures="\d+" skipped="\d+" timestamp=/.test(report);
}

/** jest-junit names no files, so a file is known by its titles. Undefined for one that has no plain title. */
function resultFinder(passed: ReadonlySet<string>): (source: string) => boolean | undefined {
  const endOf = (text: string) => text.trim().split(/[\s#]/).at(-1) ?? '';
  const byEnd = new Map<string, string[]>();
  for (const id of passed) if (!byEnd.get(endOf(id))?.push(id)) byEnd.set(endOf(id), [id]);
  return (source) => {
    const titles = [...source.matchAll(TITLE)].map(([, , title = '']) => title.trim());
    if (titles.length === 0 || NOT_COUNTED.test(source)) return undefined;
    const suite = SUITE.exec(source)?.[2]?.trim() ?? '';
    const idsOf = (title: string) => (byEnd.get(endOf(title)) ?? []).filter((id) => id.endsWith(title));
    // Many files have a test called "renders".
    return (
      titles.some((title) => idsOf(title).some((id) => id.includes(suite))) ||
      (titles.length > 1 && titles.every((title) => idsOf(title).length > 0))
    );
  };
}

/** Which of the workspace's files load which, by the look of their imports. */
class Imports {
  /** By file name less its extension, and an index by its folder's too. */
  private readonly byName = new Map<string, { path: string; stem: string }[]>();

  constructor(
    private readonly build: QuietBuild,
    change: Change | undefined,
  ) {
    for (const path of new Set([...build.files, ...(change?.files ?? []).map(({ oldPath }) => oldPath)])) {
      const bare = path.replace(SCRIPT, '');
      for (const stem of new Set([bare, bare.replace(/(^|\/)index$|\.json$/, '') || '.'])) {
        const name = posix.basename(stem);
        if (!this.byName.get(name)?.push({ path, stem })) this.byName.set(name, [{ path, stem }]);
      }
    }
  }

  readonly loadedBy = (tests: readonly string[]): Set<string> => {
    const loaded = new Set(tests);
    for (const path of loaded) {
      const text = SCRIPT.test(path) ? textOrEmpty(this.build.workspace, path) : '';
      for (const [, specifier = ''] of text.matchAll(IMPORT))
        for (const target of this.resolve(specifier.replace(SCRIPT, ''), path)) loaded.add(target);
    }
    return loaded;
  };

  /** An alias such as `@/lib/cart` is matched by its end. A file that is gone counts unless another took its place. */
  private resolve(specifier: string, importer: string): string[] {
    const isRelative = specifier.startsWith('.');
    if (!isRelative && !specifier.includes('/')) return [];
    const wanted = isRelative
      ? posix.join(posix.dirname(importer), specifier, '.').replace(/\/$/, '')
      : specifier.replace(/^[@~#][\w-]*\//, '');
    const paths = (this.byName.get(posix.basename(wanted)) ?? [])
      .filter(({ stem }) => stem === wanted || (!isRelative && stem.endsWith(`/${wanted}`)))
      .map(({ path }) => path);
    const present = paths.filter((path) => this.build.workspace.realPath(path));
    return present.length > 0 ? present : paths;
  }
}

export function vitestGap({ results, workspace }: QuietBuild): Gap | undefined {
  if (![...results.passed].some((id) => /\.[cm]?[jt]sx?#/.test(id))) return undefined;
  const paths = results.reports.flatMap((report) => {
    const text = textOrEmpty(workspace, report);
    return text.includes('<testsuites name="vitest')
      ? [...text.matchAll(NEVER_RAN)].map(([, path = '']) => path)
      : [];
  });
  return paths.length > 0 ? withoutResults(paths, 'A worker may have died.') : undefined;
}
