import { posix } from 'node:path';
import type { Codebase } from '../code/codebase.js';
import type { Method } from '../code/language.js';
import type { SourceFile } from '../code/source-file.js';
import type { TracedFailure } from './traced-failure.js';

const MAX_FILES = 300;

export interface PassingTests {
  files: SourceFile[];
  tests: Method[];
}

/** The code of tests that passed, from the test files nearest to the failures. */
export async function findPassingTests(
  passedIds: ReadonlySet<string>,
  failures: readonly TracedFailure[],
  codebase: Codebase,
): Promise<PassingTests> {
  if (passedIds.size === 0) return { files: [], tests: [] };
  const failingFolders = new Set(failures.map(({ test }) => posix.dirname(test?.path ?? '')));
  const isNear = (path: string) => Number(failingFolders.has(posix.dirname(path)));
  const paths = codebase.paths.filter((path) => codebase.isTest(path)).sort((a, b) => isNear(b) - isNear(a));
  const read = await Promise.all(paths.slice(0, MAX_FILES).map((path) => codebase.read(path)));
  const files = read.filter((file) => file !== undefined);
  // Reports dress a name up with classes, suites and parameters, so its last word is what can be looked up.
  const passedWords = new Set(
    [...passedIds].flatMap((id) => id.slice(id.indexOf('#') + 1).match(/\w+/g) ?? []),
  );
  const failing = new Set(failures.map(({ test }) => test));
  const hasPassed = (method: Method) =>
    !failing.has(method) && passedWords.has(method.name.match(/\w+/g)?.at(-1) ?? '');
  return { files, tests: files.flatMap((file) => file.methods.filter(hasPassed)) };
}
