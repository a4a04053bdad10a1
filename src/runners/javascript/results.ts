import { isAbsolute, posix, relative, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { testId, type Failure, type TestResults } from '../../model/failure.js';
import { plainText, shortenTrace } from '../../reports/reading/failure-text.js';
import { truncate } from '../../system/text.js';
import { errorsOf, recordsOf, type Journal, type Recorded } from './records.js';

export const UNHANDLED = 'Unhandled error';
const MAX_MESSAGE_LENGTH = 2000;
const FRAME = /^[ \t]+at /m;
const TYPE = /^((?:[A-Z]\w{0,80})?(?:Error|Exception))(?: \[\w+\])?: /;

/** A test as farloc names it when no report does: as Vitest's reports would, from the workspace's root. */
export function nameOf(path: string, titles: readonly string[]): Pick<Failure, 'id' | 'name' | 'className'> {
  const test = { className: path, name: plainText(titles.join(' > ')) };
  return { ...test, id: testId(test) };
}

/** Stands for the report of a tool that told its results itself, and says where it ran. */
export function reportName(tool: string, folder: string): string {
  return posix.join(folder, `(${tool})`);
}

/** Undefined for a path outside the root. */
export function workspacePath(file: string | undefined, root: string): string | undefined {
  const path = file ? relative(root, file) : '..';
  return path.split(sep)[0] === '..' || isAbsolute(path) ? undefined : path.replaceAll(sep, '/') || '.';
}

/** An error's text in parts. The heading is all that comes before the frames. */
export function readError(text = ''): Pick<Failure, 'message' | 'type' | 'trace'> & { heading: string } {
  const trace = plainText(stripVTControlCharacters(text));
  const heading = truncate((trace.split(FRAME, 1)[0] ?? '').trim(), MAX_MESSAGE_LENGTH);
  const typed = TYPE.exec(heading);
  return { heading, message: heading.slice(typed?.[0].length), type: typed?.[1], trace: shortenTrace(trace) };
}

/** What the tools under the user's command told. Undefined if none of them ran a test or failed. */
export function resultsOf(journals: readonly Journal[], root: string): TestResults | undefined {
  const [failures, flaky] = [new Map<string, Failure>(), new Map<string, Failure>()];
  const [passed, reports] = [new Set<string>(), new Set<string>()];
  for (const journal of journals) {
    const [launch] = recordsOf('launch', journal);
    if (!launch) continue;
    const report = reportName(launch.tool, workspacePath(launch.folder, root) ?? '.');
    const paths = new Map<string | undefined, string | undefined>();
    for (const record of [...recordsOf('test', journal), ...errorsOf(journal)]) {
      if (!paths.has(record.file)) paths.set(record.file, workspacePath(record.file, root));
      const file = paths.get(record.file);
      const test = nameOf(file ?? '', record.type === 'test' ? record.titles : [errorName(record, file)]);
      const result = record.type === 'test' ? record.result : 'failed';
      reports.add(report);
      if (result !== 'failed') passed.add(test.id);
      const list = result === 'failed' ? failures : flaky;
      if (result === 'passed' || list.has(test.id)) continue;
      const { message, type, trace } = readError(record.error);
      list.set(test.id, { ...test, kind: kindOf(record), message, type, trace, file, report, legs: [] });
    }
  }
  if (reports.size === 0) return undefined;
  for (const id of failures.keys()) passed.delete(id);
  return {
    reports: [...reports],
    testCount: passed.size + failures.size,
    failures: [...failures.values()],
    flaky: [...flaky.values()].filter(({ id }) => !failures.has(id)),
    passed,
  };
}

function errorName({ stage }: Recorded<'error'>, file: string | undefined): string {
  return stage === 'load' && file !== undefined ? file : UNHANDLED;
}

function kindOf(record: Recorded<'test' | 'error'>): Failure['kind'] {
  if (record.type === 'test') return 'test';
  return ({ load: 'build', crash: 'crash', unhandled: 'test' } as const)[record.stage];
}
