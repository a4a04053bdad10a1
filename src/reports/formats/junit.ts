import { parseString } from 'xml2js';
import { truncate } from '../../system/text.js';
import { LIMITS, overLimit } from '../limits.js';
import { shortenTrace } from '../reading/failure-text.js';
import { slimJunit, type Entry } from './junit-slimming.js';

const MAX_MESSAGE_LENGTH = 2000;
const MESSAGE_LINES = 12;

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

export function readJunit(chunks: Iterable<string>): JunitReport {
  const cases: TestCase[] = [];
  const counts = { cases: 0, failed: 0, flaky: 0, skipped: 0 };
  let keptLength = 0;
  const problems = slimJunit(chunks, (entry) => {
    const results = entry.results.map(parseResult);
    const testCase = toTestCase(entry, results);
    const { name, className, outcome, fault } = testCase;
    if (entry.isCase || outcome === 'failed') cases.push(testCase);
    if (entry.isCase) {
      counts.cases++;
      if (outcome === 'failed' || outcome === 'flaky') counts[outcome]++;
      if (ofKind(results, /^skipped/).length > 0) counts.skipped++;
    }
    keptLength += name.length + className.length + (fault ? fault.trace.length + fault.message.length : 0);
    if (keptLength > LIMITS.keptText)
      throw overLimit(LIMITS.keptText, 'characters of test names and failures');
    if (cases.length > LIMITS.testCases) throw overLimit(LIMITS.testCases, 'test cases');
  });
  return { cases, counts, problems };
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
  const isSkipped = ofKind(results, /^skipped/).length > 0 || /^(notrun|disabled|skipped)$/.test(status);
  return withOutcome(isSkipped ? 'skipped' : 'passed');
}

function ofKind(results: readonly Result[], kind: RegExp): Result[] {
  return results.filter((result) => kind.test(result.$.kind));
}

/** Several results are a failure and its tear-down, or soft assertions: the first names the fault. */
function toFault(results: readonly Result[]): Fault {
  const traces = new Set(results.map((result) => result._ ?? result.$.message));
  const trace = shortenTrace([...traces].join('\n\n').trim());
  const { message = '', type } = results[0]?.$ ?? {};
  const saysNothing = /^(failed|failure|error)?$/i.test(message);
  return {
    message: truncate((saysNothing && messageFrom(trace)) || message, MAX_MESSAGE_LENGTH),
    // Surefire sometimes puts the start of the trace here, after the type.
    type: type?.split(/:\s|\n|\s+at /)[0]?.trim() || undefined,
    trace,
  };
}

/** What stands above the first frame, less the lines with which `go test` marks its progress. */
function messageFrom(trace: string): string {
  const lines = trace.split('\n').filter((line) => !/^\s*(=== [A-Z]+ |--- FAIL)/.test(line));
  const firstFrame = lines.findIndex((line) => /^\s*(at \S|goroutine \d)/.test(line));
  return lines
    .slice(0, Math.min(firstFrame > 0 ? firstFrame : Infinity, MESSAGE_LINES))
    .join('\n')
    .trim();
}
