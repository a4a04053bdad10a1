import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pRetry from 'p-retry';
import type { Log } from '../../system/log.js';
import { fingerprintOf, verifiedInventory, writeInventory } from './inventory.js';
import { withScratch } from './scratch.js';

export interface Recipe {
  /** Where the finished folder belongs. */
  path: string;
  /** Stands for everything the folder is built from. A folder of another origin is replaced. */
  origin: string;
  /** Fills `folder`. What it leaves in `scratch` is thrown away. */
  build(folder: string, scratch: string): Promise<void>;
}

/**
 * Builds the folder unless the cache holds it intact, and returns the fingerprint of its content. It appears by
 * one rename, so runs that share a cache need no lock: each may build, and the first to finish wins.
 */
export async function ensureBuilt(recipe: Recipe, cacheDir: string | undefined, log: Log): Promise<string> {
  const existed = existsSync(recipe.path);
  const cached = await verifiedInventory(recipe.path);
  if (cached?.origin === recipe.origin) return fingerprintOf(cached);
  if (existed && !cached) log.info(`The cached ${recipe.path} is damaged, so it is being rebuilt.`);

  return withScratch(cacheDir, async (scratch) => {
    const built = join(scratch, 'built');
    mkdirSync(built);
    await recipe.build(built, scratch);
    const inventory = await writeInventory(built, recipe.origin);
    // A rename fails when another run gets there first, and on Windows while a virus scanner reads the files.
    await pRetry((attempt) => publish(built, recipe, join(scratch, `replaced-${attempt}`)), {
      retries: 5,
      minTimeout: 100,
    });
    return fingerprintOf(inventory);
  });
}

async function publish(built: string, { path, origin }: Recipe, bin: string): Promise<void> {
  if (existsSync(path)) {
    if ((await verifiedInventory(path))?.origin === origin) return;
    renameSync(path, bin);
  }
  mkdirSync(dirname(path), { recursive: true });
  renameSync(built, path);
}
