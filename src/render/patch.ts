import { parsePatch } from 'diff';

/** A run of lines that a patch replaces. Each line is as the patch has it, with any carriage return. */
export interface Edit {
  /** In the file before the patch. With nothing removed, the line that the new ones go before. */
  line: number;
  removed: string[];
  added: string[];
  /** Set where that side ends the file, and its last line has no line break. */
  removedLacksEnd?: true;
  addedLacksEnd?: true;
}

export interface PatchedFile {
  path: string;
  /** False when the patch makes, deletes or renames the file, or is binary. */
  isPlainEdit: boolean;
  edits: Edit[];
  /** Each hunk's lines, with their signs. */
  hunks: string[][];
}

/** A proof's patch, which a fork may have written. One that cannot be read has no files. */
export function readProofPatch(patch: string): PatchedFile[] {
  try {
    return parsePatch(patch).flatMap(({ oldFileName, newFileName, hunks }) => {
      const [before, after] = [pathIn(oldFileName), pathIn(newFileName)];
      const path = before ?? after;
      if (path === undefined) return [];
      return {
        path,
        isPlainEdit: before === after && hunks.length > 0,
        edits: hunks.flatMap(({ oldStart, lines }) => editsOf(lines, oldStart)),
        hunks: hunks.map(({ lines }) => lines),
      };
    });
  } catch {
    return [];
  }
}

function pathIn(name: string | undefined): string | undefined {
  return name === '/dev/null' ? undefined : name?.replace(/^[ab]\//, '');
}

function editsOf(lines: readonly string[], start: number): Edit[] {
  const edits: Edit[] = [];
  let edit: Edit | undefined;
  let line = start;
  for (const [index, text] of lines.entries()) {
    if (text.startsWith('\\')) {
      if (edit) edit[lines[index - 1]?.startsWith('+') ? 'addedLacksEnd' : 'removedLacksEnd'] = true;
    } else if (/^[-+]/.test(text)) {
      if (!edit) edits.push((edit = { line, removed: [], added: [] }));
      edit[text.startsWith('+') ? 'added' : 'removed'].push(text.slice(1));
      if (text.startsWith('-')) line++;
    } else {
      edit = undefined;
      line++;
    }
  }
  return edits;
}

/** As a reader counts them: a line and its replacement are one. Zero when some change is not one of lines. */
export function changedLineCount(files: readonly PatchedFile[]): number {
  if (files.some(({ edits }) => edits.length === 0)) return 0;
  const edits = files.flatMap((file) => file.edits);
  return edits.reduce((sum, { removed, added }) => sum + Math.max(removed.length, added.length), 0);
}
