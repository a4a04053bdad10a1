import { statSync } from 'node:fs';
import { isAbsolute, posix, relative, sep } from 'node:path';
import picomatch from 'picomatch';
import type { Log } from '../system/log.js';
import type { Workspace } from '../system/workspace.js';
import { walk } from './reading/walk.js';

/** The workspace paths that an option's globs match. A folder stands for every file in it, and `!` excludes. */
export function matchGlobs(
  workspace: Workspace,
  globs: readonly string[],
  option: string,
  log: Log,
): string[] {
  const excluded = globs
    .filter((glob) => glob.startsWith('!'))
    .map((glob) => toPattern(workspace, glob.slice(1)));
  const isExcluded = matcherFor(excluded);
  return globs
    .filter((glob) => !glob.startsWith('!'))
    .flatMap((glob) => {
      const pattern = toPattern(workspace, glob);
      if (pattern.split('/')[0] !== '..' && !isAbsolute(pattern)) return matchPattern(workspace, pattern);
      log.warn(
        `${option} names ${glob}, which is outside the workspace. Copy the reports into the workspace.`,
      );
      return [];
    })
    .filter((name) => !isExcluded(name));
}

export function fromRoot(workspace: Workspace, path: string): string {
  return relative(workspace.root, path).replaceAll(sep, '/');
}

function toPattern(workspace: Workspace, glob: string): string {
  const slashed = glob.replaceAll('\\', '/');
  return posix.normalize(isAbsolute(slashed) ? fromRoot(workspace, slashed) : slashed).replace(/\/$/, '');
}

function matcherFor(patterns: readonly string[]): (name: string) => boolean {
  return picomatch(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**`]),
    { dot: true },
  );
}

function matchPattern(workspace: Workspace, pattern: string): string[] {
  const literal = workspace.realPath(pattern);
  if (literal !== undefined)
    return statSync(literal).isDirectory() ? filesUnder(workspace, pattern) : [pattern];
  const { base, isGlob } = picomatch.scan(pattern);
  // A path with no glob in it may still be a link that leads outside, which earns a warning later.
  const start = isGlob ? base : posix.dirname(base);
  const matches = matcherFor([pattern]);
  return workspace.realPath(start) === undefined
    ? []
    : filesUnder(workspace, start).filter((name) => matches(name));
}

function filesUnder(workspace: Workspace, folder: string): string[] {
  return [...walk(workspace.root, folder === '.' ? '' : folder, () => false)];
}
