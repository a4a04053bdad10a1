import type { ChangedUnits } from '../../changes/changed-units.js';
import type { ChangedUnit } from '../../changes/edits.js';
import { languageOf } from '../../code/languages/index.js';
import type { Evidence } from '../../evidence/evidence.js';
import type { Group } from '../../evidence/symptoms.js';
import type { Unit, UnitId } from '../../model/unit.js';
import { oncePer } from '../../system/once.js';
import type { CandidateIndex, Values } from '../candidate-index.js';
import { pathsFromTest } from './calls.js';
import { cluesOf, type Clues } from './clues.js';

/** A set-up method or a fixture in the test's files may run for it without a call. */
const IMPLICIT_REACH = 0.1;
/** A framework or the build may use a file or a package that no code names. */
const UNSEEN_REACH = 0.5;

/** What the signals read. It serves every group of a run. */
export interface IndexedEvidence extends Pick<
  Evidence,
  'runs' | 'passingTests' | 'changed' | 'readers' | 'replacements'
> {
  index: CandidateIndex;
}

/** One group of failures, before the candidates. */
export interface Scene extends IndexedEvidence {
  group: Pick<Group, 'failures'>;
  /** Of the group's examples. */
  clues: readonly Clues[];
  changed: ChangedUnits;
}

export function sceneOf(group: Pick<Group, 'failures' | 'examples'>, evidence: IndexedEvidence): Scene {
  const clues = group.examples.map((failure) => cluesOf(failure, evidence.index));
  return { ...evidence, group, clues, changed: evidence.changed ?? new Map() };
}

/** Zero for a unit that the change did not touch. */
export function ofChanged(
  { index, changed }: Scene,
  measure: (one: ChangedUnit, position: number) => number | boolean,
): Values {
  return index.each(({ id }, position) => {
    const one = changed.get(id);
    return one ? measure(one, position) : 0;
  });
}

/** How surely one failing test gets to each method, by calls or by its stack, from 0 to 1. */
export const reachFrom = oncePer((clues: Clues): ReadonlyMap<UnitId, number> => {
  const { test, chain } = clues.failure;
  const running = [
    ...chain.flatMap(({ frames }) => frames.map(({ method }) => method)),
    ...(test ? [test] : []),
  ];
  return new Map([
    ...[...pathsFromTest(clues)].map(([{ id }, { strength }]) => [id, strength] as const),
    ...running.map(({ id }) => [id, 1] as const),
  ]);
});

/** For each example, how surely it gets to each candidate or to a line that reads it. */
export const reachOfUnits = oncePer((scene: Scene): Values[] =>
  scene.clues.map((one) => {
    const { index, readers } = scene;
    const reach = reachFrom(one);
    const isBeside = (unit: Unit) => one.failure.testFiles.some(({ path }) => path === unit.path);
    const direct = (unit: Unit) =>
      reach.get(unit.id) ?? (isUsedUnseen(unit, scene) ? UNSEEN_REACH : isBeside(unit) ? IMPLICIT_REACH : 0);
    return index.each((unit) =>
      (readers.get(unit.id) ?? []).reduce(
        (best, reader) => Math.max(best, reader.certainty * (reach.get(reader.unit.id) ?? 0)),
        direct(unit),
      ),
    );
  }),
);

/** Whether a failing test's own code names a unit that is no method. */
export function isReadByTest({ id }: Unit, { readers, group }: Scene): boolean {
  const sure = new Set(readers.get(id)?.flatMap(({ unit, certainty }) => (certainty > 0.5 ? unit.id : [])));
  return sure.size > 0 && group.failures.some(({ test }) => test && sure.has(test.id));
}

/** Whether it is no source file, or one in a language that farloc cannot parse. */
export function isData({ path }: Unit): boolean {
  return !languageOf(path);
}

/** Whether nothing in the code tells which tests depend on it. */
export function isUsedUnseen(unit: Unit, { readers }: Scene): boolean {
  const isFile = unit.kind === 'resource' || (unit.kind === 'test' && isData(unit));
  return unit.kind === 'dependency' || (isFile && !readers.get(unit.id)?.length);
}
