import { truncate } from '../../system/text.js';
import { ESCAPE_SYMBOL } from './xml-repair.js';

const MAX_TRACE_LENGTH = 24_000;
const MAX_LINE_LENGTH = 2000;
const HEAD_LENGTH = 10_000;
const TAIL_LENGTH = 6000;
const CAUSE_LINES = 12;
const CAUSE = /^\s*(Caused by|Suppressed:|\[cause\]|During handling of|The above exception|panic:)/;
const FRAME = /^\s*(at |File "|❯ )/;

// Tools spell ESC in their own ways: Surefire as an entity, pytest as #x1B, Go as U+FFFD, Gradle as "?".
const ESC = `(?:${ESCAPE_SYMBOL}|&(?:amp;?)?#(?:27|x1[bB]);|#x1B)`;
const TERMINAL_CODE = new RegExp(
  `${ESC}(?:\\[[\\d;:?]{0,40}[A-Za-z]|\\]8;[^${ESCAPE_SYMBOL}\\s]{0,500}${ESCAPE_SYMBOL}\\\\|\\(B)|[?\\uFFFD]\\[\\d[\\d;]{0,40}m|${ESCAPE_SYMBOL}`,
  'g',
);
const MAY_NEED_CLEANING = /[^\t\n -~]|[#?]/;
const INVISIBLE = /[^\t\n -~\xa0-\u2029\u202f-\u2065\u206a-\ufffd]/g;

/** Without colour codes, control characters and marks that reorder text. Lines end in LF. */
export function plainText(text: string): string {
  if (!MAY_NEED_CLEANING.test(text)) return text;
  return text.replace(/\r\n?/g, '\n').replace(TERMINAL_CODE, '').replace(INVISIBLE, '');
}

/** Keeps the start, the end, the first frames and the start of each cause. */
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
