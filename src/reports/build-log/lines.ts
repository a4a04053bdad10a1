import { stripVTControlCharacters } from 'node:util';
import { LIMITS } from '../limits.js';
import { plainText } from '../reading/failure-text.js';

/** What GitHub puts before a line: in a downloaded log the time, and in `gh run view --log` the job and step too. */
const RUNNER_PREFIX = /^(?:[^\t]{1,200}\t[^\t]{1,200}\t)?\uFEFF?\d{4}-\d\d-\d\dT[\d:.]{8,20}Z ?/;
/** The runner's mark on a line that a problem matcher took, and the task or container that a line comes from. */
const SOURCE_PREFIX =
  /^(?:##\[error\]|[\w@/.-]{1,80}:(?:test|build|typecheck)[\w:-]{0,30}: |[\w.-]{1,80}-\d+ +\| |#\d+ \d+\.\d+ )/;

/** A log's lines as the tool wrote them, without colours, timestamps or the JSON of `go test -json`. */
export function* logLines(chunks: Iterable<string>): Generator<string> {
  let partial: string | undefined = '';
  for (const chunk of chunks) {
    const pieces = chunk.split('\n');
    for (const [index, piece] of pieces.entries()) {
      if (partial !== undefined)
        partial = partial.length + piece.length > LIMITS.logLineLength ? undefined : partial + piece;
      if (index === pieces.length - 1) continue;
      if (partial !== undefined) yield* cleaned(partial);
      partial = '';
    }
  }
  if (partial) yield* cleaned(partial);
}

function cleaned(raw: string): string[] {
  return plainText(stripVTControlCharacters(raw.trimEnd()))
    .split('\n')
    .map((line) => line.replace(RUNNER_PREFIX, '').replace(SOURCE_PREFIX, '').trimEnd())
    .flatMap((line) => (/^\{"(Time|ImportPath|Action)":/.test(line) ? goOutput(line) : line));
}

function goOutput(line: string): string[] {
  try {
    const { Output: output } = JSON.parse(line) as { Output?: unknown };
    return typeof output === 'string' ? plainText(output).trimEnd().split('\n') : [];
  } catch {
    return [line];
  }
}
