import { stripVTControlCharacters } from 'node:util';
import { parsePatch, type StructuredPatch, type StructuredPatchHunk } from 'diff';
import type { DiffLine, FileChange, Hunk } from '../model/change.js';
import { messageOf, UserError } from '../system/errors.js';
import { truncate } from '../system/text.js';

/** What git puts before a path: `b/`, or with diff.mnemonicPrefix the letter of a commit, the index or the work tree. */
const SIDE_PREFIX = /^[abciwo12]\//;

/** Reads a unified diff. */
export function readDiff(diff: string): FileChange[] {
  return parse(diff).flatMap((file) => fileChangeOf(file) ?? []);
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

function fileChangeOf(file: StructuredPatch): FileChange | undefined {
  const { oldFileName, newFileName } = file;
  // With no prefix the two sides are equal, and a first folder named "b" is part of the path.
  const pathOf = (name: string | undefined, isAbsent: boolean | undefined) =>
    !name || name === '/dev/null' || isAbsent
      ? undefined
      : (oldFileName === newFileName ? name : name.replace(SIDE_PREFIX, '')).replace(/^\.\//, '');
  const [oldPath, newPath] = [pathOf(oldFileName, file.isCreate), pathOf(newFileName, file.isDelete)];
  const path = newPath ?? oldPath;
  if (path === undefined) return undefined;
  return {
    status: newPath === undefined ? 'deleted' : oldPath === undefined ? 'added' : 'modified',
    path,
    oldPath: oldPath ?? path,
    hunks: file.isBinary ? undefined : file.hunks.map(hunkOf),
  };
}

function hunkOf({ oldStart, newStart, lines: rows }: StructuredPatchHunk): Hunk {
  let line = newStart;
  const lines = rows.flatMap((row, position): DiffLine[] => {
    if (row.startsWith('\\')) return [];
    const content = {
      text: row.slice(1),
      ...(rows[position + 1]?.startsWith('\\') && { lacksLineEnd: true as const }),
    };
    if (row.startsWith('-')) return [{ kind: 'removed', line, ...content }];
    return [{ kind: row.startsWith('+') ? 'added' : 'context', line: line++, ...content }];
  });
  return { oldStart, newStart, lines };
}
