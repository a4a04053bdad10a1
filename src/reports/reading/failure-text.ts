import type { Mask } from '../../system/secrets.js';
import { truncate } from '../../system/text.js';
import { ESCAPE_SYMBOL } from './xml-repair.js';

const MAX_TRACE_LENGTH = 24_000;
const MAX_LINE_LENGTH = 2000;
const HEAD_LENGTH = 10_000;
const TAIL_LENGTH = 6000;
const MAX_RAW_LENGTH = 2_000_000;
/** Longer than any secret, so that one which is still arriving is not cut. */
const UNFINISHED_LENGTH = 16_000;
const CAUSE_LINES = 12;
const CAUSE = /^\s*(Caused by|Suppressed:|\[cause\]|During handling of|The above exception|panic:)/;
const FRAME = /^\s*(at |File "|❯ )/;

// Tools spell ESC in their own ways: Surefire as an entity, pytest as #x1B, Go as U+FFFD, Gradle as "?".
const ESC = `(?:${ESCAPE_SYMBOL}|&(?:amp;?)?#(?:27|x1[bB]);|#x1B)`;
const TERMINAL_CODE = new RegExp(
  `${ESC}(?:\\[[\\d;:?]{0,40}[A-Za-z]|\\]8;[^${ESCAPE_SYMBOL}\\s]{0,500}${ESCAPE_SYMBOL}\\\\|\\(B)|[?\\uFFFD]\\[\\d[\\d;]{0,40}m|${ESCAPE_SYMBOL}`,
  'g',
);
/** Vitest drops the ESC and keeps the rest. Such text is known by the code that ends a colour. */
const BARE_CODE = /\[\d{1,2}m/g;
const MAY_NEED_CLEANING = /[^\t\n -~]|[#?]|\[39m/;
const INVISIBLE = /[^\t\n -~\xa0-\u2029\u202f-\u2065\u206a-\ufffd]/g;

/** Without colour codes, control characters and marks that reorder text. Lines end in LF. */
export function plainText(text: string): string {
  if (!MAY_NEED_CLEANING.test(text)) return text;
  const plain = text
    .replace(/\r\n?/g, '\n')
    .replaceAll('\x1b', ESCAPE_SYMBOL)
    .replace(TERMINAL_CODE, '')
    .replace(INVISIBLE, '');
  return plain.includes('[39m') ? plain.replace(BARE_CODE, '') : plain;
}

/** Takes text of any length in pieces. Whatever is cut from it is masked first. */
export class TraceBuffer {
  private text = '';

  constructor(private readonly mask: Mask) {}

  add(piece: string): void {
    this.text += piece;
    if (this.text.length <= MAX_RAW_LENGTH) return;
    const text = this.masked();
    this.text = shortenTrace(text.slice(0, -UNFINISHED_LENGTH)) + text.slice(-UNFINISHED_LENGTH);
  }

  /** `select` picks the part to keep. */
  finish(select = (text: string) => text): string {
    return shortenTrace(select(this.masked()).trim());
  }

  private masked(): string {
    return this.mask(plainText(this.text));
  }
}

const ANY_FRAME = /^\s*(at \S.*[:(]\d|at \S+\(|File "|❯ \S)|\.(py|go):\d/;

export function hasFrames(text: string): boolean {
  return text.split('\n').some(isFrame);
}

function isFrame(line: string): boolean {
  return ANY_FRAME.test(line);
}

/** The stack traces in captured output, with the lines around them that hold their messages. */
export function tracesIn(output: string): string {
  const lines = output.split('\n');
  const [first, last] = [lines.findIndex(isFrame), lines.findLastIndex(isFrame)];
  if (first < 0) return '';
  const above = lines.slice(Math.max(0, first - CAUSE_LINES), first);
  const heading = above.findLastIndex((line) => /^\S*(Error|Exception)\b|^(Traceback|panic:)/.test(line));
  const below = lines.slice(last, last + CAUSE_LINES);
  const gap = below.findIndex((line) => line.trim() === '');
  return [
    ...above.slice(heading),
    ...lines.slice(first, last),
    ...(gap < 0 ? below : below.slice(0, gap)),
  ].join('\n');
}

/** Keeps the start, the end, the first frames and the start of each cause. The text must be masked. */
export function shortenTrace(trace: string): string {
  if (trace.length <= MAX_TRACE_LENGTH) return trace;
  const lines = trace.split('\n').map((line) => truncate(line, MAX_LINE_LENGTH));
  const kept = new Set<number>();
  const keep = (indexes: Iterable<number>, budget: number): void => {
    for (const index of indexes) {
      const line = lines[index];
      if (line === undefined || kept.has(index)) continue;
      if ((budget -= line.length + 1) < 0) return;
      kept.add(index);
    }
  };
  const indexes = [...lines.keys()];
  keep(indexes, HEAD_LENGTH);
  keep(indexes.toReversed(), TAIL_LENGTH);
  keep(landmarks(lines), MAX_TRACE_LENGTH - HEAD_LENGTH - TAIL_LENGTH - 2000);
  return [...kept]
    .sort((a, b) => a - b)
    .map((index) => `${index > 0 && !kept.has(index - 1) ? '\t...\n' : ''}${lines[index] ?? ''}`)
    .join('\n');
}

/** The first frames, which a long message pushes out of the head; then the causes, deepest first. */
function* landmarks(lines: readonly string[]): Generator<number> {
  const firstFrame = lines.findIndex((line) => FRAME.test(line));
  const causes = lines.flatMap((line, index) => (CAUSE.test(line) ? [index] : []));
  for (const start of [firstFrame, ...causes.reverse()]) {
    for (let offset = 0; offset < CAUSE_LINES; offset++) yield start + offset;
  }
}
