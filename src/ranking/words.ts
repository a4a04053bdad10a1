import { stemmer } from 'stemmer';

const IDENTIFIER = /[\p{L}\d_]+/gu;
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+|\d+/gu;
const MAX_IDENTIFIER_LENGTH = 120;
const MAX_REMEMBERED = 200_000;

const remembered = new Map<string, string[]>();

/** The stems in a text: `parseHTTPHeaders` gives pars, http and header. */
export function wordsOf(text: string): string[] {
  return (text.match(IDENTIFIER) ?? []).flatMap(wordsOfIdentifier);
}

/** The stems, and each compound identifier whole, since a match on all of it says more than one on its parts. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const identifier of text.match(IDENTIFIER) ?? []) {
    const words = wordsOfIdentifier(identifier);
    for (const word of words) terms.push(word);
    if (words.length > 1) terms.push(words.join('_'));
  }
  return terms;
}

function wordsOfIdentifier(identifier: string): string[] {
  let words = remembered.get(identifier);
  if (!words) {
    if (remembered.size > MAX_REMEMBERED) remembered.clear();
    const parts = identifier.length > MAX_IDENTIFIER_LENGTH ? [] : (identifier.match(WORD) ?? []);
    words = parts.map((word) => stemmer(word));
    remembered.set(identifier, words);
  }
  return words;
}
