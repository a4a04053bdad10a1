import type { Edit } from '../changes/edits.js';
import { headingLine, holdsLine, type Unit } from '../model/unit.js';
import { seenOfEdit } from './signals/line-counts.js';
import { isNamedLine } from './signals/pointers.js';
import { quotedWord } from './signals/quotes.js';
import type { Scene } from './signals/scene.js';
import { holdsValues, quotedValue, replacedValues } from './signals/values.js';

/** The changed line that the evidence points at most, else the line that was running, else the heading. */
export function likeliestLine(unit: Unit, scene: Scene): number {
  const changed = scene.changed.get(unit.id);
  const weightOf = (edit: Edit) =>
    2 * Number(isNamedLine(unit, edit, scene)) +
    2 * (unit.kind === 'method' ? seenOfEdit(scene, unit, edit).ochiai : 0) +
    (quotedWord({ unit, edits: [edit], names: [] }, scene)?.rarity ?? 0) +
    (holdsValues(unit, scene) ? weightOfValue({ unit, edits: [edit] }, scene) : 0) +
    Number(edit.kind === 'added') / 2 -
    Number(edit.isFormality ?? false);
  const edited = (changed?.edits ?? [])
    .map((edit) => ({ line: edit.line, weight: weightOf(edit) }))
    .sort((a, b) => b.weight - a.weight);
  const running = scene.clues.flatMap(({ frames }) => frames.filter(({ method }) => method.id === unit.id));
  const lines = [...edited, ...running].flatMap(({ line }) => line ?? []);
  return lines.find((line) => holdsLine(unit, line)) ?? (edited[0] ? unit.endLine : headingLine(unit));
}

function weightOfValue(one: { unit: Unit; edits: Edit[] }, scene: Scene): number {
  return Number(replacedValues(one).length > 0) / 2 + (quotedValue(one, scene)?.rarity ?? 0);
}
