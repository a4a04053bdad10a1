import { stripVTControlCharacters } from 'node:util';
import { parsePatch, type StructuredPatch, type StructuredPatchHunk } from 'diff';
import { messageOf, UserError } from '../system/errors.js';
import { truncate } from '../system/text.js';

/** What git puts before a path: `b/`, or with diff.mnemonicPrefix the letter of a commit, the index or the work tree. */
const SIDE_PREFIX = /^[abciwo12]\//;

export interface DiffLine {
  kind: 'added' | 'removed' | 'context';
  /** Its line in the new file. A removed line has the number of the line that now follows it. */
  line: number;
  text: string;
}

/** One file of the change under test. The path and lines are those of the workspace. */
export interface FileChange {
  path: string;
  lines: DiffLine[];
}

/** Reads a unified diff. Deleted files are left out, since they hold no suspect. */
export function readDiff(diff: string): FileChange[] {
  return parse(diff).flatMap((file) => {
    const path = newPathOf(file);
    return path === undefined ? [] : { path, lines: file.hunks.flatMap(linesOfHunk) };
  });
}

function parse(diff: string): StructuredPatch[] {
  // Colour codes come from `git diff --color`, and the signature from `git format-patch`.
  const plain = diff.startsWith('\x1b[') ? stripVTControlCharacters(diff) : diff;
  try {
    return parsePatch(plain.replace(/^-- \n\d[^\n]*\n/gm, ''));
  } catch (error) {
    throw new UserError(`it is cut off or damaged (${truncate(messageOf(error), 200)})`);
  }
}

function newPathOf({ oldFileName = '', newFileName, isDelete }: StructuredPatch): string | undefined {
  if (!newFileName || newFileName === '/dev/null' || isDelete) return undefined;
  // With no prefix the two sides are equal, and a first folder named "b" is part of the path.
  const path = oldFileName === newFileName ? newFileName : newFileName.replace(SIDE_PREFIX, '');
  return path.replace(/^\.\//, '');
}

function linesOfHunk(hunk: StructuredPatchHunk): DiffLine[] {
  let line = hunk.newStart;
  return hunk.lines
    .filter((row) => !row.startsWith('\\'))
    .map((row) => {
      const text = row.slice(1);
      if (row.startsWith('-')) return { kind: 'removed', line, text };
      return { kind: row.startsWith('+') ? 'added' : 'context', line: line++, text };
    });
}
