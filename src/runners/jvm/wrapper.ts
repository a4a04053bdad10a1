import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { foldersWith } from '../folders.js';
import type { FileTree, Command } from '../tool.js';

export interface Launchers {
  wrapper: string;
  windowsWrapper: string;
  installed: string;
}

/** Starts the project's wrapper script if it has one, else the installed tool. */
export function launcherOf(
  { wrapper, windowsWrapper, installed }: Launchers,
  project: string,
  { workspace, files }: FileTree,
): Command {
  const isWindows = process.platform === 'win32';
  const name = isWindows ? windowsWrapper : wrapper;
  const [folder] = foldersWith([name], posix.join(project, name), files);
  if (folder === undefined) return { program: installed, args: [] };
  const script = join(workspace.root, folder, name);
  // A wrapper that was committed on Windows is not executable.
  const canRun = isWindows || (statSync(script).mode & 0o100) !== 0;
  return canRun ? { program: script, args: [] } : { program: 'sh', args: [script] };
}
