import { posix } from 'node:path';
import type { ChangedUnit, Edit } from '../../changes/edits.js';
import type { Swap } from '../../changes/swaps.js';
import type { Unit } from '../../model/unit.js';
import { oncePer } from '../../system/once.js';
import { createMasker } from '../../system/secrets.js';
import { literalPattern } from '../../system/text.js';
import type { Values } from '../candidate-index.js';
import { isAsserting, mentionOf, plainWords, rarestOf, type Quote } from './quotes.js';
import { isData, ofChanged, type Scene } from './scene.js';
import type { Signals } from './signal.js';

const LITERAL = /^(".|\d|(true|false)$)/is;
const MAX_SHOWN_LENGTH = 40;
const SECRET_SETTING =
  /(?:passw(?:or)?d|secret|credentials?|[_.-]token|(?:api|access|private)[_.-]?key)\w{0,9}["']? ?[=:]/i;

/**
 * What ties a constant or a data file to the failure. No call leads to one and it has few words, so that the signals
 * for methods say little of it. Each is zero for a method, whose literals mostly change along with its logic.
 */
export const valueSignals: Signals<Scene> = {
  /** Most edits keep what the code did, or add to it. Another value in the place of an old one never does. */
  valueReplaced: { measure: (scene) => ofValues(scene, (one) => replacedValues(one).length > 0) },

  /** A replacement takes a removed line and an added one. */
  valueReplacedShare: {
    measure: (scene) =>
      ofValues(scene, (one) =>
        Math.min(1, (2 * replacedValues(one).length) / Math.max(1, editsThatRun(one).length)),
      ),
  },

  valueInFailure: {
    measure: (scene) => ofValues(scene, (one) => quotedValue(one, scene)?.rarity ?? 0),
    reason(_, unit, scene) {
      const one = scene.changed.get(unit.id);
      return one && valueMention(one, scene);
    },
  },

  /** As when each file of a folder is one case of a test. */
  fileNamesTest: {
    measure: (scene) =>
      ofValues(scene, ({ unit }) => {
        if (!isData(unit) || unit.kind === 'dependency') return 0;
        const stem = literalPattern(posix.parse(unit.path).name);
        const named = new RegExp(`(?<![a-z\\d])${stem}(?![a-z\\d])`, 'i');
        const tests = scene.clues.map(({ failure }) => `${failure.className} ${failure.name}`);
        return tests.filter((test) => named.test(test)).length / tests.length;
      }),
    reason: (value) => (value >= 0.5 ? 'the test is named after it' : undefined),
  },
};

function ofValues(scene: Scene, measure: (one: ChangedUnit) => number | boolean): Values {
  return ofChanged(scene, (one) => holdsValues(one.unit, scene) && measure(one));
}

/** A fixture or a helper is data to the tests too. */
export function holdsValues(unit: Unit, scene: Scene): boolean {
  return unit.kind !== 'method' && !isAsserting(unit, scene);
}

export function editsThatRun({ edits }: ChangedUnit): Edit[] {
  return edits.filter(({ isFormality }) => !isFormality);
}

/** Where one literal took the place of another. In a data file every word is one, but for its layout. */
export function replacedValues({ unit, edits }: Omit<ChangedUnit, 'names'>): Swap[] {
  const isValue = (tokens: readonly string[]) =>
    isData(unit)
      ? tokens.length > 0 && !tokens.some((token) => token.startsWith(' '))
      : tokens.some((token) => LITERAL.test(token)) &&
        tokens.every((token) => LITERAL.test(token) || '-.'.includes(token));
  const isEmptied = ({ before, after }: Swap) =>
    !isData(unit) && after.length === 0 && before[0]?.startsWith('"');
  return edits
    .flatMap(({ swaps = [] }) => swaps)
    .filter((swap) => isValue(swap.before) && (isValue(swap.after) || isEmptied(swap)));
}

/** For a unit that the change did nothing else to. */
export function replacementText(one: ChangedUnit): string | undefined {
  const [swap, ...others] = one.edits.flatMap(({ swaps = [] }) => swaps);
  if (!swap?.isAlone || others.length > 0 || editsThatRun(one).length > 2 || replacedValues(one).length === 0)
    return undefined;
  const [before, after] = [textOf(swap.before), textOf(swap.after)];
  const isShown = Math.max(before.length, after.length) <= MAX_SHOWN_LENGTH && !mayHoldSecret(one);
  return isShown ? `this change replaces "${before}" with "${after}"` : undefined;
}

/** A part of a secret would get past the masking of the result. */
function mayHoldSecret({ edits }: ChangedUnit): boolean {
  const text = edits.map((edit) => edit.text).join('\n');
  return SECRET_SETTING.test(text) || createMasker([])(text) !== text;
}

function textOf(tokens: readonly string[]): string {
  const isWord = (token = '') => /^[\p{L}\p{N}_]/u.test(token);
  return tokens
    .map((token, position) => {
      if (token.length > 1 && token.startsWith('"')) return token.slice(1).replace(/^(["'`])(.*)\1$/s, '$2');
      return isWord(token) && isWord(tokens[position - 1]) ? ` ${token}` : token;
    })
    .join('');
}

const wordsSeen = oncePer(({ clues }: Scene) => {
  const wordsOf = (texts: readonly string[]) =>
    new Set(texts.flatMap((text) => plainWords(text.toLowerCase())));
  const files = new Set(clues.flatMap(({ failure }) => failure.testFiles));
  return {
    inMessages: wordsOf(clues.map(({ message }) => message)),
    inTests: wordsOf(clues.map(({ failure }) => `${failure.name} ${failure.test?.code ?? ''}`)),
    inTestFiles: wordsOf([...files].map(({ text }) => text)),
  };
});

/** A word that the value lost and the test still has, or a new one that the failure can only have got from it. */
export function quotedValue(one: Omit<ChangedUnit, 'names'>, scene: Scene): Quote | undefined {
  const { inMessages, inTests, inTestFiles } = wordsSeen(scene);
  const within = (words: ReadonlySet<string>, word: string) => words.has(word.toLowerCase());
  const lost = replacedValues(one).flatMap(({ before, after }) => {
    const kept = new Set(plainWords(textOf(after)));
    return plainWords(textOf(before)).filter((word) => !kept.has(word));
  });
  const gained = one.edits
    .flatMap(({ kind, tokens }) => (kind === 'added' ? tokens : []))
    .filter((token) => isData(one.unit) || LITERAL.test(token))
    .flatMap(plainWords);
  return rarestOf(
    [
      ...gained.filter((word) => within(inMessages, word) && !within(inTestFiles, word)),
      ...lost.filter((word) => within(inMessages, word) || within(inTests, word)),
    ],
    scene,
  );
}

export function valueMention(one: ChangedUnit, scene: Scene): string | undefined {
  const quote = holdsValues(one.unit, scene) ? quotedValue(one, scene) : undefined;
  const isInMessage = wordsSeen(scene).inMessages.has(quote?.word.toLowerCase() ?? '');
  if (isInMessage) return mentionOf(quote);
  return quote && !mayHoldSecret(one) ? mentionOf(quote, 'the test') : undefined;
}
