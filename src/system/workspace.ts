import { readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { glob } from 'tinyglobby';
import { UserError } from './errors.js';
import { git } from './git.js';
import { decodeText } from './text-decoding.js';

const MAX_SOURCE_BYTES = 5 * 1024 * 1024;

/** The folder under test. Paths are relative to `root` and use forward slashes. */
export interface Workspace {
  /** Absolute, with links resolved. */
  root: string;
  /** What git tracks or does not ignore; every file when git does not know the folder. */
  listFiles(): Promise<readonly string[]>;
  /** The absolute path, or undefined when the file is missing or a link leads out of the workspace. */
  realPath(path: string): string | undefined;
  /** Decoded, with LF line ends. Throws a UserError for a file that is missing, outside or too large. */
  readText(path: string): string;
  /** Throws as `readText` does. */
  readBytes(path: string): Buffer;
  /** Whether an earlier build left this file, given by its absolute path. Only `farloc run` can tell. */
  isStale?: (file: string) => boolean;
}

export function openWorkspace(folder: string): Workspace {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(`The workspace ${folder} is not a folder. Give the folder that holds the project.`);
  }
  const root = realpathSync.native(folder);
  let files: Promise<string[]> | undefined;
  return {
    root,
    listFiles: () => (files ??= listFiles(root)),
    realPath: (path) => realPathWithin(root, path),
    readText: (path) => decodeText(readBytes(root, path)),
    readBytes: (path) => readBytes(root, path),
  };
}

async function listFiles(root: string): Promise<string[]> {
  const known = await filesKnownToGit(root).catch(() => []);
  const ignore = ['**/node_modules/**'];
  const files =
    known.length > 0 ? known : await glob('**', { cwd: root, ignore, followSymbolicLinks: false });
  return [...new Set(files)].sort();
}

async function filesKnownToGit(root: string): Promise<string[]> {
  const listings = await Promise.all([
    git(root, ['ls-files', '-z', '--cached', '--recurse-submodules']),
    git(root, ['ls-files', '-z', '--others', '--exclude-standard', '--exclude=node_modules/']),
  ]);
  return listings.flatMap((listing) => listing.split('\0')).filter(Boolean);
}

function realPathWithin(root: string, path: string): string | undefined {
  try {
    const real = realpathSync.native(join(root, path));
    const fromRoot = relative(root, real);
    return fromRoot.split(sep)[0] === '..' || isAbsolute(fromRoot) ? undefined : real;
  } catch {
    return undefined;
  }
}

function readBytes(root: string, path: string): Buffer {
  const real = realPathWithin(root, path);
  const stats = real === undefined ? undefined : statSync(real);
  if (real === undefined || !stats?.isFile()) {
    throw new UserError('it is missing, or is a link that leads out of the workspace');
  }
  if (stats.size > MAX_SOURCE_BYTES) throw new UserError('it is over the 5 MB limit for a source file');
  return readFileSync(real);
}
