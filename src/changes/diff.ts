import parseDiff from 'parse-diff';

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
  return parseDiff(diff).flatMap((file) =>
    file.to === undefined || file.to === '/dev/null'
      ? []
      : [{ path: file.to, lines: file.chunks.flatMap(linesOfHunk) }],
  );
}

function linesOfHunk(hunk: parseDiff.Chunk): DiffLine[] {
  // A hunk with no new lines names the line before the gap.
  let line = hunk.newLines === 0 ? hunk.newStart + 1 : hunk.newStart;
  return hunk.changes
    .filter((change) => !change.content.startsWith('\\'))
    .map((change) => {
      const text = change.content.slice(1);
      if (change.type === 'del') return { kind: 'removed', line, text };
      return { kind: change.type === 'add' ? 'added' : 'context', line: line++, text };
    });
}
