import type { Clues } from './clues.js';
import type { Signals } from './signal.js';

/** What the exception says. */
export const stackSignals: Signals<Clues> = {
  stackDepth: {
    measure: ({ index, frames }) =>
      index.sparse(frames.map(({ method }, depth) => [method, 1 / (1 + depth)])),
    reason: (value) =>
      value === 1 ? 'the exception starts here' : value > 0 ? 'in the stack trace' : undefined,
  },

  inStack: { measure: ({ index, frames }) => index.sparse(frames.map(({ method }) => [method, 1])) },

  /** Fitted below zero: the method that raises an exception is often a guard, and the fault is its caller's. */
  createsException: {
    measure({ index, failure }) {
      const type = failure.type?.split(/[.$]/).at(-1);
      return index.each(({ calls }) => calls.some(({ name }) => name === type));
    },
  },
};
