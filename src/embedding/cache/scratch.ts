import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, UserError } from '../../system/errors.js';
import { cacheFolder } from '../cache-folder.js';

const ABANDONED_AFTER_MS = 6 * 60 * 60 * 1000;

/**
 * Lends `work` an empty folder. It lies beside the cached parts, so that a rename into them is atomic and a
 * killed run leaves nothing half written among them.
 */
export async function withScratch<Result>(
  cacheDir: string | undefined,
  work: (folder: string) => Result | Promise<Result>,
): Promise<Result> {
  const folder = createScratch(cacheFolder(cacheDir));
  try {
    return await work(folder);
  } finally {
    remove(folder);
  }
}

export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}

function createScratch(root: string): string {
  const parent = join(root, 'scratch-v1');
  try {
    mkdirSync(parent, { recursive: true });
    readdirSync(parent)
      .map((name) => join(parent, name))
      .filter(isAbandoned)
      .forEach(remove);
    return mkdtempSync(join(parent, 'run-'));
  } catch (error) {
    throw new UserError(
      `the cache folder ${root} cannot be written (${messageOf(error)}). Set cache-dir to a writable folder.`,
    );
  }
}

function isAbandoned(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats !== undefined && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS;
}
