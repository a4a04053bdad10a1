import { textOrEmpty } from '../../reports/project-files.js';
import type { Place, Sources, TracedFailure } from '../traced-failure.js';

const MAX_LINE_LENGTH = 2000;
const MAX_MENTIONS = 20;
/** A path, and its line as compilers give it: `:4`, `:[4,`, `(4,`, `: (4,`, or `' line: 4`. */
const MENTION =
  /(?<![^\s'"([])([^\s'"()[\]]{1,400}?\.[A-Za-z]{1,10})(?![\w./-])(?:(?:['"],? line:? |:\[|: \(|\(|:)(\d+))?/g;
/** Babel, Maven and TOML parsers give the line at the end of the sentence. */
const LATE_LINE = /\((\d+):\d+\)$|@ line (\d+)|(?:,|\(at) line (\d+), column/;

/** Where a build broke: the line that the error names, and then its stack, innermost first. */
export function errorPlaces(failure: TracedFailure, sources: Sources): Place[] {
  const { rootCause, message, trace, chain } = failure;
  const places = chain
    .toReversed()
    .flatMap(({ frames }) =>
      frames.map(({ method, line }) => ({ path: method.path, line: line ?? method.startLine })),
    );
  const said = rootCause?.message ?? message;
  // A compiler starts with the place, and so does Node for a syntax error, which has no frame of its own.
  const opening = places.length === 0 || rootCause?.type === 'SyntaxError' ? trace.split('\n', 2) : [];
  const mentions = [...opening, ...said.split('\n')].flatMap((line) =>
    mentionsIn(line, failure.report, sources),
  );
  const exact = mentions.flatMap(({ path, line }) => (line === undefined ? [] : { path, line }));
  const [first] =
    exact.length > 0 || places.length > 0
      ? exact
      : mentions.flatMap(({ path }) => lineQuoting(said, path, sources));
  return [...(first ? [first] : []), ...places];
}

function mentionsIn(
  text: string,
  near: string,
  { resolve }: Sources,
): { path: string; line: number | undefined }[] {
  const short = text.slice(0, MAX_LINE_LENGTH);
  const late = LATE_LINE.exec(short)?.slice(1).join('');
  return [...short.matchAll(MENTION)].slice(0, MAX_MENTIONS).flatMap(([, reported = '', line = late]) => {
    const resolved = resolve(reported, { near });
    return resolved.kind === 'found' ? { path: resolved.path, line: Number(line) || undefined } : [];
  });
}

/** "Cannot find module './rates' imported from cart.ts" gives the file, and the import gives the line. */
function lineQuoting(message: string, path: string, { workspace }: Sources): Place[] {
  const quoted = /['"]([^'"\n]{1,200})['"]/.exec(message)?.[1];
  const index =
    quoted === undefined
      ? -1
      : textOrEmpty(workspace, path)
          .split('\n')
          .findIndex((row) => row.includes(quoted));
  return index < 0 ? [] : [{ path, line: index + 1 }];
}
