import type { Codebase } from '../code/codebase.js';
import { executedMethods } from '../code/executed.js';
import type { Method } from '../code/language.js';
import type { SourceFile } from '../code/source-file.js';
import type { Coverage } from '../reports/evidence.js';
import { productionFrames, type TracedFailure } from './traced-failure.js';

export interface Candidates {
  methods: Method[];
  /** The files that hold them, by path. */
  files: Map<string, SourceFile>;
}

/**
 * The production methods that ran, or all of them when there is no coverage. A method in a stack trace always
 * counts, because coverage tools miss code that an exception left.
 */
export async function findCandidates(
  failures: readonly TracedFailure[],
  coverage: Coverage | undefined,
  codebase: Codebase,
): Promise<Candidates> {
  const inTraces = new Set(failures.flatMap(productionFrames).map((frame) => frame.method));
  const testPaths = new Set(failures.map((failure) => failure.test?.path));
  const ranPaths = coverage
    ? [...coverage].filter(([, lines]) => lines.size > 0).map(([path]) => path)
    : codebase.paths;
  const paths = new Set([...ranPaths, ...[...inTraces].map((method) => method.path)]);
  const files = new Map<string, SourceFile>();
  for (const path of [...paths].sort()) {
    const file = testPaths.has(path) ? undefined : await codebase.readProduction(path);
    if (file) files.set(path, file);
  }
  const testFiles = [...new Set(failures.flatMap((failure) => failure.testFiles))];
  const executed = coverage && executedMethods([...files.values()], coverage, testFiles);
  const methods = [...files.values()]
    .flatMap((file) => file.methods)
    .filter((method) => !executed || inTraces.has(method) || executed.has(method));
  return { methods, files };
}
