import type { Workspace } from '../system/workspace.js';
import { choose, type PathHints } from './resolving/choosing.js';
import { Layout } from './resolving/layout.js';
import { matchingFiles } from './resolving/matching.js';
import type { IndexedFile } from './resolving/suffix-index.js';

/** Longer than any file system allows. */
const MAX_PATH_LENGTH = 4096;

export type Resolution =
  { kind: 'found'; path: string } | { kind: 'ambiguous'; paths: string[] } | { kind: 'missing' };

/**
 * Finds the workspace file that a report or a stack trace means. The path may be absolute on any machine, a
 * file:// URL, relative to some module, a package path or a Go import path. A library's file is `missing`.
 */
export type PathResolver = (reported: string, hints?: PathHints) => Resolution;

export async function createPathResolver(workspace: Workspace): Promise<PathResolver> {
  const layout = new Layout(workspace, await workspace.listFiles());
  const matches = new Map<string, readonly IndexedFile[]>();
  const choices = new Map<string, Resolution>();
  const insideWorkspace = new Map<string, boolean>();
  const isInside = ({ path }: IndexedFile): boolean =>
    remembered(insideWorkspace, path, () => workspace.realPath(path) !== undefined);

  return (reported, hints = {}) => {
    if (reported.length > MAX_PATH_LENGTH) return { kind: 'missing' };
    const { roots = [], near = '', module = '' } = hints;
    const key = [reported, ...roots].join('\n');
    const files = remembered(matches, key, () => matchingFiles(layout, reported, roots).filter(isInside));
    if (files.length < 2) return toResolution(files);
    const choiceKey = [key, near.slice(0, near.lastIndexOf('/') + 1) || Boolean(near), module].join('\0');
    return remembered(choices, choiceKey, () => toResolution(choose(layout, files, reported, hints)));
  };
}

function toResolution(files: readonly IndexedFile[]): Resolution {
  if (files.length > 1) return { kind: 'ambiguous', paths: files.map(({ path }) => path) };
  return files[0] ? { kind: 'found', path: files[0].path } : { kind: 'missing' };
}

function remembered<T>(cache: Map<string, T>, key: string, compute: () => T): T {
  const value = cache.get(key) ?? compute();
  cache.set(key, value);
  return value;
}
