import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Workspace } from '../system/workspace.js';
import { PROJECT_FILES } from './project-files.js';

/** Where a report comes from, as far as its path tells. */
export interface Origin {
  /** The folder of the module whose tests it holds; empty for the root, or when the path does not say. */
  module: string;
  /** The shard or matrix leg; undefined in a single build. */
  leg: string | undefined;
}

const TOOL_FOLDER = /(^|\/)((surefire|failsafe)-reports(\/.*)?|build\/test-results\/[^/]+)$/;
const PLAIN_FOLDER = /^(\.+|target|build|out|junit(reports)?|xml|tests?|(test[-_]?)?(reports?|results?))$/;
const LEG_IN_FILE_NAME = /^(?:junit|pytest|(?:test-)?(?:report|result)s?)[-_.](.+)\.xml$/;

/** Downloaded artifacts lie in one folder each: what is left of a path without the module and the tool's folders. */
export function originsOf(reports: readonly string[], workspace: Workspace): Map<string, Origin> {
  const isModule = moduleTest(workspace);
  const places = reports.map((report) => ({ report, ...placeOf(report, isModule) }));
  const legPaths = places.map(({ rest }) => rest).filter((rest) => rest.length > 0);
  const hasLegs = new Set(legPaths.map((rest) => rest.join('/'))).size > 1;
  const shared = sharedDepth(legPaths);
  return new Map(
    places.map(({ report, module, rest }) => [
      report,
      { module, leg: hasLegs && rest.length > 0 ? rest.slice(shared).join('/') : undefined },
    ]),
  );
}

function placeOf(report: string, isModule: (folder: string) => boolean): { module: string; rest: string[] } {
  const folders = posix.dirname(report).replace(TOOL_FOLDER, '').split('/').filter(Boolean);
  const module = takeModule(folders, isModule);
  const fromName = LEG_IN_FILE_NAME.exec(posix.basename(report))?.slice(1) ?? [];
  return { module, rest: [...folders, ...fromName].filter((folder) => !PLAIN_FOLDER.test(folder)) };
}

/** Removes the longest run of folders that is a module of the workspace, and returns it. */
function takeModule(folders: string[], isModule: (folder: string) => boolean): string {
  for (let length = folders.length; length > 0; length--) {
    for (let start = 0; start + length <= folders.length; start++) {
      const run = folders.slice(start, start + length);
      if (!run.includes('..') && !run.includes('.') && isModule(run.join('/')))
        return folders.splice(start, length).join('/');
    }
  }
  return '';
}

function moduleTest(workspace: Workspace): (folder: string) => boolean {
  const known = new Map<string, boolean>();
  return (folder) => {
    // A Gradle module needs no build file of its own.
    const isModule =
      known.get(folder) ??
      [...PROJECT_FILES, 'src'].some((name) => existsSync(join(workspace.root, folder, name)));
    known.set(folder, isModule);
    return isModule;
  };
}

/** How many leading folders all paths share, leaving each at least its last. */
function sharedDepth(paths: readonly string[][]): number {
  const [first = []] = paths;
  const depth = first.findIndex((folder, index) =>
    paths.some((path) => path[index] !== folder || index === path.length - 1),
  );
  return Math.max(0, depth);
}
