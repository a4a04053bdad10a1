import { posix } from 'node:path';
import { languageOf } from '../code/languages/index.js';
import type { DiffLine, FileChange } from '../model/change.js';
import { plainUnit, type UnitKind } from '../model/unit.js';
import type { Workspace } from '../system/workspace.js';
import { editsIn, type ChangedUnit, type Edit } from './edits.js';
import { textOf } from './from-git.js';

const MAX_CODE_LENGTH = 20_000;
const MAX_KEYS = 40;
const TOKEN = /[\p{L}\p{N}_]+|\S/gu;
const MANIFEST =
  /^(pom\.xml|[\w-]+\.gradle(\.kts)?|[\w.-]*versions\.toml|package\.json|pyproject\.toml|setup\.cfg|Pipfile|[\w-]*(requirements|constraints)[\w.-]*\.(txt|in)|go\.mod)$/;
const LOCK_FILE = /\.lock(file|b)?$|-lock\.(json|yaml)$|^go\.sum$/;
const TEST_DATA =
  /(^|\/)(tests?|specs?|testdata|__(tests|snapshots|fixtures|mocks)__|fixtures)\/|\.(snap|golden|feature)$/;
const COMMENTS: [RegExp, RegExp][] = [
  [
    /\.(ya?ml|toml|properties|ini|cfg|conf|env|sh|feature)$|requirements[\w.-]*\.txt$|Dockerfile$/,
    /^\s*[#;]/,
  ],
  [/\.(xml|html?|vue)$/, /^\s*<!--.*-->\s*$/],
  [/\.sql$/, /^\s*--/],
  [/\.(gradle|kts|groovy|scala|mod|proto)$/, /^\s*\/\//],
];
/** Indentation is syntax in YAML, and any space may matter in a template or in expected output. */
const FREE_LAYOUT = /\.(json|xml|toml|sql|gradle|kts|mod)$/;
const KEY = /^\s*["'<]?([\p{L}_][\p{L}\p{N}_.-]{2,80})["']?\s*[:=>]/u;
/** How each kind of manifest names a package and its version on one line. */
const REQUIREMENTS = [
  /<([\w.-]+)[.-]version>/,
  /["'][\w.-]+:([\w.-]+):[^"']+["']/,
  /^\s*"(?!version"|node")([\w@./-]+)"\s*:\s*"(?:[~^<>=]*\d|npm:|workspace:)/,
  /^\s*(?:require\s+)?([\w.-]+\/[\w./-]+)\s+v\d/,
  /^\s*["']?([A-Za-z][\w.-]*)(?:\[[\w, -]*\])?\s*(?:[<>~!=]=|[<>])\s*\d/,
  /^\s*(?!version\b|(?:requires-)?python\b)([A-Za-z][\w.-]*)\s*=\s*["'][~^<>=]*\d/,
];

/** A resource is one unit, and so is a deleted file. Each dependency of a manifest is one of its own. */
export function unitsOfOtherFile(file: FileChange, workspace: Workspace): ChangedUnit[] {
  const { path, hunks, status } = file;
  const fileName = posix.basename(path);
  const edits = (hunks ?? []).flatMap(({ lines }) => editsIn(lines, tokeniserFor(path)).flat());
  if (hunks && edits.length === 0 && file.oldPath === path) return [];
  const rows = status === 'deleted' || !hunks ? [''] : (textOf(path, workspace) ?? '').split('\n');

  const byDependency = new Map<string | undefined, Edit[]>(edits.length === 0 ? [[undefined, []]] : []);
  for (const edit of edits) {
    const name = isManifest(path) ? dependencyOn(edit, rows) : undefined;
    const known = byDependency.get(name) ?? [];
    known.push(edit);
    byDependency.set(name, known);
  }
  return [...byDependency].map(([dependency, own]) => {
    const [startLine = 1, endLine = 1] = [own[0], own.at(-1)].map((edit) =>
      Math.min(edit?.line ?? 1, rows.length),
    );
    const code = rows
      .slice(startLine - 1, endLine)
      .join('\n')
      .slice(0, MAX_CODE_LENGTH);
    const kind = dependency === undefined ? kindOfFile(path) : 'dependency';
    const unit = plainUnit({
      kind,
      path,
      name: dependency ?? fileName,
      owners: [],
      startLine,
      endLine,
      code,
    });
    return {
      unit,
      edits: own,
      names: dependency === undefined ? namesOfFile(file, own) : namesOfPackage(dependency),
    };
  });
}

/** One among the tests' data is an example, unless it lists what the tests need. */
function isManifest(path: string): boolean {
  const isExample = /(^|\/)(testdata|(__)?fixtures(__)?|tests?\/(resources|examples|data))\//.test(path);
  return MANIFEST.test(posix.basename(path)) && !isExample;
}

function tokeniserFor(path: string): (line: DiffLine) => string[] {
  const comment = COMMENTS.find(([files]) => files.test(path))?.[1];
  return ({ text }) => {
    if (comment?.test(text) || text.trim() === '') return [];
    const layout = FREE_LAYOUT.test(path)
      ? []
      : [` ${(text.replace(/\r$/, '').match(/\s+/g) ?? []).join('|')}`];
    return [...layout, ...(text.match(TOKEN) ?? [])];
  };
}

function kindOfFile(path: string): UnitKind {
  if (LOCK_FILE.test(posix.basename(path))) return 'dependency';
  if (TEST_DATA.test(path) || languageOf(path)?.isTestPath(path)) return 'test';
  return languageOf(path) ? 'module' : 'resource';
}

function dependencyOn({ text, line }: Edit, rows: readonly string[]): string | undefined {
  const short = text.slice(0, 300);
  const artifactIn = (row: string | undefined) => /<artifactId>([^<]+)</.exec(row ?? '')?.[1];
  if (!/<(version|scope|groupId|artifactId)>/.test(short)) {
    return REQUIREMENTS.map((pattern) => pattern.exec(short)?.[1]).find(Boolean);
  }
  // A pom gives each part of a dependency its own line, and its own version at the first level.
  const above = rows.slice(Math.max(0, line - 6), line).reverse();
  const opening = above.findIndex((row) => /<(dependency|parent|plugin)>/.test(row));
  return opening < 0
    ? undefined
    : [short, ...above.slice(0, opening + 1), rows[line]].map(artifactIn).find(Boolean);
}

/** Code names a file in full or by its stem, and a setting by its key. */
function namesOfFile({ path, oldPath }: FileChange, edits: readonly Edit[]): string[] {
  if (isManifest(path)) return [posix.basename(path)];
  const files = [path, oldPath].flatMap((one) => [posix.basename(one), posix.parse(one).name]);
  const isSettings = /\.(properties|ya?ml|toml|ini|cfg|conf|env|json)$/.test(path);
  const keys = isSettings ? edits.slice(0, MAX_KEYS).flatMap(({ text }) => KEY.exec(text)?.[1] ?? []) : [];
  return [...new Set([...files, ...keys])];
}

function namesOfPackage(name: string): string[] {
  const last =
    name
      .replace(/\/v\d+$/, '')
      .split('/')
      .at(-1) ?? name;
  return [...new Set([name, last, last.replaceAll('-', '_').toLowerCase(), last.replaceAll('-', '.')])];
}
