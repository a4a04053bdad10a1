import { readDiff, type DiffLine } from './diff.js';
import { mapLine, type LineMap } from './line-map.js';

/** Reads the hunks of one file, without a header, as GitHub gives them. */
export function readPatch(patch: string): DiffLine[] {
  return readDiff(`--- a/file\n+++ b/file\n${patch.replaceAll('\r\n', '\n')}`)[0]?.lines ?? [];
}

/** Whether the patch's new lines stand in `text` where the patch says they do. */
export function patchFits(lines: readonly DiffLine[], text: string): boolean {
  const actual = text.split('\n');
  // trim() also drops a byte order mark, which the patch keeps.
  return lines.every((line) => line.kind === 'removed' || actual[line.line - 1]?.trim() === line.text.trim());
}

/** The patch in another version's line numbers, without the lines that version lacks. */
export function movePatch(lines: readonly DiffLine[], map: LineMap): DiffLine[] {
  return lines.flatMap((diffLine) => {
    const line = mapLine(map, diffLine.line);
    return line === undefined ? [] : [{ ...diffLine, line }];
  });
}
