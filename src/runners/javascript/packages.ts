import { existsSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { UserError } from '../../system/errors.js';
import { foldersWith } from '../folders.js';
import type { FileTree, RunContext } from '../tool.js';

const EXTENSIONS = ['js', 'ts', 'mjs', 'mts', 'cjs', 'cts', 'json'];

/** The innermost folder above the path that configures the runner, or whose package.json names it. */
export function folderUsing(
  runner: string,
  path: string,
  { files, workspace }: FileTree,
): string | undefined {
  const configs = EXTENSIONS.map((extension) => `${runner}.config.${extension}`);
  return foldersWith([...configs, 'package.json'], path, files).find(
    (folder) =>
      configs.some((name) => files.has(posix.join(folder, name))) ||
      workspace.readText(posix.join(folder, 'package.json')).includes(`"${runner}"`),
  );
}

/** Where Node would find the package from this folder. */
export function installedPackage(name: string, folder: string): string | undefined {
  const path = join(folder, 'node_modules', name);
  if (existsSync(path)) return path;
  return dirname(folder) === folder ? undefined : installedPackage(name, dirname(folder));
}

/** The project's own copy of a runner. Unlike npx, this never downloads one, and needs no shell on Windows. */
export function runnerScript(name: string, script: string, { folder }: RunContext): string {
  const path = installedPackage(name, folder);
  if (path !== undefined) return join(path, script);
  throw new UserError(
    `${name} is not in node_modules. Install the project's dependencies before this step, or set rerun-command.`,
  );
}
