import { posix } from 'node:path';
import type { ChangedUnit, Edit } from '../../changes/edits.js';
import type { Unit } from '../../model/unit.js';
import { oncePer } from '../../system/once.js';
import { literalPattern } from '../../system/text.js';
import { EMPTY_WORDS } from '../words.js';
import { wordsOfMessages } from './quotes.js';
import { isData, ofChanged, type Scene } from './scene.js';
import type { Signals } from './signal.js';

const MIN_NAME_LENGTH = 3;

/** Where the failure all but says what to blame. */
export const pointerSignals: Signals<Scene> = {
  failurePointsAtEdit: {
    measure: (scene) => ofChanged(scene, (one) => isPointedAt(one, scene)),
    reason(_, unit, scene) {
      const one = scene.changed.get(unit.id);
      return one && pointerTo(one, scene);
    },
  },
};

/** Then the test got to it, or tried to, whatever the calls and the coverage say. */
export function isPointedAt(one: ChangedUnit, scene: Scene): boolean {
  return pointerTo(one, scene) !== undefined;
}

function pointerTo({ unit, edits, formerName }: ChangedUnit, scene: Scene): string | undefined {
  if (formerName !== undefined && isMissed(formerName, scene))
    return `the failure asks for "${formerName}", which this change takes away`;
  const isNamed = unit.kind !== 'method' && edits.some((edit) => isNamedLine(unit, edit, scene));
  return isNamed ? 'the failure names a changed line' : undefined;
}

const declaredNames = oncePer(
  ({ index, changed }: Scene) =>
    new Set(index.units.flatMap(({ id, name }) => (changed.get(id)?.formerName === name ? [] : name))),
);

function isMissed(name: string, scene: Scene): boolean {
  const isTelling = name.length >= MIN_NAME_LENGTH && !EMPTY_WORDS.has(name.toLowerCase());
  return isTelling && wordsOfMessages(scene).has(name) && !declaredNames(scene).has(name);
}

/** Whether the failure gives the edit's file and line. A test's own line is in every trace, and so never counts. */
export function isNamedLine(unit: Unit, { line }: Edit, scene: Scene): boolean {
  if (isData(unit)) return linesNamedIn(scene)(unit).has(line);
  return unit.kind !== 'test' && placesOnStack(scene).has(`${unit.path}:${line}`);
}

const placesOnStack = oncePer(
  ({ clues }: Scene) =>
    new Set(clues.flatMap(({ frames }) => frames.map(({ method, line }) => `${method.path}:${line ?? 0}`))),
);

/** As in `cart.html:7`, `"cart.html", line 7` and `(template: "shop/cart" - line 7)`. */
const linesNamedIn = oncePer(({ clues }: Scene) =>
  oncePer(({ path }: Unit) => {
    const [stem = '', extension = ''] = [posix.parse(path).name, posix.extname(path)].map(literalPattern);
    const place = new RegExp(
      `(?<![\\w.-])${stem}(?:${extension}:|(?:${extension})?["'\\]), -]{1,6}line:? )(\\d+)`,
      'g',
    );
    const texts = clues.flatMap(({ message, failure }) => [message, failure.trace]);
    return new Set(texts.flatMap((text) => [...text.matchAll(place)].map(([, line]) => Number(line))));
  }),
);
