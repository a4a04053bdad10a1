import type { Codebase } from '../code/codebase.js';
import { executedMethods } from '../code/executed.js';
import type { Method } from '../code/language.js';
import { runtimeOf } from '../code/languages/index.js';
import type { SourceFile } from '../code/source-file.js';
import type { Coverage } from '../model/test-run.js';
import { productionFrames, type TracedFailure } from './traced-failure.js';

export interface Candidates {
  methods: Method[];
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
    ...withinReachOf(failures, codebase.paths).filter(mayHaveRun),
    ...[...inTraces].map((method) => method.path),
  ]);
  for (const { test } of failures) paths.delete(test?.path ?? '');
  const files = new Map<string, SourceFile>();
  for (const path of [...paths].sort()) {
    const file = await codebase.readProduction(path);
    if (file) files.set(path, file);
  }
  const testFiles = [...new Set(failures.flatMap((failure) => failure.testFiles))];
  const executed = coverage && executedMethods([...files.values()], coverage, testFiles);
  const methods = [...files.values()].flatMap(({ path, methods: all }) =>
    isUnmeasured(path) ? all : all.filter((method) => inTraces.has(method) || executed?.has(method)),
  );
  return { methods, files };
}

/** The files that share a runtime with a failing test. A test that was not found could be in any language. */
function withinReachOf(failures: readonly TracedFailure[], paths: readonly string[]): readonly string[] {
  const runtimes = new Set(failures.map(({ testFiles }) => testFiles[0]?.language.runtime));
  if (runtimes.size === 0 || runtimes.has(undefined)) return paths;
  return paths.filter((path) => runtimes.has(runtimeOf(path)));
}
