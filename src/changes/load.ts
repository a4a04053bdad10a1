import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Options } from '../config/schema.js';
import { withinFolder, type Change, type FileChange } from '../model/change.js';
import { messageOf, UserError } from '../system/errors.js';
import { git } from '../system/git.js';
import type { Log } from '../system/log.js';
import { counted } from '../system/text.js';
import { decodeText } from '../system/text-decoding.js';
import type { Workspace } from '../system/workspace.js';
import { readDiff } from './diff.js';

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
    if (diff !== undefined) return { base: undefined, files: await changesInFile(diff, workspace) };
    if (base !== undefined) return await changesSince(base, workspace);
    return await (fromHost ? fromHost() : changesOnBranch(workspace, log));
  } catch (error) {
    log.warn(`Ranking without the change under test. ${messageOf(error)}`);
    return undefined;
  }
}

async function changesInFile(file: string, workspace: Workspace): Promise<FileChange[]> {
  const changes = await readDiffFile(existsSync(file) ? file : resolve(workspace.root, file)).catch(
    (error: unknown) => {
      throw new UserError(`Cannot read ${file}: ${messageOf(error)}. Give diff a file written by git diff.`);
    },
  );
  const own = await relativeTo(workspace, changes);
  const first = own.find(({ status }) => status !== 'deleted');
  if (first && !own.some(({ path }) => workspace.realPath(path))) {
    throw new UserError(
      `No file that ${file} changes, such as ${first.path}, is in the workspace. Write it with git diff, in this project.`,
    );
  }
  return own;
}

/** git writes paths from the repository's root, which may lie above the workspace. */
async function relativeTo(workspace: Workspace, changes: FileChange[]): Promise<FileChange[]> {
  const prefix = (await git(workspace.root, ['rev-parse', '--show-prefix']).catch(() => '')).trim();
  const isFromRoot = changes.some(({ path }) => path.startsWith(prefix));
  if (!isFromRoot) return changes;
  return changes.filter(({ path }) => path.startsWith(prefix)).map((change) => withinFolder(change, prefix));
}

async function readDiffFile(file: string): Promise<FileChange[]> {
  const text = decodeText(await readFile(file));
  const changes = readDiff(text);
  if (changes.length === 0 && text.trim() !== '' && !/^(diff |--- )/m.test(text)) {
    throw new UserError('it is not a unified diff');
  }
  return changes;
}

/** Nobody asked for this comparison, so a folder without git, history or edits is no cause for a warning. */
async function changesOnBranch(workspace: Workspace, log: Log): Promise<Change | undefined> {
  for (const base of DEFAULT_BRANCHES) {
    const change = await changesSince(base, workspace).catch(() => undefined);
    if (change === undefined) continue;
    if (change.files.length === 0) return undefined;
    log.info(
      `Taking ${counted(change.files.length, 'file')} changed since ${base} as the change under test.`,
    );
    return change;
  }
  return undefined;
}

async function changesSince(base: string, { root }: Workspace): Promise<Change> {
  const plainOutput = ['--no-color', '--no-ext-diff', '--no-textconv', '--src-prefix=a/', '--dst-prefix=b/'];
  try {
    const fork = (await git(root, ['merge-base', '--end-of-options', base, 'HEAD'])).trim();
    const diff = await git(root, ['diff', ...plainOutput, '--relative', '--find-renames', fork, '--']);
    return { base: fork, files: readDiff(diff) };
  } catch (error) {
    throw new UserError(
      `git cannot compare the workspace with "${base}": ${messageOf(error)}. Check the ref, and fetch its history (fetch-depth: 0 in actions/checkout).`,
    );
  }
}
