import { diffLinesOf, type Change, type DiffLine, type FileChange } from '../model/change.js';
import { truncate } from '../system/text.js';
import type { Place, TracedFailure } from './traced-failure.js';
import type { Verdict } from './verdict.js';

const MAX_LINE_LENGTH = 1000;
const MAX_SHOWN_LENGTH = 60;
const MAX_REPLACEMENTS = 500;
const MAX_SAID_LENGTH = 10_000;

const SNAPSHOT =
  /\btoMatch(Inline|File)?Snapshot\(|^Snapshot `.*` mismatched|^(Error: )?Snapshot `|^assert \[\+ received\] == \[- snapshot\]/;
/** A string, the text between two tags, a number, or the value of a setting. */
const LITERAL =
  /"([^"]*)"|'([^']*)'|`([^`]*)`|>([^<>{}]+)<|(?<![\w.])(\d+(?:\.\d+)?)(?![\w.])|^\s*([\p{L} ,.!?]+)$/gu;
const SETTING = /^\s*[\w.-]+\s?[=:]\s?([^"'`]+)$/;
const SETTINGS_FILE = /\.(properties|ya?ml|ini|cfg|toml)$/;
const NOT_PRODUCTION = /\.(snap|ambr|md|rst)$|(^|\/)(tests?|testdata|fixtures)\//;
const PLACEHOLDER = /\$?\{[^{}]*\}|%[sdf]/;
/** An off-by-one makes such a value as readily as a decision does. */
const TOO_COMMON = /^.?$/;

export interface Replacement extends Place {
  before: string;
  after: string;
}

/** The literals that the change replaces in production code. */
export function replacedLiterals(
  change: Change | undefined,
  isTest: (path: string) => boolean,
): Replacement[] {
  const files = (change?.files ?? []).filter(({ path }) => !isTest(path) && !NOT_PRODUCTION.test(path));
  return files.flatMap(replacementsIn).slice(0, MAX_REPLACEMENTS);
}

/**
 * Set when every one of the failures asks for a literal that the change replaced, and got the new one; or when only
 * snapshots differ. A typo looks the same, so the verdict names the changed line.
 */
export function outdatedVerdict(
  failures: readonly TracedFailure[],
  replacements: readonly Replacement[],
): Verdict | undefined {
  let first: Replacement | undefined;
  for (const failure of failures) {
    if (first && isSnapshot(failure)) continue;
    const replacement = replacementBehind(failure, replacements);
    if (!replacement && !isSnapshot(failure)) return undefined;
    first ??= replacement;
  }
  if (!first)
    return { kind: 'outdated-test', reason: 'Only snapshots differ. If the change is meant, update them.' };
  const { path, line, before, after } = first;
  const [was, is] = [truncate(before, MAX_SHOWN_LENGTH), truncate(after, MAX_SHOWN_LENGTH)];
  return {
    kind: 'outdated-test',
    reason: `${path}:${line} changes "${was}" to "${is}", and the test still expects "${was}". If that is meant, update the test.`,
    place: { path, line },
  };
}

function isSnapshot({ message }: TracedFailure): boolean {
  return SNAPSHOT.test(message.split('\n', 1)[0] ?? '');
}

function replacementBehind(
  failure: TracedFailure,
  replacements: readonly Replacement[],
): Replacement | undefined {
  const { message, chain, testFiles } = failure;
  // JUnit puts brackets round the part of two strings that differs.
  const said = `${message}\n${chain[0]?.heading ?? ''}`.slice(0, MAX_SAID_LENGTH).replace(/[[\]]/g, '');
  const isAskedFor = (value: string) =>
    holds(said, value) && (isSnapshot(failure) || testFiles.some(({ text }) => holds(text, value)));
  // Testing Library's users look for text by a pattern that ignores case.
  const isAskedLoosely = (value: string) => isAskedFor(`/${value.toLowerCase()}/i`);
  // pytest cuts the middle out of a long page, and the new text with it. A phrase is not there by chance.
  const isShortened = /^(\S+ )?assert /.test(said) && said.includes(' in ') && said.includes('...');
  const isMissedIn = (value: string) => isShortened && value.includes(' ');
  const wasThrown = chain.some(({ frames }) => frames.some(({ inTest }) => !inTest));
  if (wasThrown) return undefined;
  return replacements.find(
    ({ before, after }) =>
      (isAskedFor(before) || isAskedLoosely(before)) && (holds(said, after) || isMissedIn(before)),
  );
}

function holds(text: string, value: string): boolean {
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
    const around = text.charAt(at - 1) + text.charAt(at + value.length);
    // In a trace, a number after a colon is a line.
    if (!/\w/.test(around) && !(/^\d/.test(value) && /\w[.:]$/.test(text.slice(Math.max(0, at - 2), at))))
      return true;
  }
  return false;
}

/** Each removed line is paired with the added line at the same position in its block. */
function replacementsIn(file: FileChange): Replacement[] {
  const replacements: Replacement[] = [];
  const literalsOf = ({ text }: DiffLine) =>
    literalsIn(text.slice(0, MAX_LINE_LENGTH), SETTINGS_FILE.test(file.path));
  let removed: DiffLine[] = [];
  for (const line of diffLinesOf(file)) {
    if (line.kind === 'context') removed = [];
    else if (line.kind === 'removed') removed.push(line);
    const old = line.kind === 'added' ? removed.shift() : undefined;
    if (!old) continue;
    const [was, is] = [literalsOf(old), literalsOf(line)];
    const [before] = was.filter((value) => !is.includes(value));
    const [after] = is.filter((value) => !was.includes(value));
    if (before && after && !TOO_COMMON.test(before))
      replacements.push({ path: file.path, line: line.line, before, after });
  }
  return replacements;
}

function literalsIn(text: string, isSettings: boolean): string[] {
  const setting = isSettings ? SETTING.exec(text)?.slice(1) : undefined;
  const values = setting ?? [...text.matchAll(LITERAL)].map((match) => match.slice(1).join(''));
  return values
    .flatMap((value) => value.split(PLACEHOLDER))
    .map((value) => value.trim())
    .filter(Boolean);
}
