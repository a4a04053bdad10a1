import { estimateTokens } from '../../llm/tokens.js';
import type { DiffLine } from '../../model/change.js';
import { headingLine, type Unit } from '../../model/unit.js';
import { createMasker } from '../../system/secrets.js';
import { truncate } from '../../system/text.js';

const MAX_LINE_LENGTH = 240;
/** How fast a line's interest fades into its neighbours. */
const FADE = 0.75;
const GAP = '...';
const ESSENTIAL = 100;

export interface Focus {
  /** Lines that must be shown: stack frames, the failing line, the likeliest line. */
  lines: readonly number[];
  edits?: readonly DiffLine[];
  /** How much a line has to do with the failure, from 0 up. */
  interestOf?: (code: string) => number;
}

interface Row {
  text: string;
  tokens: number;
  interest: number;
}

/** A unit as numbered lines. Over the budget, it keeps those around what matters most. */
export function excerpt(unit: Unit, focus: Focus, budget = Infinity): string {
  const rows = rowsOf(unit, focus);
  const kept = new Set<Row>();
  let left = budget;
  for (const row of rows.toSorted((a, b) => b.interest - a.interest)) {
    if ((left -= row.tokens) < 0) break;
    kept.add(row);
  }
  const print = () =>
    rows
      .map((row) => (kept.has(row) ? row.text : GAP))
      .filter((text, position, texts) => text !== GAP || texts[position - 1] !== GAP)
      .join('\n');
  // The marks for gaps take tokens too.
  for (const row of [...kept].reverse()) {
    if (estimateTokens(print()) <= budget) break;
    kept.delete(row);
  }
  return print();
}

function rowsOf(unit: Unit, { lines, edits = [], interestOf }: Focus): Row[] {
  const rows: Row[] = [];
  // The client masks too, but could not know a secret that the cut of a long line has halved.
  const mask = createMasker([]);
  const heading = headingLine(unit);
  let headingRow: Row | undefined;
  const add = (label: string, code: string, interest: number) => {
    // Indentation is kept, a space a level, since in some languages it is the syntax.
    const depth = Math.ceil(Math.max(0, code.search(/\S/) - unit.code.search(/\S/)) / 4);
    const text = `${label} ${' '.repeat(depth)}${truncate(code.trim(), MAX_LINE_LENGTH)}`;
    if (code.trim() !== '') rows.push({ text, tokens: estimateTokens(text) + 1, interest });
  };
  [...mask(unit.code).split('\n'), ''].forEach((code, offset) => {
    const line = unit.startLine + offset;
    const here = edits.filter((edit) => edit.line === line);
    for (const { text } of here.filter(({ kind }) => kind === 'removed')) add('-', mask(text), ESSENTIAL / 2);
    if (here.some(({ kind }) => kind === 'added'))
      add(`${line}+`, code, lines.includes(line) ? ESSENTIAL : ESSENTIAL / 2);
    else add(String(line), code, lines.includes(line) ? ESSENTIAL : (interestOf?.(code) ?? 0));
    if (line === heading) headingRow = rows.at(-1);
  });
  spreadInterest(rows);
  if (headingRow) headingRow.interest = 2 * ESSENTIAL;
  return rows;
}

function spreadInterest(rows: Row[]): void {
  for (const order of [rows, rows.toReversed()]) {
    let carried = 0;
    for (const row of order) carried = row.interest = Math.max(row.interest, carried * FADE);
  }
}
