import { posix } from 'node:path';

export interface DiffLine {
  kind: 'added' | 'removed' | 'context';
  /** Its line in the new file. A removed line has the number of the line that now follows it. */
  line: number;
  text: string;
  /** Set on the last line of a file that has no final line break. */
  lacksLineEnd?: true;
}

export interface Hunk {
  /** Where its first line is in each version, or would be if it has none there. */
  oldStart: number;
  newStart: number;
  lines: DiffLine[];
}

/** One file of a change. Paths are the workspace's. */
export interface FileChange {
  status: 'added' | 'modified' | 'deleted';
  path: string;
  /** Differs from `path` only after a rename. */
  oldPath: string;
  /** Undefined when the content changed and the diff does not show how, as for a binary file. */
  hunks: Hunk[] | undefined;
}

/** The change under test, with nothing lost, so that it can be undone in part. */
export interface Change {
  /** The commit that the workspace is compared with. A diff file does not say. */
  base: string | undefined;
  files: FileChange[];
  /** Set when more files changed than are listed. */
  isPartial?: boolean;
  /** A file as the base has it, for when git lacks the base and the file has no hunks. */
  readBase?: (oldPath: string) => Promise<Buffer | undefined>;
}

export function diffLinesOf({ hunks = [] }: Pick<FileChange, 'hunks'>): DiffLine[] {
  return hunks.flatMap(({ lines }) => lines);
}

/** With its paths relative to the folder `prefix`, which is empty or ends in a slash. */
export function withinFolder(file: FileChange, prefix: string): FileChange {
  const relative = (path: string) => posix.relative(`/${prefix}`, `/${path}`);
  return { ...file, path: relative(file.path), oldPath: relative(file.oldPath) };
}
