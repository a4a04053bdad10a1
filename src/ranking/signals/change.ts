import type { ChangedUnit } from '../../changes/edits.js';
import { headingLine, qualifiedName, type Unit } from '../../model/unit.js';
import { oncePer } from '../../system/once.js';
import { bestOf, isMeasured, seenOfEdit, seenOfUnit, UNSEEN } from './line-counts.js';
import { isNamedLine, isPointedAt } from './pointers.js';
import { mentionOf, quotedWord } from './quotes.js';
import { onLogScale } from './reach.js';
import { isData, ofChanged, reachFrom, reachOfUnits, type Scene } from './scene.js';
import type { Signals } from './signal.js';
import { editsThatRun, replacementText, valueMention } from './values.js';

const OPERATOR = /^([-+*/<>=!&|]|and|or|not|is|in)$/;
const LOADED_BY_FRAMEWORK = /(^|\/)(resources|templates|static|migrations)\//;
const FAINT_PATH = 0.01;

/** What the change under test says. Each is zero for a unit that it did not touch. */
export const changeSignals: Signals<Scene> = {
  changed: {
    measure: (scene) => ofChanged(scene, () => 1),
    reason(_, unit, scene) {
      const one = scene.changed.get(unit.id);
      return (
        one && (replacementText(one) ?? (isPointedAt(one, scene) ? undefined : 'touched by this change'))
      );
    },
  },

  /** A test that the change left alone most likely passed before it. A new one may find an old bug. */
  changeBrokeOldTest: {
    measure(scene) {
      const old = scene.group.failures.filter(({ test }) => !test || !scene.changed.has(test.id));
      return ofChanged(scene, () => old.length / scene.group.failures.length);
    },
  },

  changeSize: { measure: (scene) => ofChanged(scene, (one) => Math.log1p(editsThatRun(one).length)) },

  changeIsFormality: {
    measure: (scene) => ofChanged(scene, (one) => one.edits.length > 0 && editsThatRun(one).length === 0),
  },

  changeIsNew: {
    measure: (scene) =>
      ofChanged(
        scene,
        ({ unit, edits }) =>
          edits.every(({ kind }) => kind === 'added') && (edits[0]?.line ?? Infinity) <= headingLine(unit),
      ),
  },

  changeSwapsOperator: {
    measure: (scene) =>
      ofChanged(
        scene,
        ({ unit, edits }) =>
          !isData(unit) &&
          edits
            .flatMap(({ swaps = [] }) => swaps)
            .some(({ before, after }) => [...before, ...after].every((token) => OPERATOR.test(token))),
      ),
  },

  changeOchiai: {
    measure: (scene) => ofChanged(scene, (one) => seenOfChange(scene)(one).ochiai),
    reason: (value, unit, { runs }) =>
      value === 1 && unit.kind === 'method' && runs.passing.length > 0
        ? 'the failing tests ran a changed line that their passing neighbours did not'
        : undefined,
  },

  changeRan: {
    measure: (scene) =>
      ofChanged(scene, (one) => isPointedAt(one, scene) || seenOfChange(scene)(one).failing ** 2),
    reason: (value, unit, scene) =>
      value === 1 &&
      unit.kind === 'method' &&
      scene.changed.get(unit.id)?.formerName === undefined &&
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
        (one, position) =>
          isPointedAt(one, scene) ||
          all.reduce((sum, values) => sum + (values[position] ?? 0), 0) / all.length,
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
        ({ unit, edits }) => unit.kind === 'method' && edits.some((edit) => isNamedLine(unit, edit, scene)),
      ),
    reason: (value) => (value > 0 ? 'a changed line is in the stack trace' : undefined),
  },

  changeInMessage: {
    measure: (scene) => ofChanged(scene, (one) => quotedWord(one, scene)?.rarity ?? 0),
    reason(_, unit, scene) {
      const one = scene.changed.get(unit.id);
      return one && !valueMention(one, scene) ? mentionOf(quotedWord(one, scene)) : undefined;
    },
  },

  isTest: { measure: (scene) => ofChanged(scene, ({ unit }) => unit.kind === 'test') },
  /** It mostly follows from other edits, yet is as near to the failure as any code that uses the name. */
  isImport: { measure: (scene) => ofChanged(scene, ({ isImport = false }) => isImport) },
  isUnusedFile: { measure: (scene) => ofChanged(scene, (one) => unusedShare(one, scene)) },
  /** Tests and files count under this too. */
  isNoMethod: { measure: (scene) => ofChanged(scene, ({ unit }) => unit.kind !== 'method') },
};

/** Most changed files that are not code serve the project's tools, such as a linter's settings or its version. */
function unusedShare(one: ChangedUnit, scene: Scene): number {
  const { id, kind, path } = one.unit;
  if (LOADED_BY_FRAMEWORK.test(path) || scene.readers.get(id)?.length) return 0;
  return kind === 'dependency' ? 1 - (quotedWord(one, scene)?.rarity ?? 0) : Number(kind === 'resource');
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
