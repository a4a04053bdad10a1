import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { diffArrays } from 'diff';
import { globSync } from 'tinyglobby';
import { applyEdits, type Edit } from '../../src/trial/edit.js';

/** Changes with at most this many lines between them are one hunk, as in git's default diff. */
const WIDEST_GAP = 6;

/** A project's files by path. Text is a string. */
export type Tree = ReadonlyMap<string, string | Buffer>;

/** Lines from `start` up to `end`, counted from 0. */
interface Range {
  start: number;
  end: number;
}

/** Lines of the old tree that become lines of the new one. Without ranges the whole file comes, goes or is binary. */
export interface Hunk {
  path: string;
  lines?: { old: Range; new: Range };
}

export function readTree(folder: string): Map<string, string | Buffer> {
  const paths = globSync('**', { cwd: folder, dot: true }).sort();
  return new Map(
    paths.map((path) => {
      const bytes = readFileSync(join(folder, path));
      return [path, isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : bytes];
    }),
  );
}

/** Writes the files that `previous`, the folder's content so far, does not already hold. */
export function writeTree(folder: string, tree: Tree, previous?: Tree): void {
  for (const [path, content] of tree) {
    if (previous?.get(path) === content) continue;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export function checksumOf(...trees: Tree[]): string {
  const hash = createHash('sha256');
  for (const tree of trees)
    for (const path of [...tree.keys()].sort()) hash.update(`\0${path}\0`).update(tree.get(path) ?? '');
  return hash.digest('hex').slice(0, 16);
}

export function textOf(tree: Tree, path: string): string {
  const content = tree.get(path);
  return typeof content === 'string' ? content : '';
}

/** Each keeps its line end. */
export function linesIn(tree: Tree, path: string): string[] {
  return textOf(tree, path).match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function hunksBetween(from: Tree, to: Tree, widestGap = WIDEST_GAP): Hunk[] {
  return [...new Set([...from.keys(), ...to.keys()])].sort().flatMap((path): Hunk[] => {
    const [before, after] = [from.get(path), to.get(path)];
    if (before === after || (before instanceof Buffer && after instanceof Buffer && before.equals(after)))
      return [];
    if (typeof before !== 'string' || typeof after !== 'string') return [{ path }];
    return changedRanges(linesIn(from, path), linesIn(to, path), widestGap).map((lines) => ({ path, lines }));
  });
}

function changedRanges(before: string[], after: string[], widestGap: number) {
  const ranges: { old: Range; new: Range }[] = [];
  let [oldLine, newLine] = [0, 0];
  for (const { added, removed, count } of diffArrays(before, after)) {
    const [oldStart, newStart] = [oldLine, newLine];
    if (!added) oldLine += count;
    if (!removed) newLine += count;
    if (!added && !removed) continue;
    const last = ranges.at(-1);
    if (last && oldStart - last.old.end <= widestGap) [last.old.end, last.new.end] = [oldLine, newLine];
    else ranges.push({ old: { start: oldStart, end: oldLine }, new: { start: newStart, end: newLine } });
  }
  return ranges;
}

/** `from` with some of the hunks that lead to `to`. */
export function withHunks(from: Tree, to: Tree, hunks: readonly Hunk[]): Tree {
  const tree = new Map(from);
  for (const { path, lines } of hunks.toSorted(
    (a, b) => (b.lines?.old.start ?? 0) - (a.lines?.old.start ?? 0),
  )) {
    const whole = to.get(path);
    if (lines) {
      const added = linesIn(to, path).slice(lines.new.start, lines.new.end);
      const kept = linesIn(tree, path);
      tree.set(path, [...kept.slice(0, lines.old.start), ...added, ...kept.slice(lines.old.end)].join(''));
    } else if (whole === undefined) tree.delete(path);
    else tree.set(path, whole);
  }
  return tree;
}

export function withEdits(tree: Tree, edits: readonly Edit[]): Tree {
  const edited = new Map(tree);
  for (const path of new Set(edits.map((edit) => edit.path))) {
    const ofFile = edits.filter((edit) => edit.path === path);
    edited.set(path, applyEdits(textOf(tree, path), ofFile));
  }
  return edited;
}

/** For each line of the file in `to` that `from` has too, its number there. Lines count from 1. */
export function keptLines(from: Tree, to: Tree, path: string): Map<number, number> {
  const kept = new Map<number, number>();
  let [oldLine, newLine] = [0, 0];
  for (const { added, removed, count } of diffArrays(linesIn(from, path), linesIn(to, path))) {
    if (!added && !removed)
      for (let step = 1; step <= count; step++) kept.set(newLine + step, oldLine + step);
    if (!added) oldLine += count;
    if (!removed) newLine += count;
  }
  return kept;
}
