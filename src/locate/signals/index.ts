import type { CandidateIndex } from '../candidate-index.js';
import { relativeToBest } from '../candidate-index.js';
import { queryOf } from '../bm25.js';
import { cluesOf, type Clues } from '../clues.js';
import type { TracedFailure } from '../traced-failure.js';
import { termsOf } from '../words.js';
import { from, read, type Readings, type Signal } from './signal.js';

const failureSignals: Record<string, Signal<Clues>> = {
  testWords: {
    measure: ({ index, testCode, message }) =>
      relativeToBest(index.bodies.score(queryOf(termsOf(testCode + message)))),
    reason: from(0.5, 'shares words with the test'),
  },
  stackDepth: {
    measure: ({ index, frames }) =>
      index.sparse(frames.map(({ method }, depth) => [method, 1 / (1 + depth)])),
    reason: from(0.01, 'is in the stack trace'),
  },
};

export function readFailures(failures: readonly TracedFailure[], index: CandidateIndex): Readings {
  return read(
    failureSignals,
    failures.map((failure) => cluesOf(failure, index)),
  );
}
