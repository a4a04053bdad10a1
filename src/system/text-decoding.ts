import { isAscii, isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';

const MULTI_BYTE = new Set(['shift_jis', 'euc-jp', 'euc-kr', 'gb18030', 'big5']);
const WESTERN = 'windows-1252';
const SAMPLE_BYTES = 8192;
/** chardet has no opinion of a few characters, however plain. Repeated, they reach its thresholds. */
const MIN_SAMPLE_BYTES = 512;
const MIN_WORD_BYTES = 24;
/** On chardet's scale of 100: what an encoding that is merely possible counts as. */
const PRIOR = { western: 30, multiByte: 45 };

/** Decodes a text file as editors and shells save it, and makes every line end LF. */
export function decodeText(bytes: Uint8Array): string {
  // CR CR LF is CRLF converted twice, and one line to git and GitHub.
  return decodeBytes(bytes).replace(/\r\r\n|\r\n?/g, '\n');
}

/** As `decodeText`, with the line ends as they are. */
export function decodeBytes(bytes: Uint8Array): string {
  return new TextDecoder(unicodeEncodingOf(bytes) ?? guessEncoding(bytes)).decode(bytes);
}

/** Undefined for a legacy encoding, which can only be guessed. */
export function unicodeEncodingOf(bytes: Uint8Array): string | undefined {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return isUtf8(bytes) && !isIso2022(bytes) ? 'utf-8' : undefined;
}

function isIso2022(bytes: Uint8Array): boolean {
  return asBuffer(bytes).includes('\x1b$B') && isAscii(bytes);
}

/**
 * A wrong guess must not change what the code means. In Shift-JIS, GBK and Big5 a character's second byte can be
 * that of a backslash, so the reading that closes its quotes wins, and chardet settles the rest.
 */
export function guessEncoding(bytes: Uint8Array): string {
  if (isIso2022(bytes)) return 'iso-2022-jp';
  const lines = sampleOf(bytes);
  const sample = Buffer.from(lines, 'latin1');
  const asUtf8 = sample.toString();
  if (count(asUtf8, /[^\p{ASCII}\uFFFD]/gu) > count(asUtf8, /\uFFFD/g)) return 'utf-8';

  const words = (lines.match(/[@-\xff]+/g) ?? []).filter((word) => /[\x80-\xff]/.test(word)).join(' ');
  const isMostlyForeign = count(words, /[\x80-\xff]/g) >= count(words, /[A-Za-z]/g);
  const repeated = Buffer.from(
    `${words} `.repeat(Math.ceil(MIN_SAMPLE_BYTES / (words.length + 1))),
    'latin1',
  );
  const readings = [{ name: WESTERN, confidence: PRIOR.western }, ...analyse(repeated)].flatMap(
    ({ name, confidence }) => {
      const reading = strictReading(sample, name);
      if (!reading) return [];
      // Any single-byte encoding can be read into a word or two.
      if (words.length < MIN_WORD_BYTES && !MULTI_BYTE.has(reading.encoding) && name !== WESTERN) return [];
      const floor = isMostlyForeign && MULTI_BYTE.has(reading.encoding) ? PRIOR.multiByte : 0;
      return {
        encoding: reading.encoding,
        open: openQuotes(reading.text),
        score: Math.max(confidence, floor),
      };
    },
  );
  return readings.sort((a, b) => a.open - b.open || b.score - a.score)[0]?.encoding ?? WESTERN;
}

/** The first lines that are not plain ASCII, a character for each byte. */
function sampleOf(bytes: Uint8Array): string {
  const start =
    asBuffer(bytes).lastIndexOf(
      '\n',
      bytes.findIndex((byte) => byte > 0x7f),
    ) + 1;
  let sample = '';
  for (const line of asBuffer(bytes)
    .toString('latin1', start, start + 64 * SAMPLE_BYTES)
    .split(/[\r\n]/)) {
    if (/[\x80-\xff]/.test(line)) sample += `${line}\n`;
    if (sample.length >= SAMPLE_BYTES) break;
  }
  return sample;
}

function strictReading(bytes: Uint8Array, label: string): { encoding: string; text: string } | undefined {
  if (label.startsWith('UTF')) return undefined;
  try {
    const decoder = new TextDecoder(label, { fatal: true });
    return { encoding: decoder.encoding, text: decoder.decode(bytes) };
  } catch {
    return undefined;
  }
}

function openQuotes(text: string): number {
  const lines = text.replace(/\\./g, '').split('\n');
  return lines.reduce((sum, line) => sum + (count(line, /"/g) % 2) + (count(line, /'/g) % 2), 0);
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
