import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Options } from '../config/schema.js';
import { messageOf, UserError } from '../system/errors.js';
import { git } from '../system/git.js';
import type { Log } from '../system/log.js';
import { counted } from '../system/text.js';
import { decodeText } from '../system/text-decoding.js';
import type { Workspace } from '../system/workspace.js';
import { readDiff, type FileChange } from './diff.js';

const DEFAULT_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];

/**
 * The change that `diff` or `base` names, else the host's own, else that of the current branch.
 * A change that cannot be read costs a warning.
 */
export async function loadChanges(
  workspace: Workspace,
  { diff, base }: Pick<Options, 'diff' | 'base'>,
  fromHost: (() => Promise<FileChange[] | undefined>) | undefined,
  log: Log,
): Promise<FileChange[] | undefined> {
  try {
    if (diff !== undefined) return await changesInFile(diff, workspace);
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
  const [first] = own;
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
  return changes
    .filter(({ path }) => path.startsWith(prefix))
    .map((change) => ({ ...change, path: change.path.slice(prefix.length) }));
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
async function changesOnBranch(workspace: Workspace, log: Log): Promise<FileChange[] | undefined> {
  for (const base of DEFAULT_BRANCHES) {
    const changes = await changesSince(base, workspace).catch(() => undefined);
    if (changes === undefined) continue;
    if (changes.length === 0) return undefined;
    log.info(`Taking ${counted(changes.length, 'file')} changed since ${base} as the change under test.`);
    return changes;
  }
  return undefined;
}

async function changesSince(base: string, { root }: Workspace): Promise<FileChange[]> {
  const plainOutput = ['--no-color', '--no-ext-diff', '--no-textconv', '--src-prefix=a/', '--dst-prefix=b/'];
  try {
    const fork = (await git(root, ['merge-base', '--end-of-options', base, 'HEAD'])).trim();
    return readDiff(await git(root, ['diff', ...plainOutput, '--relative', '--find-renames', fork, '--']));
  } catch (error) {
    throw new UserError(
      `git cannot compare the workspace with "${base}": ${messageOf(error)}. Check the ref, and fetch its history (fetch-depth: 0 in actions/checkout).`,
    );
  }
}
