import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { changeSince } from '../changes/from-git.js';
import { openCodebase } from '../code/codebase.js';
import type { Options } from '../config/schema.js';
import { diffLinesOf } from '../model/change.js';
import { UserError } from '../system/errors.js';
import { git } from '../system/git.js';
import { silentLog } from '../system/log.js';
import { openWorkspace } from '../system/workspace.js';
import { Draws } from './random.js';
import { seedsIn, type Seed } from './seeds.js';

/** Older commits seldom work with today's dependencies. */
const MOST_COMMITS = 200;

/** A commit, taken as a pull request against its first parent. */
export interface Commit {
  id: string;
  parent: string;
}

/** Those that changed the workspace, newest first. A merge stands for its whole branch. */
export async function recentCommits(root: string): Promise<Commit[]> {
  const args = [
    'log',
    '--first-parent',
    '--no-show-signature',
    `--max-count=${MOST_COMMITS}`,
    '--format=%H %P',
    '--',
    '.',
  ];
  const listing = await git(root, args).catch(() => {
    throw new UserError(
      `${root} has no git history, and a trial breaks recent commits. Run it in a clone of your repository.`,
    );
  });
  const commits = listing.split('\n').flatMap((line) => {
    const [id, parent] = line.split(' ');
    return id && parent ? [{ id, parent }] : [];
  });
  if (commits.length === 0)
    throw new UserError(
      `No commit in ${root} has a parent, and a trial breaks recent commits. In a shallow clone, run: git fetch --deepen=${MOST_COMMITS}`,
    );
  return commits;
}

/** The slips that fit the production lines which the commit added, in a random order that repeats. It must be checked out. */
export async function slipsOf({ id, parent }: Commit, root: string, options: Options): Promise<Seed[]> {
  const workspace = openWorkspace(root);
  const codebase = await openCodebase(workspace, options, silentLog);
  const seeds: Seed[][] = [];
  for (const file of (await changeSince(parent, workspace, false)).files) {
    if (file.status === 'deleted' || !(await codebase.readProduction(file.path))) continue;
    const text = readFileSync(join(root, file.path), 'utf8');
    // Written back as UTF-8, a file in another encoding would change in more than the slip.
    if (text.includes('\uFFFD')) continue;
    const added = new Set(diffLinesOf(file).flatMap(({ kind, line }) => (kind === 'added' ? [line] : [])));
    // A lost line that the commit added shows in the diff only if its neighbour does.
    const isInDiff = ({ line, edit }: Seed) =>
      added.has(line) && (edit.insert.length > 0 || added.has(line - 1));
    seeds.push((await seedsIn(file.path, text, 'slip')).filter(isInDiff));
  }
  return new Draws(id).mixed(seeds.flat(), ({ edit }) => edit.operator);
}
