import { diffArrays } from 'diff';
import type { DiffLine, Hunk } from '../model/change.js';
import type { Unit } from '../model/unit.js';
import { swapsIn, type Swap } from './swaps.js';

/** Past this many differing tokens a block counts as rewritten, since comparing it gets slow. */
const MAX_DIFFERING_TOKENS = 400;
const MAX_DIFFERING_LINES = 1000;
/** A longer block may be a whole file with new line ends or a new format, and a few real edits in it. */
const MAX_PLAIN_BLOCK_LINES = 60;

/** An added or removed line that changes what the file means. */
export interface Edit extends DiffLine {
  /** The tokens that it adds or removes. A string's content starts with a double quote. */
  tokens: string[];
  /** Set when it changes nothing that runs, as with type hints or a variable's name. */
  isFormality?: boolean;
  /** Where a few tokens took the place of others, amid code that stayed. */
  swaps?: Swap[];
}

export interface NumberedLine extends DiffLine {
  /** Its line in the old file, or that of the line that followed it there. */
  oldLine: number;
}

/** The text before the hunks, and their lines numbered in it. A hunk's own old start is not relied on. */
export function undone(text: string, hunks: readonly Hunk[]): { text: string; hunks: NumberedLine[][] } {
  const rows = text.split('\n');
  const old: string[] = [];
  let next = 1;
  const renumbered = hunks.map(({ lines }) =>
    lines.map((line) => {
      for (; next < line.line && next <= rows.length; next++) old.push(rows[next - 1] ?? '');
      const oldLine = old.length + 1;
      if (line.kind !== 'added') old.push(line.text);
      if (line.kind !== 'removed') next++;
      return { ...line, oldLine };
    }),
  );
  return { text: old.concat(rows.slice(next - 1)).join('\n'), hunks: renumbered };
}

/** The lines of a hunk whose tokens differ, in blocks of neighbours. Reformatting gives none. */
export function editsIn<Line extends DiffLine>(
  hunk: readonly Line[],
  tokensOf: (line: Line) => readonly string[],
): (Line & Edit)[][] {
  const side = (without: DiffLine['kind']) =>
    hunk.flatMap((line) => (line.kind === without ? [] : tokensOf(line))).join('\n');
  if (side('added') === side('removed')) return [];
  const blocks: Line[][] = [[]];
  for (const line of hunk) {
    if (line.kind !== 'context') blocks.at(-1)?.push(line);
    else if (blocks.at(-1)?.length) blocks.push([]);
  }
  return blocks
    .flatMap((block) => (block.length > MAX_PLAIN_BLOCK_LINES ? withoutEqualLines(block, tokensOf) : [block]))
    .map((block) => editsInBlock(block, tokensOf))
    .filter((edits) => edits.length > 0);
}

/** The parts of a block between the lines that kept their tokens. A removed line moves to where its part stands. */
function withoutEqualLines<Line extends DiffLine>(
  block: readonly Line[],
  tokensOf: (line: Line) => readonly string[],
): (readonly Line[])[] {
  const side = (kind: DiffLine['kind']) =>
    block.flatMap((line) =>
      line.kind === kind && tokensOf(line).length > 0 ? { line, key: tokensOf(line).join('\n') } : [],
    );
  const parts = diffArrays(side('removed'), side('added'), {
    comparator: (a, b) => a.key === b.key,
    maxEditLength: MAX_DIFFERING_LINES,
  });
  if (!parts) return [block];
  const blocks: Line[][] = [[]];
  let next = block[0]?.line ?? 1;
  for (const { added, removed, value } of parts) {
    if (!added && !removed) blocks.push([]);
    else blocks.at(-1)?.push(...value.map(({ line }) => (removed ? { ...line, line: next } : line)));
    if (!removed) next = (value.at(-1)?.line.line ?? 0) + 1;
  }
  return blocks;
}

function editsInBlock<Line extends DiffLine>(
  block: readonly Line[],
  tokensOf: (line: Line) => readonly string[],
): (Line & Edit)[] {
  const edits = block.map((line): Line & Edit => ({ ...line, tokens: [] }));
  const side = (kind: DiffLine['kind']) =>
    edits.flatMap((edit) => (edit.kind === kind ? tokensOf(edit).map((token) => ({ token, edit })) : []));
  const [before, after] = [side('removed'), side('added')];
  const parts = diffArrays(before, after, {
    comparator: (a, b) => a.token === b.token,
    maxEditLength: MAX_DIFFERING_TOKENS,
  });
  const differing = parts?.flatMap(({ added, removed, value }) => (added || removed ? value : [])) ?? [
    ...before,
    ...after,
  ];
  for (const { token, edit } of differing) edit.tokens.push(token);
  if (differing.length === 0) return [];
  for (const { edit, ...swap } of swapsIn(parts ?? [])) (edit.swaps ??= []).push(swap);
  // A line that only lost a token has none of its own, yet it is where the change now stands.
  const unchanged = (kind: DiffLine['kind']) =>
    new Set(
      edits
        .filter((edit) => edit.kind === kind && edit.tokens.length === 0)
        .map((edit) => tokensOf(edit).join('\n')),
    );
  const twins = { added: unchanged('removed'), removed: unchanged('added'), context: new Set<string>() };
  return edits.filter(
    (edit) =>
      edit.tokens.length > 0 ||
      (tokensOf(edit).length > 0 && !twins[edit.kind].has(tokensOf(edit).join('\n'))),
  );
}

export interface ChangedUnit {
  unit: Unit;
  /** In the diff's order. None for a file whose diff is not known. */
  edits: Edit[];
  /** What code that depends on it would call it. */
  names: string[];
  /** What it was declared as, if the change renames or removes it. */
  formerName?: string;
  isImport?: boolean;
}
