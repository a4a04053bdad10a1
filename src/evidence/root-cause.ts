import type { Failure } from '../model/failure.js';
import { truncate } from '../system/text.js';

const MAX_MESSAGE_LENGTH = 2000;
const MAX_LINES = 8;

/** `java.io.IOException: why`, `re.error: why`, or `TypeError [ERR_X]: why`. */
const TYPED = /^((?:[\w$]{1,100}\.){0,20}(?:[A-Z][\w$]*|error)|panic|fatal error)(?: \[\w+\])?(?:: ?|$)/;
const SURELY_A_TYPE = /(Error|Exception)$/;
/** Source code that a tool quotes, and the frames, follow the message. */
const END_OF_MESSAGE =
  /^(>? ?\d+ {0,2}[|│]|│|[-=]{20}|at \S|❯ |Require stack:|Plugin: \S+$|runtime stack:|> +available fixtures|⎯|code: |Node\.js v\d)/;
/** All that some tools say of their own. */
const WRAPPER =
  /^(|collection failure|test (setup |teardown )?failure|test failed|internal error|exited with error code \d+|(● )?Test suite failed to run.*|failed on (setup|teardown) with .*)$/s;

export interface Cause {
  type: string | null;
  message: string;
}

/** The deepest cause, where that is not what the failure says of itself. */
export function rootCauseOf(failure: Failure, chain: readonly { heading: string }[]): Cause | undefined {
  const { message, trace } = failure;
  const isWrapper = WRAPPER.test(message) || (failure.kind === 'build' && failure.type !== undefined);
  if (!isWrapper && chain.length < 2) return undefined;
  const deepest = chain.findLast(({ heading }) => heading !== '')?.heading;
  // pytest marks the error's own lines, and quotes source above them.
  const marked = (text: string) =>
    text.slice(Math.max(0, text.search(/^E {2}/m))).replace(/^E(?: +|$)/gm, '');
  const cause = causeIn(deepest ?? marked(trace));
  const isSame = !isWrapper && cause.message === message && (cause.type === failure.type || !failure.type);
  return isSame || (cause.type === null && cause.message === '') ? undefined : cause;
}

/** Some tools put advice, or the line with a syntax error, above the exception. */
function causeIn(heading: string): Cause {
  const lines = heading
    .split('\n')
    .map((line) => line.trim().replace(/^Caused by: /, ''))
    .filter((line) => line !== '' && !line.startsWith('● '));
  const typed = lines.findIndex((line, index) => {
    const type = TYPED.exec(line)?.[1];
    return type !== undefined && (index === 0 || SURELY_A_TYPE.test(type));
  });
  const [first = '', ...rest] = lines.slice(Math.max(0, typed));
  const quotesSource = / error TS\d/.test(first);
  const end = rest.findIndex((line) => END_OF_MESSAGE.test(line) || (quotesSource && /^\d+ /.test(line)));
  const [prefix = '', type = null] = typed < 0 ? [] : (TYPED.exec(first) ?? []);
  const kept = [first.slice(prefix.length), ...rest.slice(0, end < 0 ? MAX_LINES : Math.min(end, MAX_LINES))];
  return { type, message: truncate(kept.join('\n').trim(), MAX_MESSAGE_LENGTH) };
}
