import { existsSync, lstatSync, readdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../system/errors.js';
import { git } from '../system/git.js';

export const SANDBOX_PREFIX = 'farloc-sandbox-';

export interface Limits {
  bytes: number;
  files: number;
}

const LIMITS: Limits = { bytes: 2 * 1024 ** 3, files: 200_000 };
/** Coverage data that a tool would add to, and bytecode that names the checkout's paths. */
const NOT_WANTED = /^(\.git|__pycache__|\.coverage(\.[^/]+\.\w+)?)$|\.exec$/;

export interface Entry {
  /** From the folder that is copied. */
  path: string;
  stats: Stats;
}

export interface CopyPlan {
  /** Each folder comes before what it holds. */
  entries: Entry[];
  /** The `node_modules` folders and virtual environments. */
  installed: string[];
  /** What git ignores, and had to go for the rest to fit. */
  omitted: string[];
}

/** What of `top` goes into a sandbox. Throws a UserError if that is too much. */
export async function planCopy(top: string, limits = LIMITS): Promise<CopyPlan> {
  const installed: string[] = [];
  const ignored = new Map((await ignoredPaths(top)).map((path): [string, Entry[]] => [path, []]));
  const kept: Entry[] = [];
  const visit = (folder: string, list: Entry[]): void => {
    for (const name of namesIn(join(top, folder))) {
      const path = folder ? `${folder}/${name}` : name;
      const stats = lstatSync(join(top, path), { throwIfNoEntry: false });
      if (!stats || NOT_WANTED.test(name) || name.startsWith(SANDBOX_PREFIX)) continue;
      const own = ignored.get(path) ?? list;
      if (own.length > limits.files) continue;
      if (!stats.isFile() && isInstalled(name, join(top, path))) {
        installed.push(path);
        continue;
      }
      own.push({ path, stats });
      if (stats.isDirectory()) visit(path, own);
    }
  };
  visit('', kept);

  let [bytes, files] = [bytesOf(kept), kept.length];
  const isOver = () => bytes > limits.bytes || files > limits.files;
  if (isOver()) {
    throw new UserError(
      `${top} holds over ${limits.bytes / 1024 ** 2} MB or ${limits.files} files that git does not ignore, which is too much to copy. Ignore or remove what the tests do not need.`,
    );
  }
  const shareOf = (list: Entry[]) => Math.max(bytesOf(list) / limits.bytes, list.length / limits.files);
  const parts = [...ignored].map(([path, list]) => ({ path, list, share: shareOf(list) }));
  const omitted = new Set<string>();
  for (const { path, list } of parts.toSorted((a, b) => a.share - b.share)) {
    [bytes, files] = [bytes + bytesOf(list), files + list.length];
    if (isOver()) omitted.add(path);
  }
  const entries = [...kept, ...parts.flatMap(({ path, list }) => (omitted.has(path) ? [] : list))];
  return { entries, installed, omitted: [...omitted] };
}

async function ignoredPaths(top: string): Promise<string[]> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const listing = await git(top, args).catch(() => '');
  return listing.split('\0').flatMap((path) => (path === '' ? [] : path.replace(/\/$/, '')));
}

function isInstalled(name: string, folder: string): boolean {
  return (
    name === 'node_modules' || ['pyvenv.cfg', 'conda-meta'].some((mark) => existsSync(join(folder, mark)))
  );
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // Containers leave folders behind that only root may read.
    return [];
  }
}

function bytesOf(entries: readonly Entry[]): number {
  return entries.reduce((sum, { stats }) => sum + (stats.isFile() ? stats.size : 0), 0);
}
