import type { ChangedUnit, Edit } from '../../changes/edits.js';
import { qualifiedName, type Unit } from '../../model/unit.js';
import { oncePer } from '../../system/once.js';
import type { Values } from '../candidate-index.js';
import { EMPTY_WORDS } from '../words.js';
import { bestOf, isMeasured, seenOfEdit, seenOfUnit, UNSEEN } from './line-counts.js';
import { onLogScale } from './reach.js';
import { reachFrom, reachOfUnits, type Scene } from './scene.js';
import type { Signals } from './signal.js';

const WORD = /[\p{L}\p{N}_$]+(?:\.\d+)*/gu;
const FAINT_PATH = 0.01;

/** What the change under test says. Each is zero for a unit that it did not touch. */
export const changeSignals: Signals<Scene> = {
  changed: {
    measure: (scene) => ofChanged(scene, () => 1),
    reason: (value) => (value > 0 ? 'touched by this change' : undefined),
  },

  /** A test that the change left alone most likely passed before it. A new one may find an old bug. */
  changeBrokeOldTest: {
    measure(scene) {
      const old = scene.group.failures.filter(({ test }) => !test || !scene.changed.has(test.id));
      return ofChanged(scene, () => old.length / scene.group.failures.length);
    },
  },

  changeSize: { measure: (scene) => ofChanged(scene, ({ edits }) => Math.log1p(edits.length)) },

  changeOchiai: {
    measure: (scene) => ofChanged(scene, (one) => seenOfChange(scene)(one).ochiai),
    reason: (value, unit, { runs }) =>
      value === 1 && unit.kind === 'method' && runs.passing.length > 0
        ? 'the failing tests ran a changed line that their passing neighbours did not'
        : undefined,
  },

  changeRan: {
    measure: (scene) => ofChanged(scene, (one) => seenOfChange(scene)(one).failing ** 2),
    reason: (value, unit, scene) =>
      value === 1 &&
      unit.kind === 'method' &&
      scene.group.failures.length > 1 &&
      scene.group.failures.every(({ id }) => scene.runs.failing.has(id))
        ? 'every failing test ran a changed line'
        : undefined,
  },

  changeReached: {
    measure(scene) {
      const all = reachOfUnits(scene).map((values) => onLogScale(values, FAINT_PATH));
      return ofChanged(
        scene,
        (_, position) => all.reduce((sum, values) => sum + (values[position] ?? 0), 0) / all.length,
      );
    },
    reason(_, unit, scene) {
      const reader = bestReader(unit, scene);
      return (
        reader &&
        (scene.index.has(reader) && reader.kind !== 'test'
          ? `used by ${qualifiedName(reader)}`
          : 'used by the test')
      );
    },
  },

  changeOnStack: {
    measure: (scene) =>
      ofChanged(
        scene,
        ({ unit, edits }) => unit.kind !== 'test' && edits.some((edit) => isOnStack(unit, edit, scene)),
      ),
    reason: (value) => (value > 0 ? 'a changed line is in the stack trace' : undefined),
  },

  changeInMessage: {
    measure: (scene) => ofChanged(scene, (one) => quotedWord(one, scene)?.rarity ?? 0),
    reason(value, unit, scene) {
      const one = scene.changed.get(unit.id);
      const word = value >= 0.7 && one ? quotedWord(one, scene)?.word : undefined;
      return word && word.length > 1 ? `the failure mentions "${word}"` : undefined;
    },
  },

  isTest: { measure: (scene) => ofChanged(scene, ({ unit }) => unit.kind === 'test') },
  isFile: {
    measure: (scene) =>
      ofChanged(scene, ({ unit }) => unit.kind === 'resource' || unit.kind === 'dependency'),
  },
  /** Tests and files count under this too. */
  isNoMethod: { measure: (scene) => ofChanged(scene, ({ unit }) => unit.kind !== 'method') },
};

function ofChanged(
  { index, changed }: Scene,
  measure: (one: ChangedUnit, position: number) => number | boolean,
): Values {
  return index.each(({ id }, position) => {
    const one = changed.get(id);
    return one ? measure(one, position) : 0;
  });
}

const seenOfChange = oncePer((scene: Scene) =>
  oncePer(({ unit, edits }: ChangedUnit) => {
    if (!isMeasured(scene)) return UNSEEN;
    return unit.kind === 'method'
      ? bestOf(edits.map((edit) => seenOfEdit(scene, unit, edit)))
      : seenOfUnit(scene, unit);
  }),
);

function bestReader(unit: Unit, { readers, clues }: Scene): Unit | undefined {
  const strengthOf = ({ id }: Unit) => Math.max(0, ...clues.map((one) => reachFrom(one).get(id) ?? 0));
  const sure = (readers.get(unit.id) ?? []).filter(
    (reader) => reader.certainty > 0.5 && strengthOf(reader.unit) > 0,
  );
  return sure.map((reader) => reader.unit).sort((a, b) => strengthOf(b) - strengthOf(a))[0];
}

export function isOnStack({ path }: Unit, { line }: Edit, scene: Scene): boolean {
  return placesOnStack(scene).has(`${path}:${line}`);
}

const placesOnStack = oncePer(
  ({ clues }: Scene) =>
    new Set(clues.flatMap(({ frames }) => frames.map(({ method, line }) => `${method.path}:${line ?? 0}`))),
);

const wordsOfFailures = oncePer(
  ({ clues }: Scene) => new Set(clues.flatMap(({ message }) => message.match(WORD) ?? [])),
);

/** How often the candidates' files hold each word of the messages. */
const holdersOfWords = oncePer((scene: Scene) => {
  const holders = new Map([...wordsOfFailures(scene)].map((word) => [word, 0]));
  for (const { text } of scene.index.files.values()) {
    for (const word of text.match(WORD) ?? [])
      if (holders.has(word)) holders.set(word, (holders.get(word) ?? 0) + 1);
  }
  return holders;
});

/** The rarest word of the failures' messages that the edits added or removed, or that names the unit. */
export function quotedWord(
  { unit, edits, names }: ChangedUnit,
  scene: Scene,
): { word: string; rarity: number } | undefined {
  const texts = [...edits.map(({ tokens }) => tokens.join(' ')), ...(unit.kind === 'method' ? [] : names)];
  const holders = holdersOfWords(scene);
  const quoted = [...new Set(texts.flatMap((text) => text.match(WORD) ?? []))].filter(
    (word) => holders.has(word) && !EMPTY_WORDS.has(word.toLowerCase()),
  );
  // A message quotes the test's own assertion.
  if (unit.kind === 'test' && unit.calls.length > 0) return undefined;
  return quoted
    .map((word) => ({
      word,
      rarity:
        1 / Math.sqrt(1 + Math.max(0, (holders.get(word) ?? 0) - 1) / 3) / Math.sqrt(1 + texts.length / 20),
    }))
    .sort((a, b) => b.rarity - a.rarity || b.word.length - a.word.length)[0];
}
