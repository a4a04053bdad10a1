import { testId, type Failure } from '../../model/failure.js';
import type { Mask } from '../../system/secrets.js';
import { truncate } from '../../system/text.js';
import { shortenTrace } from '../reading/failure-text.js';
import { detached } from '../reading/text-chunks.js';
import { FAILS_ANYWAY, RUN_FAILED, RUN_PASSED, SIGNS, TESTS_FAILED, type Sign } from './signs.js';

const MAX_ERROR_LINES = 400;
/** Of each sign, between two runs that passed. */
const MAX_ERRORS = 200;
const REMEMBERED_LINES = 80;
/** An error that stops the build is about the last thing that it prints. */
const NEAR_THE_END = 15;
const MAX_MATCHED_LENGTH = 2000;
const MAX_MESSAGE_LINES = 5;
const MAX_MESSAGE_LENGTH = 2000;

/** What is neither the error nor a detail of it: a tool's prefix, its pointer to help, and its headings. */
const LINE_PREFIX = /^\s*(\[ERROR\]|\[javac\]|npm (error|ERR!)( notarget| 404| ERESOLVE)?|>)?\s*/;
const FILLER =
  /^(\^?|\* What went wrong:|Searched in the following.*|Required by:|(root )?project \S+|- https?:.*|ERRORS:|\d+ errors?)$/;

export interface BuildLog {
  /** The first error of each kind that may have broken the build, masked. */
  errors: LoggedError[];
  /** Whether a tool's last word was that it had failed. */
  endsInFailure: boolean;
  /** Whether it was that all had passed. A log that was cut short has neither. */
  endsInSuccess: boolean;
}

export interface LoggedError {
  failure: Failure;
  /** `sure`: its tool said so. `likely`: the log ends with it, or in failure. `possible`: only if the build is known to have failed. */
  standing: 'sure' | 'likely' | 'possible';
}

interface Block {
  sign: Sign;
  lines: string[];
  above: string[];
  lastLine: number;
}

const CONFIRMATIONS = [...new Set(SIGNS.flatMap(({ confirmedBy }) => confirmedBy ?? []))];
const LAST_WORDS = [...CONFIRMATIONS, RUN_PASSED, RUN_FAILED, TESTS_FAILED, FAILS_ANYWAY];
/** One pass tells that a line is of no interest, as nearly all are. */
const OF_INTEREST = anyOf([...SIGNS.map(({ start }) => start), ...LAST_WORDS]);

/** Finds what broke the build, in a log of any length. `report` is the log's name. */
export function readBuildLog(lines: Iterable<string>, report: string, mask: Mask): BuildLog {
  const scanner = new Scanner();
  for (const line of lines) scanner.read(line);
  const seen = new Set<string>();
  const errors = scanner.finish().flatMap(({ block, standing }) => {
    const failure = failureOf(block, report, mask);
    const key = block.sign.repeats ? failure.id : block.sign.title;
    if (seen.has(key)) return [];
    seen.add(key);
    return { failure, standing };
  });
  return { errors, endsInFailure: scanner.endsInFailure(), endsInSuccess: scanner.endsInSuccess() };
}

class Scanner {
  private blocks: Block[] = [];
  private open: Block | undefined;
  private readonly recent: string[] = [];
  private readonly counts = new Map<Sign, number>();
  /** The number of the last line that each pattern fitted. */
  private readonly last = new Map<RegExp, number>();
  private number = 0;

  read(line: string): void {
    this.number++;
    const text = line.slice(0, MAX_MATCHED_LENGTH);
    const isTaken = this.extend(line, text);
    if (OF_INTEREST.test(text)) {
      for (const pattern of LAST_WORDS) if (pattern.test(text)) this.last.set(pattern, this.number);
      const sign = isTaken ? undefined : SIGNS.find(({ start }) => start.test(text));
      if (sign) this.begin(sign, line);
      if (!isTaken && RUN_PASSED.test(text)) this.forgetQuotations();
    }
    if (this.recent.push(line) > 2 * REMEMBERED_LINES) this.recent.splice(0, REMEMBERED_LINES);
  }

  endsInFailure(): boolean {
    if (this.last.has(FAILS_ANYWAY)) return true;
    return Math.max(this.lineOf(RUN_FAILED), this.lineOf(TESTS_FAILED)) > this.lineOf(RUN_PASSED);
  }

  endsInSuccess(): boolean {
    return this.last.has(RUN_PASSED) && !this.endsInFailure();
  }

  finish(): { block: Block; standing: LoggedError['standing'] }[] {
    this.close();
    return this.blocks.flatMap((block) => {
      const standing = this.standingOf(block);
      return standing ? { block, standing } : [];
    });
  }

