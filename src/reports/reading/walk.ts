import { readdirSync, type Dirent } from 'node:fs';
import { join } from 'node:path';

/** The files and links under `start`, git-ignored ones too. Links to folders are not followed. */
export function* walk(
  root: string,
  start: string,
  isSkipped: (folder: string) => boolean,
): Generator<string> {
  const folders = [start];
  for (let folder; (folder = folders.pop()) !== undefined;) {
    for (const entry of entriesOf(join(root, folder))) {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      if (!entry.isDirectory()) yield path;
      else if (entry.name !== 'node_modules' && entry.name !== '.git' && !isSkipped(path)) folders.push(path);
    }
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // Containers leave folders behind that only root may read.
    return [];
  }
}
