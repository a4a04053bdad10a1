import { stemmer } from 'stemmer';

const IDENTIFIER = /[\p{L}\d_]+/gu;
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+|\d+/gu;
const MAX_IDENTIFIER_LENGTH = 120;
const MAX_REMEMBERED = 200_000;

/** The keywords and basic types of the languages, and the commonest words of English and of error messages. */
export const EMPTY_WORDS: ReadonlySet<string> = new Set(
  `abstract actual after also and any args array assert async await because been before bool boolean break but byte
  cannot case catch char class const continue could def default defer dict does double each elif else enum equal equals
  error errorf except exception expect expected export extends failed false final finally float for from func function
  got has have import instanceof int interface into invalid lambda length let list long make more must name new nil
  none not null object only other override package panic pass private protected public raise range result return same self
  should size some static str string struct super switch test than that the their then there this throw throws true try
  type typeof undefined val value values var void want was were when where which while will with without would yield`.split(
    /\s+/,
  ),
);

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
