/** A deliberate mistake in a file. Offsets are into its text before any edit. */
export interface Edit {
  path: string;
  operator: string;
  start: number;
  length: number;
  /** What takes its place: literal text, or a `[start, length]` to copy, so that a stored edit quotes no code. */
  insert: (string | [number, number])[];
}

/** Where a cause lies in the failing code. Lines count from 1, and both ends are included. */
export interface Fault {
  path: string;
  lines: [number, number];
  /** The function or declaration around it, or all of a data file. */
  unit: [number, number];
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((edited, { start, length, insert }) => {
      const pieces = insert.map((piece) =>
        typeof piece === 'string' ? piece : text.slice(piece[0], piece[0] + piece[1]),
      );
      return edited.slice(0, start) + pieces.join('') + edited.slice(start + length);
    }, text);
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** A suspect that is wider than the fault's function, such as the one around it, must point into that function. */
export function namesFault(
  suspect: { path: string; startLine: number; endLine: number; line: number },
  { path, lines, unit }: Fault,
): boolean {
  const holdsIt = suspect.path === path && suspect.startLine <= lines[1] && suspect.endLine >= lines[0];
  return holdsIt && suspect.line >= unit[0] && suspect.line <= unit[1];
}
