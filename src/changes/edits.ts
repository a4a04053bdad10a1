import { diffArrays } from 'diff';
import type { DiffLine, Hunk } from '../model/change.js';
import type { Unit } from '../model/unit.js';

/** Past this many differing tokens a block counts as rewritten, since comparing it gets slow. */
const MAX_DIFFERING_TOKENS = 400;

/** An added or removed line that changes what the file means. */
export interface Edit extends DiffLine {
  /** The tokens that it adds or removes. A string's content starts with a double quote. */
  tokens: string[];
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
  return blocks.map((block) => editsInBlock(block, tokensOf)).filter((edits) => edits.length > 0);
}

function editsInBlock<Line extends DiffLine>(
  block: readonly Line[],
  tokensOf: (line: Line) => readonly string[],
): (Line & Edit)[] {
  const edits = block.map((line) => ({ ...line, tokens: [] as string[] }));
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
}
