// A diff that a user hands in may be stale, or be a series of commits. Undoing it on the files as they are gives
// their old text, and comparing the two gives hunks in today's line numbers.
import { structuredPatch } from 'diff';
import { diffLinesOf, type DiffLine, type FileChange, type Hunk } from '../model/change.js';
import { hunkOf } from './diff.js';
import { MAX_DIFFERING_LINES } from './line-map.js';

/** How many places with the right line are tried for one hunk. */
const MAX_PLACES = 200;

/** Undefined for a file that is missing, and null for one that is not text. */
export type ReadText = (path: string) => string | undefined | null;

export interface Fitted {
  files: FileChange[];
  /** The files of which some or all changes were not found, and were left out. */
  misfits: string[];
}

/** One entry for each file, whose lines are those of the file as it is. */
export function fitToFiles(changes: readonly FileChange[], read: ReadText): Fitted {
  const inOrder = fitSeries(changes, read);
  if (inOrder.misfits.length === 0 || historiesOf(changes).length === changes.length) return inOrder;
  // git log lists the newest commit first.
  const reversed = fitSeries(changes.toReversed(), read);
  return reversed.misfits.length < inOrder.misfits.length ? reversed : inOrder;
}

/** Undefined when the two have too little in common to be compared in good time. */
export function hunksBetween(oldText: string, newText: string): Hunk[] | undefined {
  if (oldText === '' || newText === '') return wholeHunks(oldText, newText);
  const options = { context: 3, maxEditLength: MAX_DIFFERING_LINES };
  return structuredPatch('', '', oldText, newText, '', '', options)?.hunks.map(hunkOf);
}

function wholeHunks(oldText: string, newText: string): Hunk[] {
  const [sign, text] = oldText === '' ? ['+', newText] : ['-', oldText];
  if (text === '') return [];
  const lines = linesOf(text).map((line) => sign + line);
  if (!text.endsWith('\n')) lines.push('\\');
  return [hunkOf({ oldStart: 1, oldLines: 0, newStart: 1, newLines: 0, lines })];
}

/** Whether every hunk stands where it says, and has the lines that compilers count. */
export function fitsExactly(change: FileChange, text: string): boolean {
  const lines = text.split('\n');
  return diffLinesOf(change).every(
    ({ kind, line, text: expected }) =>
      !expected.includes('\r') && (kind === 'removed' || keyOf(lines[line - 1]) === keyOf(expected)),
  );
}

function fitSeries(changes: readonly FileChange[], read: ReadText): Fitted {
  const fitted: Fitted = { files: [], misfits: [] };
  for (const history of historiesOf(changes)) {
    const { file, fits } = fitHistory(history, read);
    if (file) fitted.files.push(file);
    if (!fits) fitted.misfits.push((history.at(-1) ?? history[0]).path);
  }
  return fitted;
}

type History = [FileChange, ...FileChange[]];

/** The changes of each file, oldest first, through its renames. */
function historiesOf(changes: readonly FileChange[]): History[] {
  const histories: History[] = [];
  const byPath = new Map<string, History>();
  for (const change of changes) {
    const history = byPath.get(change.oldPath);
    if (history) history.push(change);
    else histories.push([change]);
    byPath.delete(change.oldPath);
    byPath.set(change.path, history ?? histories.at(-1) ?? [change]);
  }
  return histories;
}

function fitHistory(history: History, read: ReadText): { file?: FileChange; fits: boolean } {
  const [first] = history;
  const last = history.at(-1) ?? first;
  const text = read(last.path);
  const isGone = last.status === 'deleted';
  if (isGone !== (text === undefined)) return { fits: false };
  const isNew = first.status === 'added';
  if (isGone && isNew) return { fits: true };
  const status = isGone ? 'deleted' : isNew ? 'added' : 'modified';
  const file = { status, path: last.path, oldPath: isNew ? last.path : first.oldPath } as const;

  if (history.length === 1 && (typeof text !== 'string' || (!isNew && fitsExactly(first, text))))
    return { file: first, fits: true };
  if (isNew && typeof text === 'string')
    return { file: { ...file, hunks: hunksBetween('', text) }, fits: true };
  if (text === null || history.some(({ hunks }) => !hunks))
    return { file: { ...file, hunks: undefined }, fits: true };

  let old = { lines: linesOf(text ?? ''), fits: true };
  for (const { hunks = [] } of history.toReversed()) {
    const undone = undo(hunks, old.lines);
    old = { lines: undone.lines, fits: old.fits && undone.fits };
  }
  const ending = text?.endsWith('\n') === false || old.lines.length === 0 ? '' : '\n';
  const hunks = hunksBetween(old.lines.join('\n') + ending, text ?? '');
  const isEmpty = hunks?.length === 0 && file.oldPath === file.path;
  return { ...(!isEmpty && { file: { ...file, hunks } }), fits: old.fits };
}

