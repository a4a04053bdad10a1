import type { Frame, Thrown } from './language.js';

/** The second line of a stack's frame. Test frameworks indent it as they like, and some put it behind a rule. */
const STACK_PLACE = /^[\s|>]*((?:[A-Za-z]:)?[^\s:|>][^:]*\.go):(\d+)(?: \+0x[\da-f]+(?: fp=.*)?)?$/;
/** The first line: example.com/shop.(*Cart).Total(0xc0, {0x1, 0x2}) */
const STACK_CALL = /\)$|^[\s|>]*created by /;
/** gocheck names the function after the place. */
const LATE_CALL = /^\s+in \S+$/;
/** The place of a t.Error, and a line of testify's "Error Trace". */
const LOGGED_PLACE = /^ +([^\s:]+\.go):(\d+):(?: |$)/;
const TESTIFY_PLACE = /^\s+(?:Error Trace:\s+)?(\S+\.go):(\d+)$/;
const STACK_START =
  /^[\s|>]*(goroutine \d+ |Goroutine \d+ .*created at:|(Previous )?(atomic )?(read|write) at 0x)/i;
const FATAL = /^\s*(panic: |fatal error: |WARNING: DATA RACE)/;

/** Reads what `go test` prints for one test: the places of its errors, and the stacks of a panic or a race. */
export function parseGoTrace(trace: string): Thrown[] {
  const lines = trace.split('\n').map((line) => line.trimEnd());
  const fatal = lines.findIndex((line) => FATAL.test(line));
  const stack = guiltyStack(lines.slice(Math.max(0, fatal)));
  const firstStack = lines.findIndex((line) => STACK_START.test(line));
  const heading = lines
    .slice(0, firstStack < 0 ? undefined : firstStack)
    .filter((line) => !/^\s*(===|---) [A-Z]/.test(line))
    .join('\n');
  if (stack.length > 0) return [{ heading: (lines[fatal] ?? heading).trim(), frames: stack }];
  const asserted = lines.flatMap((line) => frameOf(TESTIFY_PLACE, line));
  // Logs look like errors, and the last line is the likeliest to be an error.
  const logged = lines.flatMap((line) => frameOf(LOGGED_PLACE, line)).reverse();
  const frames = asserted.length > 0 ? asserted : logged;
  return frames.length > 0 ? [{ heading: heading.trim(), frames }] : [];
}

function guiltyStack(lines: readonly string[]): Frame[] {
  const stacks: Frame[][] = [[]];
  for (const [index, line] of lines.entries()) {
    const call = lines[index - 1] ?? '';
    if (STACK_START.test(line)) stacks.push([]);
    // What lies above a panic only recovered from it.
    else if (/^[\s|>]*panic\(/.test(call)) stacks.at(-1)?.splice(0);
    else if (STACK_CALL.test(call)) stacks.at(-1)?.push(...frameOf(STACK_PLACE, line, functionOf(call)));
    else if (LATE_CALL.test(lines[index + 1] ?? '')) stacks.at(-1)?.push(...frameOf(STACK_PLACE, line));
  }
  const found = stacks.filter((frames) => frames.length > 0);
  const [first = ''] = lines;
  // The two accesses of a race are equally to blame.
  if (first.includes('DATA RACE')) return found.slice(0, 2).flat();
  // The first goroutine panicked, unless it is the alarm of a test that timed out, or the runtime's.
  const isStuck = /test timed out|all goroutines are asleep/.test(first);
  const ofTest = found.find((frames) => frames.some(({ file }) => file.endsWith('_test.go')));
  return (isStuck ? ofTest : found[0]) ?? [];
}

/** Undefined for a closure and for a package's variables, whose lines say more. */
function functionOf(call: string): string | undefined {
  const name = /\.(\w+)$/.exec(call.slice(0, call.lastIndexOf('(')).replace('[...]', ''))?.[1];
  return /created by /.test(call) || /^((func|gowrap|deferwrap)?\d+|init)$/.test(name ?? '')
    ? undefined
    : name;
}

function frameOf(pattern: RegExp, text: string, name?: string): Frame[] {
  const [, file, line = ''] = pattern.exec(text) ?? [];
  return file
    ? [{ file, line: Number(line), name, isNameSure: name !== undefined, text: `${file}:${line}` }]
    : [];
}
