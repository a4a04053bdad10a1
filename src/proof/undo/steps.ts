import { alignedRows, linesIn, partsOf, usualEnd, type Row } from './rows.js';
import type { Versions } from './versions.js';

const MAX_TEXT_BYTES = 2 * 1024 * 1024;
const MAX_SCANNED_LENGTH = 1000;
const QUOTED_OR_COMMENT = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\/\/.*|^(?:#|\/?\*).*|\s#\s.*/g;
const CONTINUATION = /^([)\]}.?:&|+]|<\/|(else|elif|except|catch|finally)\b)/;
const LEADS_ON = /^(@|\/\/|\/?\*|#)/;

/** The least that can be undone: a changed line, or a statement that was added or removed. */
export interface Step {
  file: UndoableFile;
  /** `layout` changes only indentation or line ends. `file` stands for a rename, or for content that has no lines. */
  kind: 'lines' | 'layout' | 'file';
  rows: PlacedRow[];
  /** The steps that lie within it, as the methods of a new class do. */
  inner: Step[];
}

export interface PlacedRow extends Row {
  /** Its line in the checkout. A removed line has the number of the line that now follows it. */
  line: number;
  /** What changed its text, and what changed its indentation. */
  step?: Step;
  indentStep?: Step;
}

/** A changed file that can be put back in part. */
export class UndoableFile {
  readonly path: string;
  readonly rows: PlacedRow[] = [];
  readonly steps: Step[] = [];
  private readonly renaming: Step | undefined;
  private readonly whole: Step | undefined;
  private readonly lineEnds: Step | undefined;

  /** `unitAt` names the unit of a line, so that no step spans two. A new file without it is one step. */
  constructor(
    readonly versions: Versions,
    unitAt?: (line: number) => string | undefined,
  ) {
    const { path, oldPath, before, after } = versions;
    this.path = path;
    if (before && after && path !== oldPath) this.renaming = this.add('file');
    if (before && after?.equals(before)) return;
    if (!after?.length || !isText(after) || (before ? !isText(before) : !unitAt)) {
      this.whole = this.add('file');
      return;
    }
    let line = 1;
    this.rows = alignedRows(linesIn(before), linesIn(after)).map((row) => ({
      ...row,
      line: row.after === undefined ? line : line++,
    }));
    this.divide(unitAt ?? (() => undefined));
    const ends = (row: Row) =>
      new Set([row.before, row.after].map((one) => partsOf(one ?? '').end).filter(Boolean));
    if (this.rows.some((row) => ends(row).size > 1)) this.lineEnds = this.add('layout');
  }

  /** Path to content with these steps undone. Undoing all of them gives the base's bytes. */
  contents(undone: ReadonlySet<Step>): [string, Buffer | null][] {
    const { path, oldPath, before, after } = this.versions;
    const content = this.steps.every((step) => undone.has(step))
      ? before
      : this.rows.length > 0
        ? this.rendered(undone)
        : this.whole && undone.has(this.whole)
          ? before
          : after;
    const isRenamed = this.renaming && undone.has(this.renaming);
    return isRenamed
      ? [
          [path, null],
          [oldPath, content],
        ]
      : [[path, content]];
  }

  private rendered(undone: ReadonlySet<Step>): Buffer {
    const isUndone = (step: Step | undefined) => step !== undefined && undone.has(step);
    const endsFrom = isUndone(this.lineEnds) ? 'before' : 'after';
    const usual = usualEnd(this.rows.flatMap((row) => row[endsFrom] ?? []));
    const lines = this.rows.flatMap((row) => {
      const line = isUndone(row.step) ? row.before : row.after;
      if (line === undefined) return [];
      const { text, end } = partsOf(line);
      const { indent } = partsOf(
        (row.indentStep && (isUndone(row.indentStep) ? row.before : row.after)) ?? line,
      );
      const wanted = this.lineEnds ? partsOf(row[endsFrom] ?? '').end || usual : end;
      return { start: indent + text, end: end && wanted };
    });
    const text = lines.map(
      ({ start, end }, index) => start + (end || (index < lines.length - 1 ? usual : '')),
    );
    return Buffer.from(text.join(''), 'latin1');
  }

  private add(kind: Step['kind']): Step {
    const step = { file: this, kind, rows: [], inner: [] };
    this.steps.push(step);
    return step;
  }

  /** Gives each changed row its step. Rows share one when the code would not parse with only some undone. */
  private divide(unitAt: (line: number) => string | undefined): void {
    /** The steps whose block or bracket is still open, outermost first. */
    let open: { step: Step; indent: number; depth: number; unit: string | undefined }[] = [];
    let previous: PlacedRow | undefined;
    for (const row of this.rows) {
      const [old, now] = [row.before, row.after].map((line) =>
        line === undefined ? undefined : partsOf(line),
      );
      const isPair = old !== undefined && now !== undefined;
      const { indent, text } = now ?? old ?? partsOf('');
      const hasNewText = !isPair || old.text !== now.text || (old.end === '') !== (now.end === '');
      const hasNewIndent = isPair && old.indent !== now.indent;
      const goesOn = text === '' || CONTINUATION.test(text);
      // A block ends where the indentation falls back, unless its closing bracket is yet to come.
      open = open.filter(
        (block) => indent.length > block.indent || goesOn || (block.depth > 0 && hasNewText),
      );
      if (!hasNewText && !hasNewIndent) {
        if (text !== '') open = open.filter(({ depth, indent: width }) => depth > 0 && indent.length > width);
        previous = undefined;
        continue;
      }
      const unit = unitAt(row.line);
      const holder = open.findLast((block) => !goesOn || text === '' || block.indent <= indent.length);
      if (hasNewIndent)
        this.join(row, 'indentStep', holder?.step ?? previous?.indentStep ?? this.add('layout'));
      if (hasNewText) {
        const opened = depthOf(now?.text) - depthOf(old?.text);
        const isWithin = holder && !isPair && (!now || unit === undefined || unit === holder.unit);
        const step =
          isWithin || (holder && opened !== 0 && isPair)
            ? holder.step
            : (joinedTo(previous, row, unitAt) ?? this.add('lines'));
        this.join(row, 'step', step);
        const depth = now ? opened : -opened;
        if (step === holder?.step) holder.depth += depth;
        else {
          if (holder && !isPair && !holder.step.inner.includes(step)) holder.step.inner.push(step);
          if (text !== '' && (!isPair || opened !== 0))
            open.push({ step, indent: indent.length, depth: Math.abs(depth), unit });
        }
      }
      previous = row;
    }
  }

  private join(row: PlacedRow, part: 'step' | 'indentStep', step: Step): void {
    row[part] = step;
    if (step.rows.at(-1) !== row) step.rows.push(row);
  }
}

/** Lines that take the place of others go with them, and so does what follows a comment, an annotation or a gap. */
function joinedTo(
  previous: PlacedRow | undefined,
  row: PlacedRow,
  unitAt: (line: number) => string | undefined,
) {
  const step = previous?.step;
  const isAlone = ({ before, after }: Row) => before === undefined || after === undefined;
  if (!previous || !step || !isAlone(previous) || !isAlone(row)) return undefined;
  const text = (previous.after ?? previous.before ?? '').trim();
  if (LEADS_ON.test(text) || (text === '' && step.rows.length === 1)) return step;
  // Lines that close an old block and open a new one split a function in two.
  const depth = step.rows.reduce((sum, { before, after }) => sum + depthOf(after ?? before), 0);
  const closes = depthOf(row.after ?? row.before) < 0;
  if (depth < 0 || closes) return step;
  if (row.after === undefined) return undefined;
  const isReplacing = step.rows.some(({ after }) => after === undefined);
  return isReplacing && unitAt(previous.line) === unitAt(row.line) ? step : undefined;
}

function depthOf(text = ''): number {
  const code = text.slice(0, MAX_SCANNED_LENGTH).replace(QUOTED_OR_COMMENT, '');
  return (code.match(/[([{]/g)?.length ?? 0) - (code.match(/[)\]}]/g)?.length ?? 0);
}

function isText(content: Buffer): boolean {
  return content.length <= MAX_TEXT_BYTES && !content.includes(0);
}

/** The files that differ from the checkout's once these steps are undone. */
export function contentsWithout(undone: ReadonlySet<Step>): Map<string, Buffer | null> {
  const entries = [...new Set([...undone].map(({ file }) => file))].flatMap((file) => file.contents(undone));
  // One file may be put back where another is taken away.
  return new Map(entries.sort(([, a], [, b]) => Number(a !== null) - Number(b !== null)));
}

/** The lines that undoing it takes out or puts in. */
export function sizeOf({ rows }: Step): number {
  return Math.max(
    1,
    rows.reduce(
      (sum, { before, after }) => sum + Number(before !== undefined) + Number(after !== undefined),
      0,
    ),
  );
}
