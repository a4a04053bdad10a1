import { posix } from 'node:path';
import picomatch from 'picomatch';
import { messageOf } from '../system/errors.js';
import type { Log } from '../system/log.js';
import { decodeText, unicodeEncodingOf } from '../system/text-decoding.js';
import type { Workspace } from '../system/workspace.js';
import { hasGeneratedHeader, isBorrowedOrBuilt, isPackaged, moduleFoldersOf } from './borrowed.js';
import { languageOf } from './languages/index.js';
import { parseSource, type SourceFile } from './source-file.js';

/** A run holds every parsed method in memory, at about 8 kB each. */
const MAX_METHODS = 250_000;
const SCRIPT = /\.[cm]?js$/;

/** The workspace's source files, each parsed at most once. */
export interface Codebase {
  /** Every file in a supported language. */
  paths: readonly string[];
  /** Undefined for an unsupported or unreadable file. */
  read(path: string): Promise<SourceFile | undefined>;
  /** The file, if it may hold a suspect: not test, generated or vendored code, unless the user says otherwise. */
  readProduction(path: string): Promise<SourceFile | undefined>;
  /** Whether a file of any type may hold a suspect, going by its path. Test code may, once it has changed. */
  mayBlame(path: string): boolean;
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
  const moduleFolders = moduleFoldersOf(files);
  const [isIncluded, isExcluded] = [matcherOf(overrides.include), matcherOf(overrides.exclude)];
  const parsed = new Map<string, Promise<SourceFile | undefined>>();
  const packaged = new Map<string, boolean>();
  let methodCount = 0;

  const isTest = (path: string) => !isIncluded(path) && (languageOf(path)?.isTestPath(path) ?? false);
  const read = (path: string) => {
    const file = parsed.get(path) ?? readCounted(path);
    parsed.set(path, file);
    return file;
  };
  const readCounted = async (path: string) => {
    const file = await readSource(workspace, path, log);
    const hadRoom = methodCount < MAX_METHODS;
    methodCount += file?.methods.length ?? 0;
    if (hadRoom && methodCount >= MAX_METHODS) {
      log.warn(
        `The limit of ${MAX_METHODS.toLocaleString('en')} methods is reached at ${path}, so later files are not searched. Give a coverage report, or list folders under exclude.`,
      );
    }
    return file;
  };
  const readProduction = async (path: string) => {
    if (isExcluded(path) || (methodCount >= MAX_METHODS && !parsed.has(path))) return undefined;
    if (isIncluded(path)) return read(path);
    if (isTest(path) || isBorrowedOrBuilt(path, moduleFolders)) return undefined;
    packaged.set(path, packaged.get(path) ?? (SCRIPT.test(path) && isPackaged(peek(workspace, path))));
    if (packaged.get(path)) return undefined;
    const file = await read(path);
    return file && hasGeneratedHeader(file) ? undefined : file;
  };
  const mayBlame = (path: string) =>
    !path.startsWith('../') &&
    !isExcluded(path) &&
    (isIncluded(path) || !isBorrowedOrBuilt(path, moduleFolders));
  const moduleOf = (path: string): string => {
    const folder = posix.dirname(path);
    return folder === '.' || moduleFolders.has(folder) ? folder : moduleOf(folder);
  };
  return {
    paths: files.filter((path) => languageOf(path)),
    read,
    readProduction,
    mayBlame,
    isTest,
    moduleOf,
  };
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
    const bytes = workspace.readBytes(path);
    const file = await parseSource(path, decodeText(bytes), language);
    const doubt = doubtAbout(file, bytes);
    if (doubt) log.warn(`The source file ${path} ${doubt}, or list it under exclude.`);
    return file;
  } catch (error) {
    log.warn(`Skipped the source file ${path}: ${messageOf(error)}. List it under exclude to silence this.`);
    return undefined;
  }
}

/** Why the file may have been read otherwise than its compiler reads it, and the remedy. */
function doubtAbout({ hasError, text }: SourceFile, bytes: Buffer): string | undefined {
  if (hasError && (unicodeEncodingOf(bytes) === undefined || text.includes('\0'))) {
    return 'is not in UTF-8 and does not parse in the encoding it seems to have, so its methods may be missed. Save it as UTF-8';
  }
  if (bytes.includes('\r\r\n')) {
    return 'ends its lines with CR CR LF, which most compilers count as two lines and git as one, so traces and coverage may point at the wrong methods. Save it with LF or CRLF';
  }
  return undefined;
}

/** A file that cannot be read gets its warning when it is parsed. */
function peek(workspace: Workspace, path: string): string {
  try {
    return workspace.readText(path);
  } catch {
    return '';
  }
}
