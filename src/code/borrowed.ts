// Code that nobody in the project writes, and so is never a suspect.
import { posix } from 'node:path';
import type { SourceFile } from './source-file.js';

const VENDORED_FOLDER =
  /^(vendor|_vendor|third[-_]?party|node_modules|bower_components|site-packages|\.?venv|\.tox|\.mvn|\.yarn)$/;
const GENERATED_FOLDER = /^(generated([-_].+)?|__generated__)$/;
const OUTPUT_FOLDER = /^(target|build|dist|out|coverage)$/;
const BUILD_FILE = /^(pom\.xml|build\.gradle(\.kts)?|build\.xml|package\.json|setup\.py|pyproject\.toml)$/;
const GENERATED_NAME = /\.min\.[cm]?js$|(^|\/)\.pnp\.[\w.]+$|\.pb\.go$|_pb2(_grpc)?\.py$/;
const GENERATED_HEADER = /@generated\b|generated[^\n]{0,120}\bdo not (edit|modify)\b/i;
const HEADER_LENGTH = 2000;

/** Minifiers that break lines at all do so at 500 characters. */
const MINIFIED_LINE_LENGTH = 400;
const MIN_MINIFIED_LENGTH = 2000;
const MINIFIED_CODE = /[(,=:;}]function\b|[{;}](return|var|let|else|case)\b|[{;}](if|for)\(|[\w)]=>[\w({]/g;
/** What webpack, esbuild and Browserify write at the start of a line. A bundler's own source has it in a string. */
const BUNDLER_RUNTIME =
  /^(\/\*{6}\/ |var __(commonJS|toESM|toCommonJS|esm) = |\(function ?\(.{0,2000}Cannot find module ')/m;
const MIN_LIBRARY_LENGTH = 50_000;

/** The folders that hold a build file. */
export function moduleFoldersOf(paths: readonly string[]): Set<string> {
  return new Set(
    paths.filter((path) => BUILD_FILE.test(posix.basename(path))).map((path) => posix.dirname(path)),
  );
}

export function isBorrowedOrBuilt(path: string, moduleFolders: ReadonlySet<string>): boolean {
  // Below a source root, "vendor" and "build" are package names like any other.
  const folders = posix.dirname(path.replace(/((?:^|\/)src\/main\/).*/, '$1_')).split('/');
  return (
    GENERATED_NAME.test(path) ||
    folders.some(
      (folder, depth) =>
        VENDORED_FOLDER.test(folder) ||
        GENERATED_FOLDER.test(folder) ||
        (OUTPUT_FOLDER.test(folder) && moduleFolders.has(folders.slice(0, depth).join('/') || '.')),
    )
  );
}

/** Whether a script is minified, bundled, or a library's release. Such a file is too costly to parse first. */
export function isPackaged(text: string): boolean {
  return (
    isMinified(text) || BUNDLER_RUNTIME.test(text.slice(0, 10 * HEADER_LENGTH)) || isLibraryRelease(text)
  );
}

/** Much of it is long lines of code without spaces. A long line of data does not make a file minified. */
function isMinified(text: string): boolean {
  const packed = text
    .split('\n')
    .filter(({ length }) => length > MINIFIED_LINE_LENGTH)
    .filter((line) => (line.match(MINIFIED_CODE)?.length ?? 0) * 1000 > line.length)
    .reduce((sum, { length }) => sum + length, 0);
  return packed > Math.max(MIN_MINIFIED_LENGTH, Math.min(text.length / 2, MIN_LIBRARY_LENGTH));
}

/** A large file that opens with a comment which minifiers keep, and names a version there. */
function isLibraryRelease(text: string): boolean {
  const [banner = ''] = text.slice(0, HEADER_LENGTH).trimStart().split('*/', 1);
  return text.length > MIN_LIBRARY_LENGTH && banner.startsWith('/*!') && /\bv?\d+\.\d+\.\d+\b/.test(banner);
}

export function hasGeneratedHeader({ text, methods: [first] }: SourceFile): boolean {
  // A generator's own source quotes such a header inside its methods.
  const aboveMethods = text.slice(0, HEADER_LENGTH).split('\n', (first?.startLine ?? 1) - 1);
  return GENERATED_HEADER.test(aboveMethods.join('\n'));
}
