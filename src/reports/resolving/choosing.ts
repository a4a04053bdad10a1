import type { Layout } from './layout.js';
import { JVM_SOURCE } from './matching.js';
import { parseReportedPath } from './reported-path.js';
import type { IndexedFile } from './suffix-index.js';

const OUTPUT_FOLDER = /^(build|target|dist|out|bin|vendor)$/;

export interface PathHints {
  /** Folders that the path may be relative to, as the report spells them. */
  roots?: readonly string[];
  /** The workspace path of the report, which picks between modules. */
  near?: string;
  /** The name that the report gives to the file's module. It counts for more than `near`. */
  module?: string;
}

/** Narrows files that fit a path equally well, by one kind of evidence after another. More than one may be left. */
export function choose(
  layout: Layout,
  files: readonly IndexedFile[],
  reported: string,
  { near, module }: PathHints,
): readonly IndexedFile[] {
  const { segments } = parseReportedPath(reported);
  const folderAbove = (file: IndexedFile): readonly string[] => file.segments.slice(0, -segments.length);
  const nearPath = `/${near ?? ''}`;
  const scores: ((file: IndexedFile) => number | boolean)[] = [
    (file) => !folderAbove(file).some((folder) => OUTPUT_FOLDER.test(folder)),
    (file) =>
      JVM_SOURCE.test(file.path) && (layout.packageOf(file) ?? '') === segments.slice(0, -1).join('/'),
    (file) => module !== undefined && layout.moduleNamesOf(file).includes(module),
    (file) => module !== undefined && folderAbove(file).includes(module),
    (file) => sharedFolders(file, nearPath),
    (file) => near !== undefined && nearPath.includes(`/${layout.moduleOf(file)}/`.replace('//', '/')),
    // The path is right as it stands, from the root or from the report's own folder.
    (file) => folderAbove(file).length <= sharedFolders(file, nearPath),
  ];
  return scores.reduce((left, score) => (left.length > 1 ? best(left, score) : left), files);
}

function best(files: readonly IndexedFile[], score: (file: IndexedFile) => number | boolean): IndexedFile[] {
  const scores = files.map((file) => Number(score(file)));
  const highest = scores.reduce((a, b) => Math.max(a, b));
  return files.filter((_, index) => scores[index] === highest);
}

/** How many of the file's leading folders are in the report's path, which an artifact's folder may precede. */
function sharedFolders({ segments }: IndexedFile, nearPath: string): number {
  let count = 0;
  while (count < segments.length - 1 && nearPath.includes(`/${segments.slice(0, count + 1).join('/')}/`))
    count++;
  return count;
}
