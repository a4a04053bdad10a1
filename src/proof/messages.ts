import { stripVTControlCharacters } from 'node:util';
import type { Failure } from '../model/failure.js';
import { singleLine } from '../system/text.js';

const COMPARED_LENGTH = 4000;
const OPENING_LENGTH = 300;
const LEADING_TYPE = /^[\w.$]{0,200}(Error|Exception|Failure|Failed)\b:?/;
/** Addresses, lines of files, durations, temporary folders and UUIDs differ between two runs of one failure. */
const INCIDENTAL =
  /(?<=@|0x)[\da-f]{4,}\b|(?<=\.[a-z]{1,4}):\d+(:\d+)?|\(\d[\d.]{0,12} ?m?s\)|\/(tmp|var\/folders)\/[^\s'"]{1,300}|\b[\da-f]{8}(-[\da-f]{4,12}){4}\b/g;
/** What dynamic languages say where a compiler would refuse the code. */
const DOES_NOT_FIT =
  /\b(NameError|UnboundLocalError|ImportError|ModuleNotFoundError|AttributeError|ReferenceError|SyntaxError|IndentationError|TypeError|NoSuchMethodError|NoClassDefFoundError)\b/;

function stable(message: string): string {
  return singleLine(stripVTControlCharacters(message.slice(0, COMPARED_LENGTH)).replace(INCIDENTAL, ''));
}

/** Whether two runs by one tool failed alike. A tool that gives no message cannot say. */
export function isSameFailure(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && b !== undefined && stable(a) === stable(b);
}

/** The build's report and the tool word one failure differently, so most words in common are enough. */
export function failsAsReported(message: string | undefined, failure: Failure): boolean {
  const reported = [failure.type, failure.message, failure.trace].join(' ');
  const opening = stable(message ?? '').slice(0, OPENING_LENGTH);
  const [ofText, ofType] = [wordsOf(opening.replace(LEADING_TYPE, '')), wordsOf(opening)];
  const words = ofText.length > 0 ? ofText : ofType;
  const known = new Set(wordsOf(reported));
  const type = LEADING_TYPE.exec(opening)?.[0].replace(/:$/, '').split(/[.$]/).at(-1);
  // An assertion's values may be anything, and the report may hold no text at all.
  if (known.size === 0 || (type?.includes('Assert') && /assert/i.test(reported))) return true;
  return words.filter((word) => known.has(word)).length * 2 >= words.length;
}

/** Whether a failure under a patch shows only that the patch left the code in pieces. */
export function isMisfit(message: string | undefined, unpatched: string | undefined): boolean {
  return DOES_NOT_FIT.test(message?.slice(0, OPENING_LENGTH) ?? '') && !isSameFailure(message, unpatched);
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
}
