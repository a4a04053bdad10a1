import { mapLine } from '../changes/line-map.js';
import { readProofPatch, type Edit } from '../render/patch.js';
import type { Result } from './result.js';

/** Nobody accepts a longer one at a glance, and a comment's size is limited. */
const LIMITS = { lines: 60, characters: 20_000 };
/** Markdown or JSON would not carry these as they are. */
const UNSENDABLE = /\r(?!$)|[\0\uFEFF\uFFFD]|\p{Cs}/u;

/** Lines of the head commit, and what replaces them. */
export interface Suggestion {
  /** In the repository. */
  path: string;
  startLine: number;
  line: number;
  lines: string[];
}

/** The head's lines that one hunk of GitHub's diff shows, with their carriage returns. */
type Shown = ReadonlyMap<number, string>;

/**
 * A proof's patch as a suggestion, if accepting that gives the very same file: all of it must lie within one hunk of
 * the pull request. `diffs` has GitHub's own patches, by path.
 */
export function suggestionFor(
  patch: string,
  { run }: Result,
  diffs: ReadonlyMap<string, string>,
): Suggestion | undefined {
  const [file, ...others] = readProofPatch(patch);
  const map = run.lineMaps.find(({ path }) => path === file?.path)?.map;
  if (!file?.isPlainEdit || others.length > 0 || !map) return undefined;
  const edits: Edit[] = [];
  for (const edit of file.edits) {
    const line = mapLine(map, edit.line);
    // A suggestion has no say in whether the file ends with a line break.
    if (line === undefined || edit.removedLacksEnd !== edit.addedLacksEnd) return undefined;
    edits.push({ ...edit, line });
  }
  const path = run.prefix + file.path;
  const isCrlf = file.hunks.flat().some((line) => /^[ -].*\r$/s.test(line));
  for (const shown of hunksOf(diffs.get(path) ?? '')) {
    // A checkout may have turned the repository's LF into CRLF.
    const isConverted = isCrlf && ![...shown.values()].some((line) => line.endsWith('\r'));
    const suggestion = within(shown, isConverted ? edits.map(withoutReturns) : edits);
    if (suggestion && isSendable(suggestion)) return { path, ...suggestion };
  }
  return undefined;
}

function hunksOf(diff: string): Shown[] {
  const hunks: Map<number, string>[] = [];
  let line = 0;
  for (const text of diff.split('\n')) {
    const start = /^@@ -\S+ \+(\d+)/.exec(text)?.[1];
    if (start !== undefined) {
      hunks.push(new Map());
      line = Number(start);
    } else if (/^[ +]/.test(text)) hunks.at(-1)?.set(line++, text.slice(1));
  }
  return hunks;
}

function withoutReturns(edit: Edit): Edit {
  const plain = (lines: string[]) => lines.map((line) => line.replace(/\r$/, ''));
  return { ...edit, removed: plain(edit.removed), added: plain(edit.added) };
}

function within(shown: Shown, edits: readonly Edit[]): Omit<Suggestion, 'path'> | undefined {
  const startLine = edits[0]?.line ?? 0;
  const lines: string[] = [];
  let next = startLine;
  for (const { line, removed, added } of edits) {
    for (; next < line; next++) {
      const kept = shown.get(next);
      if (kept === undefined) return undefined;
      lines.push(kept);
    }
    if (!removed.every((text) => shown.get(next++) === text)) return undefined;
    for (const text of added) lines.push(text);
  }
  // A comment needs a line to stand on, and a fence that holds one empty line reads as a deletion.
  const isBare = next === startLine || (lines.length > 0 && lines.every((line) => line.trim() === ''));
  if (!isBare) return { startLine, line: next - 1, lines };
  const [before, after] = [shown.get(startLine - 1), shown.get(next)];
  if (before?.trim()) return { startLine: startLine - 1, line: next - 1, lines: [before, ...lines] };
  const widened = after === undefined ? [] : [...lines, after];
  return widened.some((line) => line.trim()) ? { startLine, line: next, lines: widened } : undefined;
}

function isSendable({ startLine, line, lines }: Omit<Suggestion, 'path'>): boolean {
  return (
    Math.max(line - startLine + 1, lines.length) <= LIMITS.lines &&
    lines.join('').length <= LIMITS.characters &&
    !lines.some((text) => UNSENDABLE.test(text))
  );
}
