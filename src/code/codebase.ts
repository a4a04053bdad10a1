import { posix } from 'node:path';
import picomatch from 'picomatch';
import { messageOf } from '../system/errors.js';
import type { Log } from '../system/log.js';
import type { Workspace } from '../system/workspace.js';
import { languageOf } from './languages/index.js';
import { parseSource, type SourceFile } from './source-file.js';

const VENDORED_FOLDER = /^(vendor|_vendor|third[-_]?party|node_modules|site-packages|\.?venv|\.tox|\.mvn)$/;
const GENERATED_FOLDER = /^(generated([-_].+)?|__generated__)$/;
const OUTPUT_FOLDER = /^(target|build|dist|out|coverage)$/;
const BUILD_FILE = /^(pom\.xml|build\.gradle(\.kts)?|build\.xml|package\.json|setup\.py|pyproject\.toml)$/;
const GENERATED_NAME = /\.min\.js$|\.pb\.go$|_pb2(_grpc)?\.py$/;
const GENERATED_HEADER = /@generated\b|generated[^\n]{0,120}\bdo not (edit|modify)\b/i;
const HEADER_LENGTH = 2000;

/** The workspace's source files, each parsed at most once. */
export interface Codebase {
  /** Every file in a supported language. */
  paths: readonly string[];
  /** Undefined for an unsupported or unreadable file. */
  read(path: string): Promise<SourceFile | undefined>;
  /** The file, if it may hold a suspect: not test, generated or vendored code, unless the user says otherwise. */
  readProduction(path: string): Promise<SourceFile | undefined>;
  isTest(path: string): boolean;
  /** The nearest folder above the file that holds a build file. */
  moduleOf(path: string): string;
}

interface Overrides {
  include: string[] | undefined;
  exclude: string[] | undefined;
}

export async function openCodebase(workspace: Workspace, overrides: Overrides, log: Log): Promise<Codebase> {
  const files = await workspace.listFiles();
  const moduleFolders = new Set(
    files.filter((path) => BUILD_FILE.test(posix.basename(path))).map((path) => posix.dirname(path)),
  );
  const [isIncluded, isExcluded] = [matcherOf(overrides.include), matcherOf(overrides.exclude)];
  const parsed = new Map<string, Promise<SourceFile | undefined>>();

  const isTest = (path: string) => !isIncluded(path) && (languageOf(path)?.isTestPath(path) ?? false);
  const read = (path: string) => {
    const file = parsed.get(path) ?? readSource(workspace, path, log);
    parsed.set(path, file);
    return file;
  };
  const readProduction = async (path: string) => {
    if (isExcluded(path)) return undefined;
    if (isIncluded(path)) return read(path);
    if (isTest(path) || isBorrowedOrBuilt(path, moduleFolders)) return undefined;
    const file = await read(path);
    return file && hasGeneratedHeader(file) ? undefined : file;
  };
  const moduleOf = (path: string): string => {
    const folder = posix.dirname(path);
    return folder === '.' || moduleFolders.has(folder) ? folder : moduleOf(folder);
  };
  return { paths: files.filter((path) => languageOf(path)), read, readProduction, isTest, moduleOf };
}

function matcherOf(globs: readonly string[] = []): (path: string) => boolean {
  // A folder's name stands for everything in it.
  const patterns = globs.flatMap((glob) => [glob, `${glob.replace(/\/$/, '')}/**`]);
  const matches = picomatch(patterns, { dot: true });
  return (path) => matches(path);
}

async function readSource(workspace: Workspace, path: string, log: Log): Promise<SourceFile | undefined> {
  const language = languageOf(path);
  if (!language) return undefined;
  try {
    return await parseSource(path, workspace.readText(path), language);
  } catch (error) {
    log.warn(`Skipped the source file ${path}: ${messageOf(error)}. List it under exclude to silence this.`);
    return undefined;
  }
}

function isBorrowedOrBuilt(path: string, moduleFolders: ReadonlySet<string>): boolean {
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

function hasGeneratedHeader({ text, methods: [first] }: SourceFile): boolean {
  // A generator's own source quotes such a header inside its methods.
  const aboveMethods = text.slice(0, HEADER_LENGTH).split('\n', (first?.startLine ?? 1) - 1);
  return GENERATED_HEADER.test(aboveMethods.join('\n'));
}
