import { isAscii, isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import { LIMITS, overLimit } from '../limits.js';

const CHUNK_BYTES = 64 * 1024;
const UTF8_SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}/;

type Decode = (bytes: Buffer) => string;

/** A file's text in pieces, whatever its encoding. `range` is in bytes. */
export function* textChunks(
  file: string,
  chunkBytes = CHUNK_BYTES,
  range = { start: 0, end: Infinity },
): Generator<string> {
  const descriptor = openSync(file, 'r');
  try {
    const buffer = Buffer.allocUnsafe(chunkBytes);
    let decode: Decode | undefined;
    for (
      let at = range.start, size;
      at < range.end && (size = readSync(descriptor, buffer, 0, chunkBytes, at)) > 0;
      at += size
    ) {
      const bytes = buffer.subarray(0, size);
      decode ??= decoderFor(bytes);
      yield decode(bytes);
    }
  } finally {
    closeSync(descriptor);
  }
}

export function* textLines(chunks: Iterable<string>): Generator<string> {
  let partial = '';
  for (const chunk of chunks) {
    const lines = chunk.split(/\r\n?|\n/);
    lines[0] = partial + (lines[0] ?? '');
    partial = lines.pop() ?? '';
    if (partial.length > LIMITS.tokenLength) throw overLimit(LIMITS.tokenLength, 'characters in a line');
    yield* lines;
  }
  yield partial;
}

/** A copy to keep. A slice would hold on to the whole chunk that it was cut from. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}

function decoderFor(head: Buffer): Decode {
  const encoding = wideEncoding(head) ?? declaredEncoding(head);
  if (encoding === undefined) return utf8OrWestern();
  const decoder = new TextDecoder(encoding);
  return (bytes) => decoder.decode(bytes, { stream: true });
}

function wideEncoding([first, second = 1]: Buffer): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return undefined;
}

/** A file that is saved again keeps its old declaration, so bytes that plainly say otherwise win. */
function declaredEncoding(head: Buffer): string | undefined {
  const label = /^\s*<\?xml[^>]*encoding\s*=\s*["']([\w.:-]+)/.exec(head.toString('latin1', 0, 200))?.[1];
  if (label === undefined || /^(utf|unicode|ucs)/i.test(label)) return undefined;
  if (!isAscii(head) && isUtf8(head)) return undefined;
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

/** Tools on Windows write the system's code page and call it UTF-8. */
function utf8OrWestern(): Decode {
  const utf8 = new TextDecoder();
  let isSurelyUtf8 = false;
  return (bytes) => {
    if (!isSurelyUtf8 && !isAscii(bytes)) {
      isSurelyUtf8 = UTF8_SEQUENCE.test(bytes.toString('latin1'));
      // The last two bytes may be the start of a character that the next chunk ends.
      if (!isSurelyUtf8 && !isAscii(bytes.subarray(0, -2))) {
        const text = utf8.decode(bytes, { stream: true });
        if (text.includes('\uFFFD')) return new TextDecoder('windows-1252').decode(bytes, { stream: true });
        return text;
      }
    }
    return utf8.decode(bytes, { stream: true });
  };
}
