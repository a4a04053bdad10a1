import { diffArrays } from 'diff';
import { z } from 'zod';
import type { Span } from '../model/unit.js';

/** Past this many differing lines two files are hardly versions of each other, and comparing them gets slow. */
export const MAX_DIFFERING_LINES = 4000;

const positive = z.int().positive();

export const lineMapSchema = z.array(z.object({ from: positive, to: positive, length: positive }));

/** The runs of lines that two versions of a file share, in order. */
export type LineMap = z.infer<typeof lineMapSchema>;

export const SAME_LINES: LineMap = [{ from: 1, to: 1, length: 2 ** 31 }];

export function mapBetween(fromText: string, toText: string): LineMap {
  const edits = diffArrays(fromText.split('\n'), toText.split('\n'), { maxEditLength: MAX_DIFFERING_LINES });
  const map: LineMap = [];
  let [from, to] = [1, 1];
  for (const { added, removed, count } of edits ?? []) {
    if (!added && !removed) map.push({ from, to, length: count });
    if (!added) from += count;
    if (!removed) to += count;
  }
  return map;
}

/** Undefined for a line that the other version lacks. */
export function mapLine(map: LineMap, line: number): number | undefined {
  const run = map.find(({ from, length }) => line >= from && line < from + length);
  return run && run.to + line - run.from;
}

/** Undefined when the other version lacks most of it: a stray brace in common does not make it the same method. */
export function mapSpan(map: LineMap, { startLine, endLine }: Span): Span | undefined {
  const shared = map
    .map(({ from, to, length }) => ({
      startLine: Math.max(startLine, from) + to - from,
      endLine: Math.min(endLine, from + length - 1) + to - from,
    }))
    .filter((span) => lengthOf(span) > 0);
  const [first, last] = [shared[0], shared.at(-1)];
  const sharedLines = shared.reduce((sum, span) => sum + lengthOf(span), 0);
  if (!first || !last || sharedLines * 2 < lengthOf({ startLine, endLine })) return undefined;
  return { startLine: first.startLine, endLine: last.endLine };
}

function lengthOf({ startLine, endLine }: Span): number {
  return endLine - startLine + 1;
}
