import { parseString } from 'xml2js';
import { truncate } from '../../system/text.js';
import { LIMITS, overLimit } from '../limits.js';
import { shortenTrace } from '../reading/failure-text.js';
import type { Attributes } from '../reading/xml-events.js';
import { slimJunit } from './junit-slimming.js';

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

interface Result {
  $: Attributes;
  _?: string;
}

interface Entry {
  $: Attributes;
  result?: Result[];
}

export function readJunit(chunks: Iterable<string>): JunitReport {
  const cases: TestCase[] = [];
  const counts = { cases: 0, failed: 0, flaky: 0, skipped: 0 };
  const problems = slimJunit(chunks, (xml) => {
    for (const entry of parseBatch(xml)) {
      const testCase = toTestCase(entry);
      if (entry.$.kind === 'suite') {
        if (testCase.outcome === 'failed') cases.push(testCase);
        continue;
      }
      cases.push(testCase);
      counts.cases++;
      if (testCase.outcome === 'failed' || testCase.outcome === 'flaky') counts[testCase.outcome]++;
      if (resultsOf(entry, /^skipped/).length > 0) counts.skipped++;
    }
    if (cases.length > LIMITS.testCases) throw overLimit(LIMITS.testCases, 'test cases');
  });
  return { cases, counts, problems };
}

function parseBatch(xml: string): Entry[] {
  let entries: Entry[] = [];
  // The callback runs before parseString returns.
  parseString(xml, (error, document: { batch: { entry: Entry[] } }) => {
    if (error) throw error;
    entries = document.batch.entry;
  });
  return entries;
}

function toTestCase(entry: Entry): TestCase {
  const { name = '', classname, suite = '', file, status = '' } = entry.$;
  const test = { name, className: classname ?? (name.startsWith(`${suite}.`) ? '' : suite), file };
  const failures = resultsOf(entry, /^(failure|error)/);
  if (failures.length > 0) return { ...test, outcome: 'failed', fault: toFault(failures) };
  const flakes = resultsOf(entry, /^flaky/);
  if (flakes.length > 0) return { ...test, outcome: 'flaky', fault: toFault(flakes.slice(0, 1)) };
  const isSkipped = resultsOf(entry, /^skipped/).length > 0 || /^(notrun|disabled|skipped)$/.test(status);
  return { ...test, outcome: isSkipped ? 'skipped' : 'passed', fault: undefined };
}

function resultsOf(entry: Entry, kind: RegExp): Result[] {
  return entry.result?.filter((result) => kind.test(result.$.kind ?? '')) ?? [];
}

/** Several results are a failure and its tear-down, or soft assertions: the first names the fault. */
function toFault(results: readonly Result[]): Fault {
  const traces = new Set(results.map((result) => result._ ?? result.$.message ?? ''));
  const trace = shortenTrace([...traces].join('\n\n').trim());
  const { message = '', type } = results[0]?.$ ?? {};
  const saysNothing = /^(failed|failure|error)?$/i.test(message);
  return {
    message: truncate((saysNothing && messageFrom(trace)) || message, MAX_MESSAGE_LENGTH),
    type,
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
