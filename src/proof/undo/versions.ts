import { lstatSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Change, FileChange, Hunk } from '../../model/change.js';
import { git, gitBytes } from '../../system/git.js';
import { linesIn, partsOf, usualEnd } from './rows.js';

const MAX_FILE_BYTES = 20 * 1024 * 1024;
const FILES_AT_ONCE = 8;
/** How far from its stated place a hunk is looked for. A merge commit holds lines that the pull request lacks. */
const MAX_SHIFT = 5000;

/** A changed file before and after the change. Null where it does not exist. */
export interface Versions {
  path: string;
  oldPath: string;
  before: Buffer | null;
  after: Buffer | null;
}

export interface BaseFiles {
  files: Versions[];
  /** Why undoing all of `files` may not give the base. */
  gap: string | undefined;
}

/** From git where it has the base, and otherwise from the change's patches in reverse. */
export async function readVersions(change: Change, root: string): Promise<BaseFiles> {
  const { base } = change;
  const modes = base === undefined ? undefined : await modesAt(base, root).catch(() => undefined);
  const listed = [...change.files, ...(base && modes ? await changedOutside(base, root, change.files) : [])];
  const read = async (file: FileChange): Promise<Versions | undefined> => {
    const { path, oldPath, status } = file;
    const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
    if (stats && (!stats.isFile() || stats.size > MAX_FILE_BYTES)) return undefined;
    const after = stats ? readFileSync(join(root, path)) : null;
    if (!base || !modes) {
      const before =
        status === 'added' ? null : (reversed(file, after) ?? (await change.readBase?.(oldPath)));
      return before === undefined || (!after && status !== 'deleted')
        ? undefined
        : { path, oldPath, before, after };
    }
    const mode = modes.get(oldPath);
    if (mode === undefined) return { path, oldPath, before: null, after };
    const isExecutable =
      stats && process.platform !== 'win32' ? (stats.mode & 0o100) !== 0 : mode === '100755';
    if (mode !== (isExecutable ? '100755' : '100644')) inexact.push(path);
    if (!mode.startsWith('100')) return undefined;
    // With the filters, line ends are those that a checkout of the base would have.
    return {
      path,
      oldPath,
      before: await gitBytes(root, ['cat-file', '--filters', `${base}:./${oldPath}`]),
      after,
    };
  };

  const inexact: string[] = [];
  const files: Versions[] = [];
  for (let start = 0; start < listed.length; start += FILES_AT_ONCE) {
    const some = listed.slice(start, start + FILES_AT_ONCE);
    const versions = await Promise.all(some.map((file) => read(file).catch(() => undefined)));
    some.forEach(({ path }, position) => {
      const one = versions[position];
      if (one && isChanged(one)) files.push(one);
      // The diff lists it, so something about it changed that its content does not show.
      else if (!one || (!modes && one.after)) inexact.push(path);
    });
  }
  const gap = inexact[0] === undefined ? undefined : `${inexact[0]} cannot be put back as the base has it`;
  return { files, gap: change.isPartial && !modes ? 'the list of changed files is not whole' : gap };
}

function isChanged({ path, oldPath, before, after }: Versions): boolean {
  return before && after ? path !== oldPath || !before.equals(after) : before !== after;
}

/** By path from the workspace, for the whole repository. */
async function modesAt(commit: string, root: string): Promise<Map<string, string>> {
  const fromRoot = await pathsFrom(root);
  const listing = await git(root, ['ls-tree', '-r', '-z', '--full-tree', '--end-of-options', commit]);
  const entries = listing.split('\0').filter(Boolean);
  return new Map(entries.map((entry) => [fromRoot(entry.slice(entry.indexOf('\t') + 1)), entry.slice(0, 6)]));
}

/** The tests may depend on files above the workspace, and a host's list of files may be cut off. */
async function changedOutside(
  base: string,
  root: string,
  known: readonly FileChange[],
): Promise<FileChange[]> {
  const fromRoot = await pathsFrom(root);
  const listing = await git(root, ['diff', '--name-only', '-z', '--no-renames', '--no-relative', base, '--']);
  const listed = new Set(known.flatMap(({ path, oldPath }) => [path, oldPath]));
  const paths = listing.split('\0').filter(Boolean).map(fromRoot);
  return paths
    .filter((path) => !listed.has(path))
    .map((path) => ({ status: 'modified', path, oldPath: path, hunks: undefined }));
}

async function pathsFrom(root: string): Promise<(path: string) => string> {
  const prefix = (await git(root, ['rev-parse', '--show-prefix'])).replace(/\n$/, '');
  return (path) => (prefix === '' ? path : posix.relative(`/${prefix}`, `/${path}`));
}

/** Undefined when the hunks are not known, or do not fit the file. */
function reversed({ hunks }: FileChange, after: Buffer | null): Buffer | undefined {
  if (!hunks) return undefined;
  const lines = linesIn(after);
  const bare = lines.map(withoutEnd);
  const end = hasOnlyNewLineEnds(hunks) ? (usualEnd(lines) === '\n' ? '\r\n' : '\n') : usualEnd(lines);
  const before: string[] = [];
  let [next, shift] = [0, 0];
  for (const hunk of hunks) {
    const kept = hunk.lines
      .filter(({ kind }) => kind !== 'removed')
      .map(({ text }) => withoutEnd(asBytes(text)));
    const stated = Math.max(0, (hunk.lines[0]?.line ?? 1) - 1);
    const start = placeOf(kept, bare, stated + shift, next);
    if (start === undefined) return undefined;
    shift = start - stated;
    while (next < start) before.push(lines[next++] ?? '');
    for (const { kind, text, lacksLineEnd } of hunk.lines) {
      // A replacement character stands for bytes that the diff has lost.
      if (kind === 'removed' && text.includes('\uFFFD')) return undefined;
      if (kind === 'removed')
        before.push(asBytes(text) + (lacksLineEnd ? '' : text.endsWith('\r') ? '\n' : end));
      else if (kind === 'context') before.push(lines[next++] ?? '');
      else next++;
    }
  }
  return Buffer.from(before.concat(lines.slice(next)).join(''), 'latin1');
}

/** A diff that has lost its carriage returns shows new line ends as lines that are replaced by themselves. */
function hasOnlyNewLineEnds(hunks: readonly Hunk[]): boolean {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const added = new Set(lines.filter(({ kind }) => kind === 'added').map(({ text }) => withoutEnd(text)));
  const removed = lines.filter(({ kind, lacksLineEnd }) => kind === 'removed' && !lacksLineEnd);
  const same = removed.filter(({ text }) => added.has(withoutEnd(text)));
  return (
    same.length * 2 > removed.length &&
    lines.every(({ kind, lacksLineEnd }) => kind !== 'context' || lacksLineEnd)
  );
}

function placeOf(wanted: readonly string[], lines: readonly string[], near: number, from: number) {
  const fits = (start: number) =>
    start >= from && wanted.every((line, offset) => lines[start + offset] === line);
  for (let distance = 0; distance <= MAX_SHIFT; distance++) {
    const start = [near + distance, near - distance].find(fits);
    if (start !== undefined) return start;
  }
  return undefined;
}

function withoutEnd(line: string): string {
  const { indent, text } = partsOf(line);
  return (indent + text).replace(/\r$/, '').replace(/^\xEF\xBB\xBF/, '');
}

function asBytes(text: string): string {
  return Buffer.from(text).toString('latin1');
}
