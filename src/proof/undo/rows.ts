import { diffArrays } from 'diff';

/** Past this many differing lines a file counts as rewritten, since comparing it gets slow. */
const MAX_DIFFERING_LINES = 3000;
const MAX_COMPARED_PAIRS = 40_000;
const MAX_COMPARED_LENGTH = 500;
const MIN_LIKENESS = 0.5;
const MAX_SLIDE = 50;
const TOKEN = /[\w$\x80-\xff]+|\S/g;

/** A line of either version, or of both. Each character is one byte, so any encoding survives. */
export interface Row {
  before: string | undefined;
  after: string | undefined;
}

/** With their ends. */
export function linesIn(content: Buffer | null): string[] {
  return content?.toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function partsOf(line: string): { indent: string; text: string; end: string } {
  const end = line.endsWith('\r\n') ? '\r\n' : line.endsWith('\n') ? '\n' : '';
  const indent = /^[ \t]*/.exec(line)?.[0] ?? '';
  return { indent, text: line.slice(indent.length, line.length - end.length), end };
}

export function usualEnd(lines: readonly string[]): string {
  const ended = lines.filter((line) => line.endsWith('\n'));
  return ended.filter((line) => line.endsWith('\r\n')).length * 2 > ended.length ? '\r\n' : '\n';
}

/** Pairs each line with what became of it, whatever happened to line ends and indentation. */
export function alignedRows(before: readonly string[], after: readonly string[]): Row[] {
  const rows = matched(before, after, (line) => line.replace(/\r\n$/, '\n'), withinBlock);
  slideToBoundaries(rows, 'after');
  slideToBoundaries(rows, 'before');
  return rows;
}

function matched(
  before: readonly string[],
  after: readonly string[],
  keyOf: (line: string) => string,
  between: (before: string[], after: string[]) => Row[],
): Row[] {
  const parts = diffArrays(before.map(keyOf), after.map(keyOf), { maxEditLength: MAX_DIFFERING_LINES }) ?? [
    { removed: true, added: false, count: before.length },
    { removed: false, added: true, count: after.length },
  ];
  const pieces: Row[][] = [];
  let [old, now, oldStart, nowStart] = [0, 0, 0, 0];
  const endBlock = () => pieces.push(between(before.slice(oldStart, old), after.slice(nowStart, now)));
  for (const { added, removed, count } of parts) {
    if (removed) old += count;
    else if (added) now += count;
    else {
      endBlock();
      pieces.push(Array.from({ length: count }, () => ({ before: before[old++], after: after[now++] })));
      [oldStart, nowStart] = [old, now];
    }
  }
  endBlock();
  return pieces.flat();
}

function withinBlock(before: string[], after: string[]): Row[] {
  if (before.length * after.length <= MAX_COMPARED_PAIRS) return byLikeness(before, after);
  return matched(before, after, (line) => line.trim(), byLikeness);
}

function byLikeness(before: string[], after: string[]): Row[] {
  if (before.length * after.length > MAX_COMPARED_PAIRS) return unpaired(before, after);
  const tokensOf = (line: string) => new Set(line.slice(0, MAX_COMPARED_LENGTH).match(TOKEN) ?? ['']);
  const [olds, news] = [before.map(tokensOf), after.map(tokensOf)];
  const width = after.length + 1;
  const best = new Float64Array((before.length + 1) * width);
  const at = (old: number, now: number) => best[old * width + now] ?? 0;
  for (let old = before.length - 1; old >= 0; old--) {
    for (let now = after.length - 1; now >= 0; now--) {
      best[old * width + now] = Math.max(
        at(old + 1, now),
        at(old, now + 1),
        at(old + 1, now + 1) + likeness(olds[old], news[now]),
      );
    }
  }
  const pieces: Row[][] = [];
  let [old, now, oldStart, nowStart] = [0, 0, 0, 0];
  while (old < before.length && now < after.length) {
    if (at(old, now) === at(old + 1, now)) old++;
    else if (at(old, now) === at(old, now + 1)) now++;
    else {
      pieces.push(unpaired(before.slice(oldStart, old), after.slice(nowStart, now)));
      pieces.push([{ before: before[old++], after: after[now++] }]);
      [oldStart, nowStart] = [old, now];
    }
  }
  return [...pieces.flat(), ...unpaired(before.slice(oldStart), after.slice(nowStart))];
}

/** Zero for lines that have too little in common. A brace or a blank line counts for less than a statement. */
function likeness(a: ReadonlySet<string> = new Set(), b: ReadonlySet<string> = new Set()): number {
  let shared = 0;
  for (const token of a) if (b.has(token)) shared++;
  const share = (2 * shared) / (a.size + b.size);
  return share < MIN_LIKENESS ? 0 : share * Math.min(1, shared / 3);
}

function unpaired(before: readonly string[], after: readonly string[]): Row[] {
  if (before.length === 1 && after.length === 1) return [{ before: before[0], after: after[0] }];
  return [
    ...before.map((line) => ({ before: line, after: undefined })),
    ...after.map((line) => ({ before: undefined, after: line })),
  ];
}

/** A run of added or removed lines fits in several places when it ends as the lines above it do. One cuts no block. */
function slideToBoundaries(rows: Row[], side: keyof Row): void {
  const other = side === 'after' ? 'before' : 'after';
  const isAlone = (row: Row | undefined) => row !== undefined && row[other] === undefined;
  const costAt = (start: number) => {
    const { indent, text } = partsOf(rows[start]?.[side] ?? '');
    const isAfterBlank = (rows[start - 1]?.[side] ?? '').trim() === '';
    return text === '' ? 500 : /^[)\]}]/.test(text) ? 1000 : indent.length * 2 + Number(!isAfterBlank);
  };
  for (let start = 0, end = 0; start < rows.length; start = ++end) {
    while (isAlone(rows[end])) end++;
    let best = 0;
    for (let up = 1; end > start && up <= Math.min(MAX_SLIDE, start); up++) {
      const above = rows[start - up];
      if (above?.[other] === undefined || above[side] !== rows[end - up]?.[side]) break;
      if (costAt(start - up) < costAt(start - best)) best = up;
    }
    for (let up = 1; up <= best; up++) {
      const [above, below] = [rows[start - up], rows[end - up]];
      if (above && below) [above[other], below[other]] = [undefined, above[other]];
    }
  }
}