  private standingOf({ sign, lastLine }: Block): LoggedError['standing'] | undefined {
    const isFollowedBy = (pattern: RegExp) => this.lineOf(pattern) > lastLine;
    if (sign.confirmedBy && this.last.has(sign.confirmedBy))
      return !sign.isConfirmedLate && isFollowedBy(RUN_PASSED) && !this.endsInFailure() ? 'possible' : 'sure';
    if (sign.isOnlyIfConfirmed || isFollowedBy(RUN_PASSED)) return undefined;
    // The tests ran to their end after it, so one of them printed it. node:test reports a file that died as a test.
    if (isFollowedBy(TESTS_FAILED)) return sign.lookBack ? 'possible' : undefined;
    return isFollowedBy(RUN_FAILED) || this.number - lastLine <= NEAR_THE_END ? 'likely' : 'possible';
  }

  private lineOf(pattern: RegExp): number {
    return this.last.get(pattern) ?? 0;
  }

  private extend(line: string, text: string): boolean {
    if (!this.open) return false;
    const { sign, lines } = this.open;
    const isVerdict = RUN_PASSED.test(text) || TESTS_FAILED.test(text);
    const belongs = !isVerdict && (sign.end ? !sign.end.test(text) : (sign.goesOn?.test(text) ?? false));
    if (belongs && lines.length < MAX_ERROR_LINES) {
      lines.push(line);
      this.open.lastLine = this.number;
      return true;
    }
    this.close();
    return false;
  }

  private begin(sign: Sign, line: string): void {
    const above = this.recent.slice(-REMEMBERED_LINES);
    const from = above.findLastIndex((one) => sign.lookBack?.test(one.slice(0, MAX_MATCHED_LENGTH)));
    const lines = sign.lookBack
      ? above.slice(Math.max(0, from)).map((one) => one.replace(/^# /, ''))
      : [line];
    this.open = { sign, lines, above, lastLine: this.number };
  }

  private close(): void {
    const { open } = this;
    this.open = undefined;
    if (!open || open.sign.needs?.test(open.lines.join('\n')) === false) return;
    const count = this.counts.get(open.sign) ?? 0;
    const first =
      count > 0 && !open.sign.repeats ? this.blocks.findLast(({ sign }) => sign === open.sign) : undefined;
    // A compiler's later errors keep the first one near the end of the log.
    if (first && open.sign.confirmedBy) first.lastLine = open.lastLine;
    else if (count < MAX_ERRORS) this.blocks.push({ ...open, lines: open.lines.map(detached) });
    this.counts.set(open.sign, count + 1);
  }

  /** A run passed, so an error that nothing has confirmed was some test's output, and must not hide a later one. */
  private forgetQuotations(): void {
    this.blocks = this.blocks.filter(
      ({ sign }) => sign.confirmedBy && (sign.isConfirmedLate ?? this.last.has(sign.confirmedBy)),
    );
    this.counts.clear();
    for (const { sign } of this.blocks) this.counts.set(sign, (this.counts.get(sign) ?? 0) + 1);
  }
}

function failureOf({ sign, lines: raw, above }: Block, report: string, mask: Mask): Failure {
  const text = mask(raw.join('\n')).trimEnd();
  const lines = text.split('\n');
  const subject = sign.subject && subjectOf(sign.subject, [...raw, ...above.toReversed()]);
  const names = {
    name: subject && sign.kind === 'build' ? mask(subject) : sign.title,
    className: subject && sign.kind === 'crash' ? mask(subject) : '',
  };
  const message = messageOf(sign, lines);
  // Left to be read from the trace, an error must not be mistaken for the heading that announces it.
  const trace =
    message || sign.lookBack || sign.needs ? text : text.replace(/^ *Exception during run: |^.*\n/, '');
  const id = `${testId(names)}${subject || !sign.repeats ? '' : `#${message}`}`;
  return {
    id,
    kind: sign.kind,
    ...names,
    message,
    type: undefined,
    trace: shortenTrace(trace.trim()),
    file: undefined,
    report,
    legs: [],
  };
}

function subjectOf(pattern: RegExp, lines: readonly string[]): string | undefined {
  for (const line of lines) {
    const subject = pattern.exec(line.slice(0, MAX_MATCHED_LENGTH))?.slice(1).join('');
    if (subject) return subject;
  }
  return undefined;
}

function messageOf({ start, isMessageLong }: Sign, [first = '', ...rest]: readonly string[]): string {
  // javac quotes the source, with a caret below it.
  const details = isMessageLong ? rest.filter((_, index) => !rest[index + 1]?.trimEnd().endsWith(' ^')) : [];
  const lines = [start.exec(first.slice(0, MAX_MATCHED_LENGTH))?.groups?.message ?? '', ...details]
    .map((line) => line.replace(LINE_PREFIX, '').replace(/ -> \[Help \d\]$/, ''))
    .filter((line) => !FILLER.test(line));
  return truncate(lines.slice(0, MAX_MESSAGE_LINES).join('\n'), MAX_MESSAGE_LENGTH);
}

function anyOf(patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => `(?:${source.replaceAll('?<message>', '?:')})`).join('|'));
}
