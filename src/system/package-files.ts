import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';

// The working directory is the user's, and this module sits at different depths in src/ and dist/.
function findPackageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!['prompts', 'models'].every((name) => existsSync(join(folder, name)))) {
    if (dirname(folder) === folder) {
      throw new Error('farloc cannot find its prompts/ and models/ folders. Install it again.');
    }
    folder = dirname(folder);
  }
  return folder;
}

/** The absolute path of a file that ships with farloc. */
export function packageFile(...segments: string[]): string {
  return join(findPackageRoot(), ...segments);
}

export function packageVersion(): string {
  const manifest: unknown = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  return z.object({ version: z.string() }).parse(manifest).version;
}

/** False when farloc runs from its TypeScript sources. */
export function isBundled(): boolean {
  return !fileURLToPath(import.meta.url).endsWith('.ts');
}

/** A script that runs inside a test tool, from `src/runners/TOOL/hooks`. */
export function hookFile(tool: string, name: string): string {
  return isBundled()
    ? packageFile('dist', 'hooks', tool, name)
    : packageFile('src', 'runners', tool, 'hooks', name);
}
