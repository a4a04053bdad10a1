import { isUtf8 } from 'node:buffer';
import { stripVTControlCharacters } from 'node:util';
import { parsePatch, type StructuredPatch, type StructuredPatchHunk } from 'diff';
import type { DiffLine, FileChange, Hunk } from '../model/change.js';
import { messageOf, UserError } from '../system/errors.js';
import { truncate } from '../system/text.js';
import { decodeBytes, guessEncoding, unicodeEncodingOf } from '../system/text-decoding.js';

export const MAX_DIFF_MEGABYTES = 64;

/** What git puts before a path: `b/`, or with diff.mnemonicPrefix the letter of a commit, the index or the work tree. */
const SIDE_PREFIX = /^[abciwo12]\//;
const GIT_HEADER = 'diff --git ';
// Not the m flag, to which a lone CR inside a line also starts one.
const SECTION_START = /(?<=\n)(?=diff --git |diff --(?:cc|combined) |(?:From|commit) [\da-f]{40})/;
const WORDS_NOT_LINES = 'it shows changed words, as --word-diff and --color-words do, where lines are needed';

/** A diff's paths are UTF-8, while each file's lines keep that file's encoding. */
export function decodeDiff(bytes: Buffer): string {
  if (unicodeEncodingOf(bytes) !== undefined) return decodeBytes(bytes);
  const sections = bytes.toString('latin1').split(/(?<=\n)(?=diff |Index: )/);
  return sections.map(decodeSection).join('');
}

function decodeSection(section: string): string {
  const bodyStart = Math.max(0, section.indexOf('\n@@ '));
  const [header, body] = [section.slice(0, bodyStart), section.slice(bodyStart)];
  const bytes = Buffer.from(body, 'latin1');
  const isLegacy = !isUtf8(bytes) || body.includes('\x1b$B');
  return (
    Buffer.from(header, 'latin1').toString() +
    new TextDecoder(isLegacy ? guessEncoding(bytes) : 'utf-8').decode(bytes)
  );
}

/** Reads a unified diff. Its lines are git's: only LF ends one. A series of commits may list a file again. */
export function readDiff(diff: string): FileChange[] {
  const isColoured =
    ['diff ', 'commit ', '--- '].some((word) => diff.slice(0, 400).includes(`m${word}`)) &&
    diff.slice(0, 400).includes('\x1b[');
  const uncoloured = isColoured ? stripVTControlCharacters(diff) : diff;
  const plain = uncoloured.replace(uncoloured.includes('\n') ? /\r{1,3}\n/g : /\r/g, '\n');
  const sections = plain.split(SECTION_START);
  const isGit = sections.some((section) => section.startsWith(GIT_HEADER));
  return sections.flatMap((section) => {
    if (/^diff --(cc|combined) /.test(section)) throw new UserError('it is the combined diff of a merge');
    if (section.startsWith(GIT_HEADER)) return readGitSection(section);
    const isCommitMessage = isGit && !section.includes('\n@@ -');
    return isCommitMessage
      ? []
      : parse(section).flatMap((file) => fileChangeOf(file, withoutSidePrefixes(file)) ?? []);
  });
}

type Names = Pick<StructuredPatch, 'oldFileName' | 'newFileName'>;

/** git's own header names the file for certain, whatever prefixes the lines below it carry. */
function readGitSection(section: string): FileChange[] {
  const [file, ...others] = parse(section);
  if (!file) return [];
  const [above = ''] = section.split(/\n(?:--- |@@ |GIT binary patch\n)/, 1);
  const header = above
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n');
  const [names = file] = parse(header);
  const pair = header.split('\n', 1).join().slice(GIT_HEADER.length);
  const half = pair.slice(0, pair.length >> 1);
  const hasNoPrefix = !file.isRename && !file.isCopy && pair === `${half} ${half}`;
  const pathOf = (name: string | undefined) =>
    hasNoPrefix ? (name ?? half) : name?.slice(name.indexOf('/') + 1);
  const paths = {
    oldFileName: pathOf(names.oldFileName ?? (hasNoPrefix ? half : file.oldFileName)),
    newFileName: pathOf(names.newFileName ?? (hasNoPrefix ? half : file.newFileName)),
  };
  const isBinary = file.isBinary === true || section.includes('\nGIT binary patch\n');
  return [
    fileChangeOf({ ...file, isBinary }, paths),
    ...others.map((other) => fileChangeOf(other, withoutSidePrefixes(other))),
  ].filter((change) => change !== undefined);
}

function parse(section: string): StructuredPatch[] {
  try {
    return parsePatch(section);
  } catch (error) {
    const marksWords =
      (section.includes('{+') && section.includes('+}')) ||
      (section.includes('[-') && section.includes('-]')) ||
      section.includes('\n~\n');
    throw new UserError(
      marksWords ? WORDS_NOT_LINES : `it is cut off or damaged (${truncate(messageOf(error), 200)})`,
    );
  }
}

function withoutSidePrefixes({ oldFileName, newFileName }: Names): Names {
  // With no prefix the two sides are equal, and a first folder named "b" is part of the path.
  const pathOf = (name: string | undefined) =>
    name === '/dev/null'
      ? undefined
      : (oldFileName === newFileName ? name : name?.replace(SIDE_PREFIX, ''))?.replace(/^\.\//, '');
  return { oldFileName: pathOf(oldFileName), newFileName: pathOf(newFileName) };
}

function fileChangeOf(file: StructuredPatch, { oldFileName, newFileName }: Names): FileChange | undefined {
  const oldPath = file.isCreate || file.oldFileName === '/dev/null' ? undefined : oldFileName;
  const newPath = file.isDelete || file.newFileName === '/dev/null' ? undefined : newFileName;
  const path = newPath ?? oldPath;
  if (!path) return undefined;
  const hunks = file.hunks.map(hunkOf);
  // Indented code in a word diff parses as lines of context.
  if (hunks.some(({ lines }) => lines.length > 0 && lines.every(({ kind }) => kind === 'context')))
    throw new UserError(WORDS_NOT_LINES);
  return {
    status: newPath === undefined ? 'deleted' : oldPath === undefined ? 'added' : 'modified',
    path,
    oldPath: oldPath ?? path,
    hunks: file.isBinary ? undefined : hunks,
  };
}

export function hunkOf({ oldStart, newStart, lines: rows }: StructuredPatchHunk): Hunk {
  let line = newStart;
  const lines = rows.flatMap((row, position): DiffLine[] => {
    if (row.startsWith('\\')) return [];
    const content = {
      text: row.slice(1),
      ...(rows[position + 1]?.startsWith('\\') && { lacksLineEnd: true as const }),
    };
    if (row.startsWith('-')) return [{ kind: 'removed', line, ...content }];
    return [{ kind: row.startsWith('+') ? 'added' : 'context', line: line++, ...content }];
  });
  return { oldStart, newStart, lines };
}
