import { posix } from 'node:path';
import type { ChangedUnit } from '../../changes/edits.js';
import type { Unit } from '../../model/unit.js';
import { oncePer } from '../../system/once.js';
import type { CandidateIndex } from '../candidate-index.js';
import { EMPTY_WORDS } from '../words.js';
import type { Scene } from './scene.js';

const WORD = /[\p{L}\p{N}_$]+(?:\.\d+)*/gu;
/** From this rarity on, a word in common is no chance. */
const WORTH_TELLING = 0.7;

/** A word that the change and the failure have in common. */
export interface Quote {
  word: string;
  /** 1 when the code has it once at most, and less the more often it does. */
  rarity: number;
}

/** Identifiers and numbers as they are written, neither split nor stemmed. */
export function plainWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

const countsOfWords = oncePer(({ files }: CandidateIndex) => {
  const counts = new Map<string, number>();
  for (const { text } of files.values())
    for (const word of plainWords(text.toLowerCase())) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
});

export function rarestOf(words: readonly string[], { index }: Scene): Quote | undefined {
  return [...new Set(words)]
    .filter((word) => !EMPTY_WORDS.has(word.toLowerCase()))
    .map((word) => {
      const others = Math.max(0, (countsOfWords(index).get(word.toLowerCase()) ?? 0) - 1);
      return { word, rarity: 1 / Math.sqrt(1 + others / 3) };
    })
    .sort((a, b) => b.rarity - a.rarity || b.word.length - a.word.length)[0];
}

export function mentionOf(quote: Quote | undefined, where = 'the failure'): string | undefined {
  const isTelling = quote && quote.rarity >= WORTH_TELLING && quote.word.length > 1;
  return isTelling ? `${where} mentions "${quote.word}"` : undefined;
}

export const wordsOfMessages = oncePer(
  ({ clues }: Scene) => new Set(clues.flatMap(({ message }) => plainWords(message))),
);

const runningTests = oncePer(
  ({ group }: Scene) =>
    new Set(
      group.failures.flatMap(({ test, chain }) => [
        test?.id,
        ...chain.flatMap(({ frames }) => frames.flatMap(({ method, inTest }) => (inTest ? method.id : []))),
      ]),
    ),
);

/** Whether it is a failing test, or a helper in which one failed. A message quotes the words of such code anyway. */
export function isAsserting({ id }: Unit, scene: Scene): boolean {
  return runningTests(scene).has(id);
}

/** The rarest word of the failures' messages that the edits added or removed, or that names the unit. */
export function quotedWord({ unit, edits, names }: ChangedUnit, scene: Scene): Quote | undefined {
  if (isAsserting(unit, scene)) return undefined;
  // A file's extension is a word of many a message.
  const own = unit.kind === 'method' ? [] : names.filter((name) => name !== posix.basename(unit.path));
  const texts = [...edits.map(({ tokens }) => tokens.join(' ')), ...own];
  const quote = rarestOf(
    texts.flatMap(plainWords).filter((word) => wordsOfMessages(scene).has(word)),
    scene,
  );
  return quote && { ...quote, rarity: quote.rarity / Math.sqrt(1 + texts.length / 20) };
}
