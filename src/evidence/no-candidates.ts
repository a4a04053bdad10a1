import { extname } from 'node:path';
import type { Codebase } from '../code/codebase.js';
import { languages } from '../code/languages/index.js';
import { singleLine, truncate } from '../system/text.js';
import type { Sources, TracedFailure } from './traced-failure.js';

const MAX_CAUSE_LENGTH = 200;
const UNREAD_SOURCE =
  /\.(rb|php|cs|fs|vb|rs|c|cc|cpp|cxx|swift|m|mm|dart|exs?|erl|hs|lua|pl|t|r|jl|bats|sh)$/i;
/** Tests in these languages often test Java or Kotlin. */
const UNREAD_JVM_SOURCE = /\.(groovy|scala|clj)$/;
const supported = languages.map(({ name }) => name).join(', ');

/** Set when the failures point only at code that farloc cannot read, whatever scripts lie beside it. */
export function whyUnsupported(
  failures: readonly TracedFailure[],
  { codebase, resolve }: Sources,
): string | undefined {
  const isTied = ({ testFiles, chain }: TracedFailure) =>
    testFiles.length > 0 || chain.some(({ frames }) => frames.length > 0);
  if (failures.some(isTied)) return undefined;
  const hasJvmCode = codebase.paths.some((path) => /\.(java|kt)$/.test(path));
  const isUnread = (word: string) =>
    UNREAD_SOURCE.test(word) || (!hasJvmCode && UNREAD_JVM_SOURCE.test(word));
  const source = failures
    .flatMap(({ file, trace }) => [file ?? '', ...trace.split(/[\s:()'",]+/)])
    .find((word) => isUnread(word) && resolve(word).kind !== 'missing');
  return (
    source &&
    `There are no suspects, because the failing tests are in ${extname(source)} files, a language that farloc does not read. It reads ${supported}.`
  );
}

export function whyNoCandidates(codebase: Codebase, failures: readonly TracedFailure[]): string {
  if (codebase.paths.length === 0) {
    return `There are no suspects, because the workspace holds no source file in a language that farloc reads (${supported}). If it should, check out the code before this step.`;
  }
  const cause = failures.find(({ rootCause }) => rootCause)?.rootCause;
  if (cause) {
    const said = truncate(
      singleLine([cause.type, cause.message].filter(Boolean).join(': ')),
      MAX_CAUSE_LENGTH,
    );
    return `There are no suspects, because the tests failed before any production method ran. Their deepest cause is "${said}". Look at the configuration and the resources that they load.`;
  }
  return 'There are no suspects, because no production method ran in the failing tests. If production code was taken for test, generated or vendored code, list it under include.';
}
