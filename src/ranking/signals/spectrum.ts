import type { Unit } from '../../model/unit.js';
import { oncePer } from '../../system/once.js';
import type { CandidateIndex } from '../candidate-index.js';
import { isMeasured, seenOfUnit, UNSEEN } from './line-counts.js';
import { pathsFrom } from './reach.js';
import type { Scene } from './scene.js';
import type { Signals } from './signal.js';

const MAX_PASSING_TESTS = 600;
/** A passing test vouches only for what it calls almost directly. */
const VOUCHING_STRENGTH = 0.25;

/** What sets the failing tests apart from the passing ones: measured by the re-run, or guessed from calls. */
export const spectrumSignals: Signals<Scene> = {
  ranInFailures: { measure: (scene) => Float64Array.from(seenOfUnits(scene), ({ failing }) => failing ** 2) },

  ochiai: {
    measure: (scene) => Float64Array.from(seenOfUnits(scene), ({ ochiai }) => ochiai),
    reason: (value, unit, { runs, changed }) =>
      value === 1 && runs.passing.length > 0 && unit.kind === 'method' && !changed.has(unit.id)
        ? 'holds a line that the failing tests ran and their passing neighbours did not'
        : undefined,
  },

  reachedByPassingTests: { measure: ({ index, passingTests }) => vouchers(index)(passingTests) },
};

const seenOfUnits = oncePer((scene: Scene) =>
  scene.index.units.map((unit) => (isMeasured(scene) ? seenOfUnit(scene, unit) : UNSEEN)),
);

const vouchers = oncePer((index: CandidateIndex) =>
  oncePer((tests: readonly Unit[]) => {
    const counts = new Map<Unit, number>();
    for (const test of tests.slice(0, MAX_PASSING_TESTS)) {
      for (const [method, { strength }] of pathsFrom(index.graph.calleesOf(test), index, VOUCHING_STRENGTH)) {
        counts.set(method, (counts.get(method) ?? 0) + strength);
      }
    }
    return index.sparse(counts).map(Math.log1p);
  }),
);
