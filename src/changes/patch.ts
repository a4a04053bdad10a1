import type { DiffLine, Hunk } from '../model/change.js';
import { readDiff } from './diff.js';
import { mapLine, type LineMap } from './line-map.js';

/** Reads the hunks of one file, without a header, as GitHub gives them. */
export function readPatch(patch: string): Hunk[] {
  return readDiff(`--- a/file\n+++ b/file\n${patch.replace(/\r$/, '')}`)[0]?.hunks ?? [];
}

/** Whether the patch's new lines stand in `text` where the patch says they do. */
export function patchFits(lines: readonly DiffLine[], text: string): boolean {
  const actual = text.split('\n');
  // trim() also drops a byte order mark, which the patch keeps.
  return lines.every((line) => line.kind === 'removed' || actual[line.line - 1]?.trim() === line.text.trim());
}

/** The patch in another version's line numbers, without the lines that version lacks. */
export function movePatch(hunks: readonly Hunk[], map: LineMap): Hunk[] {
  return hunks.flatMap((hunk) => {
    const lines = hunk.lines.flatMap((diffLine) => {
      const line = mapLine(map, diffLine.line);
      return line === undefined ? [] : [{ ...diffLine, line }];
    });
    if (!lines[0]) return [];
    return { oldStart: hunk.oldStart + lines[0].line - hunk.newStart, newStart: lines[0].line, lines };
  });
}
