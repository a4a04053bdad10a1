import { existsSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { unionOf, type TestCoverage, type TestOutcome, type TestRun } from '../../model/test-run.js';
import type { RunContext, SelectedTest } from '../tool.js';
import { coverageOf, slicesOf } from './coverage.js';
import { errorsOf, recordsOf, type Journal, type Recorded } from './records.js';
import { nameOf, readError, UNHANDLED, workspacePath } from './results.js';
import { SEPARATOR } from './selection.js';

type Result = Recorded<'test'>;

/** What the hooks recorded of the chosen tests, under the names that the build gave them. */
export function runOf(
  tests: readonly SelectedTest[],
  journals: readonly Journal[],
  output: string,
  context: RunContext,
): TestRun {
  const { root } = context.sandbox;
  const [results, errors] = [recordsOf('test', ...journals), journals.flatMap(errorsOf)];
  const own = new Map(tests.map((test) => [test, resultsFor(test, join(root, test.path), results)]));
  const outcomes = [...own].flatMap(([test, records]) => {
    const ofFile = errors.filter(({ file }) => test.isWide && isSameFile(file, join(root, test.path)));
    // An error outside the tests has gone if the tests ran without it, whatever became of them.
    const speaking = test.name === UNHANDLED ? records.map(asPassed) : records;
    return outcomeOf(test.id, [...ofFile, ...speaking], context) ?? [];
  });
  if (outcomes.length === 0) {
    const details = [output, ...errors.map(({ error }) => error)].join('\n');
    if (errors.some(({ stage }) => stage === 'load')) return { status: 'build-error', output: details };
    const hasEnded = recordsOf('exit', ...journals).some(({ code }) => code === 0);
    const mayHaveRun = tests.some(({ path }) => existsSync(join(root, path)));
    if (mayHaveRun && !hasEnded && results.length === 0) return { status: 'crashed', output: details };
  }
  const chosen = new Set([...own].flatMap(([test, records]) => (test.isWide ? [] : records)));
  const others = results.flatMap((record) => {
    const { id } = nameOf(workspacePath(record.file, root) ?? '', record.titles);
    return chosen.has(record) ? [] : (outcomeOf(id, [record], context) ?? []);
  });
  const spoken = new Set(outcomes.map(({ id }) => id));
  const measured = context.measure ? [...own].filter(([{ id }]) => spoken.has(id)) : [];
  return {
    status: 'complete',
    tests: [...outcomes, ...others],
    coverage: measure(measured, journals, context),
    output,
  };
}

/** A report may give a test's own title alone, and put its suites in the class name or nowhere. */
function resultsFor(
  { name, className, filters }: SelectedTest,
  file: string,
  results: readonly Result[],
): Result[] {
  const pattern = new RegExp(filters.join('|'));
  const matching = results.filter((it) => isSameFile(it.file, file) && pattern.test(it.titles.join(' ')));
  const words = (...texts: string[]) => texts.join(' ').trim().split(SEPARATOR).join(' ');
  const closer = [
    matching.filter(({ titles }) => words(...titles) === words(className, name)),
    matching.filter(({ titles }) => words(...titles) === words(name)),
    matching.filter(({ titles }) => words(titles.at(-1) ?? '') === words(name)),
  ];
  return closer.find((some) => some.length > 0) ?? matching;
}

/** Vitest writes forward slashes on Windows too. */
function isSameFile(recorded: string | undefined, file: string): boolean {
  return recorded !== undefined && normalize(recorded) === file;
}

function asPassed(record: Result): Result {
  return { ...record, result: 'passed' };
}

function outcomeOf(
  id: string,
  records: readonly Recorded<'test' | 'error'>[],
  { sandbox }: RunContext,
): TestOutcome | undefined {
  const failed = records.find((record) => record.type === 'error' || record.result === 'failed');
  if (failed) return { id, result: 'failed', message: sandbox.outward(readError(failed.error).heading) };
  return records.length > 0 ? { id, result: 'passed' } : undefined;
}

function measure(
  tests: readonly [SelectedTest, Result[]][],
  journals: readonly Journal[],
  context: RunContext,
): TestCoverage[] {
  const slices = slicesOf(journals, context).map((ofProcess) =>
    ofProcess.map((slice) => ({ ...slice, file: slice.file && normalize(slice.file) })),
  );
  return tests.flatMap(([{ id, path, isWide }, records]) => {
    const file = join(context.sandbox.root, path);
    const failed = records.filter(({ result }) => result === 'failed');
    const counted = failed.length > 0 && !isWide ? failed : records;
    const lines = unionOf(counted.map(({ titles }) => coverageOf(file, titles, slices)));
    // A test that never started, as after a hook that failed, has only what ran outside tests.
    const outside = () => slices.flat().filter((it) => it.tests.length === 0 && (it.file ?? file) === file);
    const all = lines.size > 0 ? lines : unionOf(outside().map((slice) => slice.lines));
    return all.size > 0 ? { tests: [id], lines: all } : [];
  });
}
