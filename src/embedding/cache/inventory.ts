import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { z } from 'zod';
import { sha256, sha256OfFile } from '../digest.js';
import { readJson } from '../json-file.js';

const FILE_NAME = 'inventory.json';

const fileSchema = z.object({ path: z.string(), size: z.number(), modified: z.number(), sha256: z.string() });
const inventorySchema = z.object({ origin: z.string(), files: z.array(fileSchema).min(1) });

/** What a cached folder held when it was built, and what it was built from. */
export type Inventory = z.infer<typeof inventorySchema>;

export async function writeInventory(folder: string, origin: string): Promise<Inventory> {
  const inventory: Inventory = { origin, files: [] };
  for (const path of (await glob('**', { cwd: folder })).sort()) {
    const { size, mtimeMs } = statSync(join(folder, path));
    inventory.files.push({ path, size, modified: mtimeMs, sha256: await sha256OfFile(join(folder, path)) });
  }
  writeFileSync(join(folder, FILE_NAME), JSON.stringify(inventory));
  return inventory;
}

/** Undefined when the folder is missing or damaged. As in git, only a file whose time has changed is hashed. */
export async function verifiedInventory(folder: string): Promise<Inventory | undefined> {
  try {
    const inventory = readJson(join(folder, FILE_NAME), inventorySchema);
    for (const file of inventory.files) {
      const path = join(folder, file.path);
      const { size, mtimeMs } = statSync(path);
      if (size !== file.size) return undefined;
      if (mtimeMs !== file.modified && (await sha256OfFile(path)) !== file.sha256) return undefined;
    }
    return inventory;
  } catch {
    return undefined;
  }
}

/** Equal for folders with equal content, wherever and whenever they were built. */
export function fingerprintOf(inventory: Inventory): string {
  return sha256(inventory.files.map((file) => file.sha256).join()).slice(0, 24);
}
