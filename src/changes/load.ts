import { createReadStream, existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { languageOf } from '../code/languages/index.js';
import type { Options } from '../config/schema.js';
import { withinFolder, type Change, type FileChange } from '../model/change.js';
import { messageOf, UserError } from '../system/errors.js';
import { git } from '../system/git.js';
import type { Log } from '../system/log.js';
import { counted, firstFew } from '../system/text.js';
import type { Workspace } from '../system/workspace.js';
import { decodeDiff, MAX_DIFF_MEGABYTES, readDiff } from './diff.js';
import { fitToFiles } from './fit.js';
import { changeSince, DiffTooLarge, textOf } from './from-git.js';

const DEFAULT_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];

/**
 * The change that `diff` or `base` names, else the host's own, else that of the current branch.
 * A change that cannot be read costs a warning.
 */
export async function loadChange(
  workspace: Workspace,
  { diff, base }: Pick<Options, 'diff' | 'base'>,
  fromHost: (() => Promise<Change | undefined>) | undefined,
  log: Log,
): Promise<Change | undefined> {
  try {
    if (diff !== undefined) return await changeInFile(diff, workspace, log);
    // What a CI job's checkout does not track, its build has made.
    if (base !== undefined) return await changeSince(base, workspace, fromHost === undefined);
    return await (fromHost ? fromHost() : changesOnBranch(workspace, log));
  } catch (error) {
    log.warn(`Ranking without the change under test. ${messageOf(error)}`);
    return undefined;
  }
}

async function changeInFile(file: string, workspace: Workspace, log: Log): Promise<Change> {
  const changes = await readDiffFile(existsSync(file) ? file : resolve(workspace.root, file)).catch(
    (error: unknown) => {
      throw new UserError(
        `Cannot read ${file}: ${messageOf(error)}. Give diff a file written by plain git diff.`,
      );
    },
  );
  const own = await relativeTo(workspace, changes);
  const first = own.find(({ status }) => status !== 'deleted');
  if (first && !own.some(({ path }) => workspace.realPath(path))) {
    throw new UserError(
      `No file that ${file} changes, such as ${first.path}, is in the workspace. Write it with git diff, in this project.`,
    );
  }
  const { files, misfits } = fitToFiles(own, (path) => textOf(path, workspace));
  if (misfits.length > 0) {
    log.warn(
      `${file} does not fit ${firstFew(misfits)}, so the changes that were not found there are left out. Write it again from the tested files, or set base.`,
    );
  }
  const unseen = files.filter(
    ({ path, status, hunks }) => !hunks && status !== 'deleted' && languageOf(path),
  );
  if (unseen.length > 0) {
    log.warn(
      `${file} does not show which lines changed in ${firstFew(unseen.map(({ path }) => path))}, as for a file marked -diff or saved as UTF-16. Set base instead of diff.`,
    );
  }
  return { base: undefined, files, ...(misfits.length > 0 && { isPartial: true }) };
}

/** git writes paths from the repository's root, which may lie above the workspace. */
async function relativeTo(workspace: Workspace, changes: FileChange[]): Promise<FileChange[]> {
  const prefix = (await git(workspace.root, ['rev-parse', '--show-prefix']).catch(() => '')).trim();
  const isFromRoot = changes.some(({ path }) => path.startsWith(prefix));
  if (!isFromRoot) return changes;
  return changes.filter(({ path }) => path.startsWith(prefix)).map((change) => withinFolder(change, prefix));
}

async function readDiffFile(file: string): Promise<FileChange[]> {
  // A pipe has no size to check first.
  const maxBytes = MAX_DIFF_MEGABYTES * 2 ** 20;
  const bytes = await buffer(createReadStream(file, { end: maxBytes, highWaterMark: 2 ** 20 }));
  if (bytes.length > maxBytes) throw new UserError(`it is over the ${MAX_DIFF_MEGABYTES} MB limit`);
  const text = decodeDiff(bytes);
  const changes = readDiff(text);
  if (changes.length === 0 && text.trim() !== '' && !/^(diff |--- )/m.test(text)) {
    throw new UserError('it is not a unified diff');
  }
  return changes;
}

/** Nobody asked for this comparison, so a folder without git, history or edits is no cause for a warning. */
async function changesOnBranch(workspace: Workspace, log: Log): Promise<Change | undefined> {
  for (const base of DEFAULT_BRANCHES) {
    const change = await changeSince(base, workspace, true).catch((error: unknown) => {
      if (error instanceof DiffTooLarge) throw error;
    });
    if (change === undefined) continue;
    if (change.files.length === 0) return undefined;
    log.info(
      `Taking ${counted(change.files.length, 'file')} changed since ${base} as the change under test.`,
    );
    return change;
  }
  return undefined;
}
