import { posix } from 'node:path';
import { textOrEmpty } from '../../reports/project-files.js';
import type { Workspace } from '../../system/workspace.js';
import type { FileTree } from '../tool.js';

export const JVM_EXTENSIONS = ['java', 'kt', 'groovy', 'scala'];

const MAX_PATTERNS = 50;

export function isJvmSource(path: string): boolean {
  return JVM_EXTENSIONS.includes(posix.extname(path).slice(1));
}

/** Empty for the unnamed package. */
export function packageOf(workspace: Workspace, path: string): string {
  const declared = /^[ \t]*package[ \t]+([\p{L}\p{N}_$.`]+)/mu.exec(textOrEmpty(workspace, path));
  return declared?.[1]?.replaceAll('`', '') ?? '';
}

/** The packages of the workspace's sources, going by one file of each folder. */
export function ownPackages({ workspace, files }: FileTree): Set<string> {
  const samples = [...files].filter((path) => isJvmSource(path) && !path.endsWith('module-info.java'));
  const byFolder = new Map(samples.map((path) => [posix.dirname(path), path]));
  return new Set([...byFolder.values()].map((path) => packageOf(workspace, path)));
}

/** A short list of JaCoCo patterns that take in all of `packages`, and few libraries. */
export function includePatterns(packages: ReadonlySet<string>): string[] {
  if (packages.has('')) return ['*'];
  for (let depth = 4; depth > 0; depth--) {
    const prefixes = new Set([...packages].map((name) => name.split('.').slice(0, depth).join('.')));
    const roots = [...prefixes].filter(
      (name) => ![...prefixes].some((other) => name.startsWith(`${other}.`)),
    );
    if (roots.length <= MAX_PATTERNS) return roots.map((name) => `${name.replace(/[^\w.]/g, '?')}.*`);
  }
  return ['*'];
}
