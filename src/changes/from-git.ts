import { posix } from 'node:path';
import { isBorrowedOrBuilt, moduleFoldersOf } from '../code/borrowed.js';
import { languageOf } from '../code/languages/index.js';
import type { Change, FileChange } from '../model/change.js';
import { messageOf, UserError } from '../system/errors.js';
import { git, gitBytes, OutputTooLarge } from '../system/git.js';
import { decodeText } from '../system/text-decoding.js';
import type { Workspace } from '../system/workspace.js';
import { decodeDiff, MAX_DIFF_MEGABYTES, readDiff } from './diff.js';
import { fitsExactly, hunksBetween } from './fit.js';

const PLAIN_DIFF = [
  // One huge file is shown as binary, and does not cost the rest of the diff.
  ...[
    '-c',
    'core.bigFileThreshold=5m',
    'diff',
    '--no-color',
    '--no-ext-diff',
    '--no-textconv',
    '--word-diff=none',
  ],
  ...[
    '--src-prefix=a/',
    '--dst-prefix=b/',
    '--submodule=short',
    '--unified=3',
    '--relative',
    '--find-renames',
  ],
];
const MAX_UNTRACKED_FILES = 1000;
/** What builds, test runs and editors leave in a project that does not ignore it. */
const LEFTOVER_FOLDER =
  /(^|\/)(\.[^/]+|__pycache__|htmlcov|[^/]+\.egg-info|(test[-_]?)?(reports?|results)|[^/]+-reports)\//;
const LEFTOVER_FILE =
  /^(TEST-|junit|jacoco|cobertura|clover|coverage|lcov|\.)|(\.(log|out|exec|diff|patch|orig|rej|bak|tmp|swp|pyc|class|sarif)|~)$/i;

/** The work tree against the point where it left `base`. */
export async function changeSince(
  base: string,
  workspace: Workspace,
  withUntracked: boolean,
): Promise<Change> {
  const { root } = workspace;
  try {
    const fork = (await git(root, ['merge-base', '--end-of-options', base, 'HEAD'])).trim();
    const diff = await gitBytes(root, [...PLAIN_DIFF, fork, '--'], MAX_DIFF_MEGABYTES * 2 ** 20);
    const files: FileChange[] = [];
    for (const file of readDiff(decodeDiff(diff))) files.push(await asSource(file, fork, workspace));
    const listed = new Set(files.map(({ path }) => path));
    const untracked = withUntracked
      ? (await untrackedFiles(workspace)).filter((path) => !listed.has(path))
      : [];
    for (const path of untracked.slice(0, MAX_UNTRACKED_FILES)) {
      const text = textOf(path, workspace);
      if (typeof text === 'string')
        files.push({ status: 'added', path, oldPath: path, hunks: hunksBetween('', text) });
    }
    return { base: fork, files, ...(untracked.length > MAX_UNTRACKED_FILES && { isPartial: true }) };
  } catch (error) {
    if (error instanceof OutputTooLarge) {
      throw new DiffTooLarge(
        `The diff since "${base}" is over the ${MAX_DIFF_MEGABYTES} MB limit. Set base to a nearer commit.`,
      );
    }
    throw new UserError(
      `git cannot compare the workspace with "${base}": ${messageOf(error)}. Check the ref, and fetch its history (fetch-depth: 0 in actions/checkout).`,
    );
  }
}

export class DiffTooLarge extends UserError {}

/** Undefined for a file that is missing, and null for one that is binary, too large or not a file. */
export function textOf(path: string, workspace: Workspace): string | undefined | null {
  if (workspace.realPath(path) === undefined) return undefined;
  try {
    const text = workspace.readText(path);
    return text.includes('\0') ? null : text;
  } catch {
    return null;
  }
}

/**
 * git's view of a source file is not always the compiler's: it takes UTF-16 and a file marked -diff for binary, and
 * does not end a line at a lone CR. Such a file is compared afresh with the base's.
 */
async function asSource(file: FileChange, base: string, workspace: Workspace): Promise<FileChange> {
  const text = file.status !== 'deleted' && languageOf(file.path) && textOf(file.path, workspace);
  if (typeof text !== 'string' || (file.hunks && fitsExactly(file, text))) return file;
  if (file.status === 'added') return { ...file, hunks: hunksBetween('', text) };
  const old = await gitBytes(workspace.root, ['cat-file', 'blob', `${base}:./${file.oldPath}`]).catch(
    () => undefined,
  );
  return { ...file, hunks: old && hunksBetween(decodeText(old), text) };
}

/** New source files, and other new files in a folder that leads to some. A file in the root is often a report. */
async function untrackedFiles(workspace: Workspace): Promise<string[]> {
  const listing = await git(workspace.root, [
    'ls-files',
    '-z',
    '--others',
    '--exclude-standard',
    '--exclude=node_modules/',
  ]);
  const all = await workspace.listFiles();
  const modules = moduleFoldersOf(all).add('.');
  const isOwn = (path: string) => !isBorrowedOrBuilt(path, modules);
  const topOf = (path: string) => path.slice(0, path.indexOf('/') + 1);
  const sourceTops = new Set(all.filter((path) => languageOf(path) && isOwn(path)).map(topOf));
  return listing.split('\0').filter((path) => {
    if (path === '' || !isOwn(path)) return false;
    if (languageOf(path)) return !/(^|\/)(\.[^/]+|htmlcov)\//.test(path);
    return (
      path.includes('/') &&
      sourceTops.has(topOf(path)) &&
      !LEFTOVER_FOLDER.test(path) &&
      !LEFTOVER_FILE.test(posix.basename(path))
    );
  });
}
