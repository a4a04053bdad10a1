import { testId } from '../../model/failure.js';
import { unionOf, type Coverage, type TestCoverage, type TestOutcome } from '../../model/test-run.js';
import { groupedBy } from '../launches.js';
import type { SelectedTest } from '../tool.js';
import { isFailure, type HookEvent, type Result } from './events.js';
import { partsOfName } from './selection.js';

/** An outcome, and the key under which the hooks measured it. */
export interface Keyed extends TestOutcome {
  key: string;
}

/** Of the chosen tests, and of any others that ran. */
export function outcomesOf(tests: readonly SelectedTest[], results: readonly Result[]): Keyed[] {
  const byKey = new Map(groupedBy(results, ({ key }) => key).map((own) => [own[0].key, own]));
  const taken = new Set(tests.flatMap(({ id, filters }) => [id, ...filters]));
  const others = [...byKey.values()].filter(([first]) => !taken.has(first.key) && !taken.has(testId(first)));
  return [
    ...tests.flatMap((test) => (test.isWide ? ofWhole(test, results) : ofOne(test, byKey))),
    ...others.flatMap((own) => (own[0].outcome === 'unloaded' ? [] : settle(testId(own[0]), own))),
  ];
}

function ofOne(
  { id, name, filters: [key = ''] }: SelectedTest,
  byKey: ReadonlyMap<string, Result[]>,
): Keyed[] {
  const own = byKey.get(key);
  if (!own) {
    // The set-up of its class or module may have failed.
    const holders = [...byKey].filter(([holder]) => key.startsWith(`${holder}::`));
    return settle(
      id,
      holders.flatMap(([, results]) => results).filter(({ outcome }) => outcome === 'failed'),
    );
  }
  const { subtest } = partsOfName(name);
  const isOfSibling = ({ part }: Result) => subtest !== '' && part !== '' && part !== subtest;
  return settle(
    id,
    own.map((result) => (isOfSibling(result) ? { ...result, outcome: 'passed' } : result)),
  );
}

/** A module that failed to load, or a class whose set-up failed, is well again once its tests run. */
function ofWhole({ id, filters: [key = ''] }: SelectedTest, results: readonly Result[]): Keyed[] {
  const failed = results.filter((result) => result.key === key && isFailure(result));
  const ran = results.find((result) => result.key.startsWith(`${key}::`) && result.outcome !== 'skipped');
  return failed.length > 0 || !ran ? settle(id, failed) : [{ id, key: ran.key, result: 'passed' }];
}

function settle(id: string, results: readonly Result[]): Keyed[] {
  const failure = results.find(isFailure);
  if (failure) return [{ id, key: failure.key, result: 'failed', message: messageOf(failure) }];
  const passed = results.find(({ outcome }) => outcome === 'passed');
  return passed ? [{ id, key: passed.key, result: 'passed' }] : [];
}

/** pytest gives every module that fails to load the same message. */
function messageOf({ outcome, message, trace }: Result): string {
  return outcome === 'unloaded' ? (trace.trim().split('\n').at(-1) ?? message).replace(/^E +/, '') : message;
}

/** Each test is also credited with the imports, the shared fixtures and the class set-up that it stands on. */
export function coverageOf(
  outcomes: readonly Keyed[],
  events: readonly HookEvent[],
  files: ReadonlySet<string>,
): TestCoverage[] {
  const measured = events.filter((event) => event.event === 'lines');
  const byKey = new Map(
    groupedBy(measured, ({ key }) => key).map((own) => [
      own[0].key,
      unionOf(own.map(({ lines }) => linesIn(lines, files))),
    ]),
  );
  const shares = new Map(
    events.flatMap((event) => (event.event === 'shares' ? [[event.key, event.names]] : [])),
  );
  return outcomes.flatMap(({ id, key }) => {
    // A test in which the process died has left no lines, and what it shares is not all that it ran.
    const names = shares.get(key) ?? (key.includes('::') ? undefined : ['*']);
    const parts = names ? [key, ...names].flatMap((name) => byKey.get(name) ?? []) : [];
    return parts.length > 0 ? [{ tests: [id], lines: sharingUnion(parts) }] : [];
  });
}

function linesIn(lines: Record<string, number[]>, files: ReadonlySet<string>): Coverage {
  return new Map(
    Object.entries(lines).flatMap(([path, own]) => (files.has(path) ? [[path, new Set(own)]] : [])),
  );
}

/** As `unionOf`, but a file that only one part ran is not copied: every test holds all that the imports ran. */
function sharingUnion(parts: readonly Coverage[]): Coverage {
  const union = new Map<string, ReadonlySet<number>>();
  for (const [path, lines] of parts.flatMap((part) => [...part])) {
    const known = union.get(path);
    union.set(path, known ? new Set([...known, ...lines]) : lines);
  }
  return union;
}
