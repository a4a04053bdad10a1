import { isCovered } from '../../code/executed.js';
import type { Runs } from '../../evidence/coverage.js';
import type { Coverage } from '../../model/test-run.js';
import type { Unit } from '../../model/unit.js';
import { oncePer } from '../../system/once.js';
import type { CandidateIndex } from '../candidate-index.js';
import type { Clues } from './clues.js';
import { pathsFrom } from './reach.js';
import { from, type Signals } from './signal.js';

const MAX_PASSING_TESTS = 600;
/** A passing test vouches only for what it calls almost directly. */
const VOUCHING_STRENGTH = 0.25;

export interface Spectrum {
  index: CandidateIndex;
  /** Of the group's examples. */
  clues: readonly Clues[];
  runs: Runs;
  passingTests: readonly Unit[];
}

/** What sets the failing tests apart from the passing ones: measured by the re-run, or guessed from calls. */
export const spectrumSignals: Signals<Spectrum> = {
  ranInEveryFailure: {
    measure({ index, clues, runs }) {
      const missed = (method: Unit) => (one: Clues) => {
        const coverage = runs.failing.get(one.failure.id);
        return (
          coverage &&
          !isCovered(method, coverage.get(method.path)) &&
          !one.frames.some((frame) => frame.method === method)
        );
      };
      return index.each((method) => !clues.some(missed(method)));
    },
  },

  ochiai: {
    measure({ index, clues, runs }) {
      const failing = [...new Set(clues.flatMap(({ failure }) => runs.failing.get(failure.id) ?? []))];
      return index.each((method) =>
        runs.passing.length > 0 ? bestOchiai(method, failing, runs.passing) : 0,
      );
    },
    reason: from(1, 'holds a line that the failing tests ran and their passing neighbours did not'),
  },

  reachedByPassingTests: {
    measure: ({ index, passingTests }) => vouchers(index)(passingTests),
  },
};

function bestOchiai(
  { path, body }: Unit,
  failing: readonly Coverage[],
  passing: readonly Coverage[],
): number {
  let best = 0;
  for (let line = body.startLine; line <= body.endLine; line++) {
    const holders = (runs: readonly Coverage[]) => runs.filter((run) => run.get(path)?.has(line)).length;
    const failed = holders(failing);
    if (failed > 0) best = Math.max(best, failed / Math.sqrt(failing.length * (failed + holders(passing))));
  }
  return best;
}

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
