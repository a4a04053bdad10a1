import { posix } from 'node:path';

/** The folders above a workspace path that hold one of `names`, innermost first. `.` is the workspace's root. */
export function foldersWith(names: readonly string[], path: string, files: ReadonlySet<string>): string[] {
  const folder = posix.dirname(path);
  const above = folder === '.' ? [] : foldersWith(names, folder, files);
  return names.some((name) => files.has(posix.join(folder, name))) ? [folder, ...above] : above;
}
