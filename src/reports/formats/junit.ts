import { parseString } from 'xml2js';
import { createMasker } from '../../system/secrets.js';
import { truncate } from '../../system/text.js';
import { LIMITS, overLimit } from '../limits.js';
import { hasFrames, shortenTrace } from '../reading/failure-text.js';
import { slimJunit, type Entry, type EntryListener } from './junit-slimming.js';

const MAX_MESSAGE_LENGTH = 2000;
const MESSAGE_LINES = 12;
/** A failure with more lines than this speaks for itself, and what the test printed may be about something else. */
const MAX_SILENT_LINES = 2;
const PYTEST_CUT = /\n\[[^[\]\n]{1,30}; full report in element text\]$/;

export interface Fault {
  message: string;
  type: string | undefined;
  trace: string;
}

/** One run of one test, or a suite that failed outside its tests, which has no name. */
export interface TestCase {
  name: string;
  className: string;
  file: string | undefined;
  outcome: 'passed' | 'skipped' | 'failed' | 'flaky';
  fault: Fault | undefined;
}

export interface JunitReport {
  cases: TestCase[];
  /** Of `testcase` elements. A case can be both failed and skipped. */
  counts: { cases: number; failed: number; flaky: number; skipped: number };
  problems: string[];
}

/** A `<result>` as xml2js gives it. */
interface Result {
  $: { kind: string; message: string; type: string };
  _?: string;
}

export function readJunit(chunks: Iterable<string>, mask = createMasker([])): JunitReport {
  const cases: TestCase[] = [];
  const counts = { cases: 0, failed: 0, flaky: 0, skipped: 0 };
  let keptLength = 0;
  let silentInSuite: Fault[] = [];
  const add = (entry: Entry): void => {
    const results = entry.results.map(parseResult);
    const testCase = toTestCase(entry, results);
    const { name, className, outcome, fault } = testCase;
    if (fault && outcome === 'failed' && isSilent(fault)) {
      if (entry.output) addTraces(fault, entry.output);
      else silentInSuite.push(fault);
    }
    if (entry.isCase || outcome === 'failed') cases.push(testCase);
    if (entry.isCase) {
      counts.cases++;
      if (outcome === 'failed' || outcome === 'flaky') counts[outcome]++;
      if (ofKind(results, /^(skipped|ignored)/).length > 0) counts.skipped++;
    }
    keptLength += name.length + className.length + (fault ? fault.trace.length + fault.message.length : 0);
    if (keptLength > LIMITS.keptText)
      throw overLimit(LIMITS.keptText, 'characters of test names and failures');
    if (cases.length > LIMITS.testCases) throw overLimit(LIMITS.testCases, 'test cases');
  };
  const listener: EntryListener = {
    entry: add,
    // With several, nothing says which trace is whose.
    lacksTrace: () => silentInSuite.length === 1,
    suiteOutput(traces) {
      if (traces) for (const fault of silentInSuite) addTraces(fault, traces);
      silentInSuite = [];
    },
  };
  return { cases, counts, problems: slimJunit(chunks, mask, listener) };
}

function isSilent({ trace }: Fault): boolean {
  return trace.split('\n').length <= MAX_SILENT_LINES && !hasFrames(trace);
}

function addTraces(fault: Fault, traces: string): void {
  fault.trace = fault.trace === fault.message ? traces : `${fault.trace}\n${traces}`;
}

function parseResult(xml: string): Result {
  let result: Result | undefined;
  // The callback runs before parseString returns.
  parseString(xml, { explicitRoot: false }, (error, parsed: Result) => {
    if (!error) result = parsed;
  });
  if (!result) throw new Error('a failure in it could not be parsed. Please report this as a bug.');
  return result;
}

function toTestCase({ name, className, file, status = '' }: Entry, results: readonly Result[]): TestCase {
  const withOutcome = (outcome: TestCase['outcome'], fault?: Fault): TestCase => ({
    name,
    className,
    file,
    outcome,
    fault,
  });
  const failures = ofKind(results, /^(failure|error)/);
  if (failures.length > 0) return withOutcome('failed', toFault(failures));
  const flakes = ofKind(results, /^flaky/);
  if (flakes.length > 0) return withOutcome('flaky', toFault(flakes.slice(0, 1)));
  const isSkipped =
    ofKind(results, /^(skipped|ignored)/).length > 0 || /^(notrun|disabled|skipped)$/.test(status);
  return withOutcome(isSkipped ? 'skipped' : 'passed');
}

function ofKind(results: readonly Result[], kind: RegExp): Result[] {
  return results.filter((result) => kind.test(result.$.kind));
}

/** Several results are a failure and its tear-down, or soft assertions: the first names the fault. */
function toFault(results: readonly Result[]): Fault {
  const traces = new Set(results.map((result) => result._ ?? result.$.message));
  const trace = shortenTrace([...traces].join('\n\n').trim());
  const { type } = results[0]?.$ ?? {};
  const message = withLineBreaks((results[0]?.$.message ?? '').replace(PYTEST_CUT, ''), trace);
  // Surefire sometimes puts the start of the trace here, after the type.
  const name = type?.split(/:\s|\n|\s+at /)[0]?.trim() || undefined;
  // Truth's and Mockito's errors print no type, and Surefire takes their first words for one.
  const isProse =
    name !== undefined && /^expected$| /.test(name) && !name.includes('.') && trace.startsWith(name);
  const saysLittle = isProse || /^(failed|failure|error|Snapshot `.*` mismatched)?$/i.test(message);
  return {
    message: truncate((saysLittle && messageFrom(trace)) || message, MAX_MESSAGE_LENGTH),
    type: isProse ? undefined : name,
    trace,
  };
}

/** Vitest leaves the line breaks in an attribute as they are, and XML makes spaces of those. */
function withLineBreaks(message: string, trace: string): string {
  if (message.includes('\n')) return message;
  const start = message.slice(0, MAX_MESSAGE_LENGTH + 1);
  const at = trace
    .slice(0, 2 * MAX_MESSAGE_LENGTH)
    .replace(/[\n\t]/g, ' ')
    .indexOf(start);
  return at < 0 ? message : trace.slice(at, at + start.length);
}

/** What stands above the first frame, less the lines with which `go test` marks its progress. */
function messageFrom(trace: string): string {
  const lines = trace.split('\n').filter((line) => !/^\s*(=== [A-Z]+ |--- FAIL)/.test(line));
  // A panic ends the test, whatever it logged before.
  const start = Math.max(
    0,
    lines.findIndex((line) => /^(panic: |fatal error: |WARNING: DATA RACE)/.test(line)),
  );
  const end = lines.findIndex(
    (line, index) => index > start && /^\s*(at \S|❯ \S|runtime stack:|goroutine \d|Goroutine \d)/.test(line),
  );
  return withoutSameLines(lines.slice(start, end < 0 ? undefined : end))
    .slice(0, MESSAGE_LINES)
    .join('\n')
    .trim();
}

/** Of the difference that Jest or Vitest prints, only the lines that differ: they may lie far down. */
function withoutSameLines(lines: readonly string[]): string[] {
  const legend = lines.findIndex(
    (line, index) => /^\+ Received/.test(line) && lines[index - 1]?.startsWith('- '),
  );
  if (legend < 0) return [...lines];
  const differing = lines.slice(legend + 1).filter((line) => /^[-+] /.test(line));
  return [lines[0] ?? '', ...differing.map((line) => `${line.charAt(0)} ${line.slice(1).trim()}`)];
}
