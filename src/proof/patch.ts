import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { structuredPatch } from 'diff';
import type { FileContents } from '../runners/sandbox.js';
import { git } from '../system/git.js';

const BASE85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';
const BYTES_PER_BINARY_LINE = 52;
const MAX_DIFFERING_LINES = 8000;
const MAX_PATCH_LENGTH = 500_000;

export interface FileEdit {
  path: string;
  /** Null where the file does not exist. */
  from: Buffer | null;
  to: Buffer | null;
}

/** The patch that gives the workspace's files these contents. */
export async function patchTo(files: FileContents, root: string): Promise<string | undefined> {
  const prefix = await git(root, ['rev-parse', '--show-prefix']).catch(() => '');
  const edits = [...files].map(([path, to]) => {
    const file = join(root, path);
    return { path, from: existsSync(file) ? readFileSync(file) : null, to };
  });
  return patchOf(
    edits.sort((a, b) => (a.path < b.path ? -1 : 1)),
    prefix.replace(/\n$/, ''),
  );
}

/**
 * A diff that `git apply` takes at the workspace's root, byte for byte. Undefined if it would be very long.
 * `prefix` leads from the repository's root to the workspace.
 */
export function patchOf(edits: readonly FileEdit[], prefix: string): string | undefined {
  const sections = edits
    .filter(({ from, to }) => (from && to ? !from.equals(to) : from !== to))
    .map((edit) => textSection(edit, prefix));
  if (!sections.every((section) => section !== undefined)) return undefined;
  const patch = sections.join('');
  return patch.length > MAX_PATCH_LENGTH ? undefined : patch;
}

/** It has no `diff --git` line, which would make git read the paths from the repository's root. */
function textSection(edit: FileEdit, prefix: string): string | undefined {
  const { path, from, to } = edit;
  if (from?.includes(0) || to?.includes(0)) return binarySection(edit, prefix);
  const [before = '', after = ''] = [from, to].map((content) => content?.toString('latin1'));
  const diff = structuredPatch('', '', before, after, '', '', {
    context: 3,
    maxEditLength: MAX_DIFFERING_LINES,
  });
  if (!diff) return undefined;
  const range = (start: number, count: number) => `${count === 0 ? start - 1 : start},${count}`;
  const rows = diff.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
    ...lines,
  ]);
  const body = Buffer.from(`${rows.join('\n')}\n`, 'latin1');
  // JSON cannot hold other encodings, and no hunk can say that an empty file comes or goes.
  if (rows.length === 0 || !isUtf8(body)) return binarySection(edit, prefix);
  const name = (side: string, content: Buffer | null) =>
    content ? quoted(`${side}/${path}`) + (path.includes(' ') ? '\t' : '') : '/dev/null';
  return `--- ${name('a', from)}\n+++ ${name('b', to)}\n${body.toString()}`;
}

function binarySection({ path, from, to }: FileEdit, prefix: string): string {
  const packed = deflateSync(to ?? Buffer.alloc(0));
  const rows = [];
  for (let start = 0; start < packed.length; start += BYTES_PER_BINARY_LINE) {
    rows.push(binaryLine(packed.subarray(start, start + BYTES_PER_BINARY_LINE)));
  }
  return [
    `diff --git ${quoted(`a/${prefix}${path}`)} ${quoted(`b/${prefix}${path}`)}`,
    ...(from && to ? [] : [`${to ? 'new' : 'deleted'} file mode 100644`]),
    `index ${blobId(from)}..${blobId(to)}`,
    'GIT binary patch',
    `literal ${to?.length ?? 0}`,
    ...rows,
    '\n',
  ].join('\n');
}

/** A letter for the number of bytes, then five digits for every four of them. */
function binaryLine(bytes: Buffer): string {
  const padded = Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4);
  let line = BASE85.charAt(9 + bytes.length);
  for (let start = 0; start < padded.length; start += 4) {
    const value = padded.readUInt32BE(start);
    for (let power = 4; power >= 0; power--) line += BASE85.charAt(Math.floor(value / 85 ** power) % 85);
  }
  return line;
}

function blobId(content: Buffer | null): string {
  return content
    ? createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex')
    : '0'.repeat(40);
}

function quoted(path: string): string {
  const escaped = path.replace(
    /[^ -~\u0080-\uffff]|["\\]/g,
    (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`,
  );
  return escaped === path ? path : `"${escaped}"`;
}
