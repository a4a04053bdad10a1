import type { TestCase } from '../../reports/formats/junit.js';
import { plainText } from '../../reports/reading/failure-text.js';
import { truncate } from '../../system/text.js';
import { faultOf } from '../launches.js';

const MAX_LINE_LENGTH = 2000;
/** Of one test's output, this many lines are kept from its start, and as many from its end. */
const KEPT_LINES = 200;
const MESSAGE_LINES = 12;
// A test may print without ending its line, so these are looked for from the last marker on.
const PROGRESS = /^=== (RUN|CONT|NAME|PAUSE) +(\S*)$/;
const RESULT = /^--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/;
const PANIC = /^(panic|fatal error): /;
const SUMMARY = /^(PASS|FAIL|exit status \d+|coverage: .*)$/;
const TEST_FRAME = /^(?:created by )?\S+\.(Test[^\s.(]*)[.( ]/;
const TIMED_OUT = /^\t+((?:Test|Example|Fuzz)\S*) \(/;
const OUTCOMES = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' } as const;

interface Test {
  name: string;
  outcome: 'passed' | 'failed' | 'skipped' | 'running' | 'paused';
  lines: string[];
}

/** Reads what one package's test binary prints, with or without `-v`. */
export class PackageOutput {
  /** Whether passing tests are named too. */
  isVerbose = false;
  private readonly tests = new Map<string, Test>();
  private running: Test | undefined;
  /** The results that an indented line may belong to, outermost first. */
  private open: { test: Test; indent: number }[] = [];
  private readonly panic: string[] = [];
  private errors: string[] = [];
  private hasEnded = false;

  add(printed: string): void {
    const marker = Math.max(printed.lastIndexOf('--- '), printed.lastIndexOf('=== '), 0);
    const end = printed.length - marker > MAX_LINE_LENGTH ? '' : plainText(printed.slice(marker)).trimEnd();
    const line = plainText(truncate(printed, MAX_LINE_LENGTH)).trimEnd();
    const [, step, started = ''] = PROGRESS.exec(end) ?? [];
    const [, result, name = ''] = RESULT.exec(end) ?? [];
    if (step) this.progress(step, started);
    else if (result && (!this.isVerbose || this.tests.has(name))) this.settle(name, result, indentOf(line));
    else if (SUMMARY.test(line)) this.hasEnded ||= /^(PASS|FAIL)$/.test(line);
    else if (PANIC.test(line) || this.panic.length > 0) keep(this.panic, line);
    else keep(this.ownerOf(line)?.lines ?? [], line);
    if (PANIC.test(line)) this.hasEnded = false;
  }

  /** A line of standard error, where that comes apart and so out of order. Only what explains a crash is used. */
  addError(printed: string): void {
    const line = plainText(truncate(printed, MAX_LINE_LENGTH)).trimEnd();
    if (PANIC.test(line)) this.errors = [];
    keep(this.errors, line);
  }

  /** Whether the process ended before its tests had. */
  get hasCrashed(): boolean {
    return !this.hasEnded;
  }

  /** A test that a crash cut off, and did not cause, is left out. */
  cases(className: string): TestCase[] {
    const lastWords = [...this.panic, ...this.errors];
    const culprit = this.hasCrashed ? this.culprit(lastWords) : undefined;
    const tests = new Map(culprit ? [...this.tests, [culprit.name, culprit]] : this.tests);
    return [...tests.values()].flatMap((test): TestCase[] => {
      const outcome = test === culprit ? 'failed' : test.outcome;
      if (outcome === 'running' || outcome === 'paused') return [];
      const lines = test === culprit ? [...test.lines, ...lastWords] : test.lines;
      const fault = outcome === 'failed' ? faultOf(messageIn(lines), lines.join('\n')) : undefined;
      return [{ name: test.name, className, file: undefined, outcome, fault }];
    });
  }

  private progress(step: string, name: string): void {
    this.isVerbose = true;
    this.resume();
    this.open = [];
    this.running = name === '' ? undefined : this.testNamed(name);
    if (this.running && step !== 'NAME') this.running.outcome = step === 'PAUSE' ? 'paused' : 'running';
  }

  private settle(name: string, result: string, indent: number): void {
    this.resume();
    const test = this.testNamed(name);
    test.outcome = OUTCOMES[result as keyof typeof OUTCOMES];
    this.open = [...this.open.filter((outer) => outer.indent < indent), { test, indent }];
    this.running = undefined;
  }

  /** The tests go on, so what looked like a panic was only printed. */
  private resume(): void {
    this.hasEnded = false;
    for (const line of this.panic.splice(0)) keep(this.running?.lines ?? [], line);
  }

  private testNamed(name: string): Test {
    const test = this.tests.get(name) ?? { name, outcome: 'running', lines: [] };
    this.tests.set(name, test);
    return test;
  }

  private ownerOf(line: string): Test | undefined {
    const holder = this.open.findLast(
      ({ test, indent }) => indent < indentOf(line) || test.name.startsWith('Example'),
    );
    return this.running ?? holder?.test;
  }

  private culprit(lastWords: readonly string[]): Test | undefined {
    // Go reports a test that panics as failed just before the panic, but not one whose goroutine does.
    const reported = this.open.at(-1)?.test;
    const isRecovered = lastWords.slice(0, MESSAGE_LINES).some((line) => line.includes(' [recovered'));
    if (isRecovered && reported?.outcome === 'failed') return reported;
    const named = (pattern: RegExp) => lastWords.flatMap((line) => pattern.exec(line)?.[1] ?? []);
    const name = named(TIMED_OUT).at(-1) ?? named(TEST_FRAME)[0];
    const isWithin = (test: Test) => name === undefined || `${test.name}/`.startsWith(`${name}/`);
    const running = [...this.tests.values()].findLast((test) => test.outcome === 'running' && isWithin(test));
    return running ?? (name === undefined || name === 'TestMain' ? undefined : this.testNamed(name));
  }
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

function keep(lines: string[], line: string): void {
  if (lines.push(line) > 2 * KEPT_LINES) lines.splice(KEPT_LINES, 1);
}

/** The panic, else what the test logged, else what it printed. */
function messageIn(lines: readonly string[]): string {
  const start = [PANIC, /^ +[^\s:]+\.go:\d+:/].map((mark) => lines.findIndex((line) => mark.test(line)));
  const own = lines.slice(start.find((index) => index >= 0) ?? 0);
  const stack = own.findIndex((line) => /^goroutine \d/.test(line));
  const shown = own.slice(0, Math.min(stack < 0 ? Infinity : stack, MESSAGE_LINES));
  return shown.join('\n').trim();
}