type Row = Pick<DiffLine, 'kind' | 'text'>;

/** The lines before the hunks. One that is not found is left out. */
function undo(hunks: readonly Hunk[], lines: readonly string[]): { lines: string[]; fits: boolean } {
  const finder = new LineFinder(lines);
  const pieces: string[][] = [];
  let [done, shift, fits] = [0, 0, true];
  for (const hunk of hunks) {
    const rows = hunk.lines.flatMap(({ kind, text }) =>
      text
        .replace(/\r$/, '')
        .split('\r')
        .map((part) => ({ kind, text: part })),
    );
    const place = placeOf(rows, hunk.newStart - 1 + shift, done, finder);
    fits &&= place !== undefined;
    if (!place) continue;
    let at = place.start;
    pieces.push(
      lines.slice(done, at),
      place.rows.flatMap(({ kind, text }) => {
        if (kind !== 'removed') at++;
        return kind === 'added' ? [] : [kind === 'removed' ? text : (lines[at - 1] ?? text)];
      }),
    );
    [done, shift] = [at, shift + place.moved];
  }
  return { lines: [...pieces, lines.slice(done)].flat(), fits };
}

/** As patch does, gives up the outer lines of context one by one. What then remains must be unique. */
function placeOf(rows: readonly Row[], expected: number, from: number, finder: LineFinder) {
  const before = rows.findIndex(({ kind }) => kind !== 'context');
  const after = rows.length - 1 - rows.findLastIndex(({ kind }) => kind !== 'context');
  const tries = [
    [0, 0],
    [1, 1],
    [before, 0],
    [0, after],
    [before - 1, after - 1],
    [before, after],
  ] as const;
  for (const [front, back] of tries) {
    const skipped = Math.max(0, Math.min(front, before));
    const kept = rows.slice(skipped, rows.length - Math.max(0, Math.min(back, after)));
    const wanted = kept.filter(({ kind }) => kind !== 'removed').map(({ text }) => keyOf(text));
    const isWhole = kept.length === rows.length;
    if (isWhole && expected >= from && finder.standAt(wanted, expected))
      return { rows: kept, start: expected, moved: 0 };
    // A brace or two prove nothing.
    if (wanted.join('').replace(/\W/g, '').length < 8) continue;
    const distance = (start: number) => Math.abs(start - skipped - expected);
    const [start, ...others] = finder.find(wanted, from).sort((a, b) => distance(a) - distance(b));
    if (start !== undefined && (others.length === 0 || (isWhole && before + after > 0))) {
      return { rows: kept, start, moved: start - skipped - expected };
    }
  }
  return undefined;
}

class LineFinder {
  private readonly keys: string[];
  private readonly places = new Map<string, number[]>();

  constructor(lines: readonly string[]) {
    this.keys = lines.map(keyOf);
    for (const [position, key] of this.keys.entries()) {
      if (!this.places.get(key)?.push(position)) this.places.set(key, [position]);
    }
  }

  standAt(wanted: readonly string[], start: number): boolean {
    return start <= this.keys.length && wanted.every((key, offset) => this.keys[start + offset] === key);
  }

  /** Every start from `from` on, by way of the rarest of the wanted lines. */
  find(wanted: readonly string[], from: number): number[] {
    const rarest = wanted
      .map((key, offset) => ({ offset, places: this.places.get(key) ?? [] }))
      .reduce((best, next) => (next.places.length < best.places.length ? next : best));
    if (rarest.places.length > MAX_PLACES) return [];
    return rarest.places
      .map((place) => place - rarest.offset)
      .filter((start) => start >= from && this.standAt(wanted, start));
  }
}

/** What must agree: not white space, which `diff -w` ignores, nor what a wrong guess at the encoding alters. */
function keyOf(line = '\0'): string {
  return line.replace(/\s+/g, '').replace(/\P{ASCII}.*/su, '…');
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}
