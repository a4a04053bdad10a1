import type { Workspace } from '../system/workspace.js';

/** Files that make their folder a module of its own. */
export const PROJECT_FILES: readonly string[] = [
  'pom.xml',
  'build.gradle',
  'build.gradle.kts',
  'build.xml',
  'build.sbt',
  'package.json',
  'pyproject.toml',
  'setup.py',
  'setup.cfg',
  'requirements.txt',
  'go.mod',
];

/** For a file that only gives a hint, so that being unreadable is no error. */
export function textOrEmpty(workspace: Workspace, path: string): string {
  try {
    return workspace.readText(path);
  } catch {
    return '';
  }
}
