import type { ChangedUnit } from '../changes/edits.js';
import type { Codebase } from '../code/codebase.js';
import { executedMethods } from '../code/executed.js';
import { runtimeOf } from '../code/languages/index.js';
import type { SourceFile } from '../code/source-file.js';
import type { Coverage } from '../model/test-run.js';
import type { Unit } from '../model/unit.js';
import { productionFrames, type TracedFailure } from './traced-failure.js';

/** Files that are written for people. */
const PROSE =
  /^(?!(.*\/)?(resources|templates)\/)(.*\.(md|rst|adoc)$|docs?\/|\.github\/|[A-Z][A-Z_-]+(\.txt)?$)/;

export interface Candidates {
  units: Unit[];
  /** The files that hold them, by path. */
  files: Map<string, SourceFile>;
}

/**
 * The production methods that ran, or all of them where coverage does not tell. A method in a stack trace always
 * counts, because coverage tools miss code that an exception left.
 */
export async function findCandidates(
  failures: readonly TracedFailure[],
  { coverage, unmeasured }: { coverage: Coverage | undefined; unmeasured: ReadonlySet<string> },
  codebase: Codebase,
): Promise<Candidates> {
  const inTraces = new Set(failures.flatMap(productionFrames).map(({ method }) => method));
  const isUnmeasured = (path: string) => !coverage || unmeasured.has(runtimeOf(path) ?? '');
  const mayHaveRun = (path: string) => isUnmeasured(path) || Boolean(coverage?.get(path)?.size);
  const paths = new Set([
    ...codebase.paths.filter(reachOf(failures)).filter(mayHaveRun),
    ...[...inTraces].map((method) => method.path),
  ]);
  for (const { test, testFiles } of failures) if (test && testFiles.length > 0) paths.delete(test.path);
  const files = new Map<string, SourceFile>();
  for (const path of [...paths].sort()) {
    const file = await codebase.readProduction(path);
    if (file) files.set(path, file);
  }
  const testFiles = [...new Set(failures.flatMap((failure) => failure.testFiles))];
  const executed = coverage && executedMethods([...files.values()], coverage, testFiles);
  const outsideMethods = [...inTraces].filter(({ kind }) => kind !== 'method');
  const methods = [...files.values()].flatMap(({ path, methods: all }) => [
    ...(isUnmeasured(path) ? all : all.filter((method) => inTraces.has(method) || executed?.has(method))),
    ...outsideMethods.filter((unit) => unit.path === path),
  ]);
  return { units: methods, files };
}

/**
 * With what the change touched, whether or not it ran: a wrong annotation can keep a method from running.
 * Test code and documents count only where a failing test may use them, and a test that passed never does.
 */
export async function withChangedUnits(
  { units, files }: Candidates,
  changed: Iterable<ChangedUnit>,
  { failures, passingTests }: { failures: readonly TracedFailure[]; passingTests: readonly Unit[] },
  codebase: Codebase,
): Promise<Candidates> {
  const known = new Set([...units, ...passingTests].map(({ id }) => id));
  const testFiles = [...new Set(failures.flatMap((failure) => failure.testFiles))];
  const testWords = new Set(testFiles.flatMap(({ text }) => text.match(/[\p{L}\p{N}_$]+/gu) ?? []));
  const isWithinReach = reachOf(failures);
  const texts = [
    ...testFiles.map(({ text }) => text),
    ...failures.flatMap(({ name, trace }) => [name, trace]),
  ];
  const isUnreadProse = ({ kind, path, name }: Unit) =>
    kind === 'resource' && PROSE.test(path) && !texts.some((text) => text.includes(name));
  const mayMatter = ({ unit, names }: ChangedUnit) =>
    !runtimeOf(unit.path) ||
    (isWithinReach(unit.path) &&
      (unit.kind !== 'test' ||
        testFiles.some(({ path }) => path === unit.path) ||
        [...names, ...unit.owners].some((name) => testWords.has(name))));
  const added = [...changed]
    .filter((one) => !known.has(one.unit.id) && mayMatter(one) && !isUnreadProse(one.unit))
    .map(({ unit }) => unit);
  const allFiles = new Map(files);
  for (const path of new Set(added.map((unit) => unit.path))) {
    const file = codebase.paths.includes(path) ? await codebase.readProduction(path) : undefined;
    if (file) allFiles.set(path, file);
  }
  // The index counts on a file's units being neighbours.
  const byPath = (a: Unit, b: Unit) => Number(a.path > b.path) - Number(a.path < b.path);
  return { units: [...units, ...added].sort(byPath), files: allFiles };
}

/** Whether a file shares a runtime with a failing test. A test that was not found could be in any language. */
function reachOf(failures: readonly TracedFailure[]): (path: string) => boolean {
  const runtimes = new Set(failures.map(({ testFiles }) => testFiles[0]?.language.runtime));
  return (path) => runtimes.size === 0 || runtimes.has(undefined) || runtimes.has(runtimeOf(path));
}
