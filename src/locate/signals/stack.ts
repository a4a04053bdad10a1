import type { Clues } from './clues.js';
import { from, type Signals } from './signal.js';

const MIN_QUOTE_LENGTH = 8;
const PLACEHOLDER = /%\w|\$?\{[^{}]*\}/;

/** What the exception says. */
export const stackSignals: Signals<Clues> = {
  stackDepth: {
    measure: ({ index, frames }) =>
      index.sparse(frames.map(({ method }, depth) => [method, 1 / (1 + depth)])),
    reason: (value) =>
      value === 1 ? 'the exception starts here' : value > 0 ? 'in the stack trace' : undefined,
  },

  inStack: { measure: ({ index, frames }) => index.sparse(frames.map(({ method }) => [method, 1])) },

  wroteMessage: {
    measure: ({ index, message }) =>
      index.each(({ literals }) =>
        literals
          .flatMap((literal) => literal.split(PLACEHOLDER))
          .some((part) => part.length >= MIN_QUOTE_LENGTH && message.includes(part)),
      ),
    reason: from(1, 'holds text from the failure message'),
  },

  createsException: {
    measure({ index, failure }) {
      const type = failure.type?.split(/[.$]/).at(-1);
      return index.each(({ calls }) => calls.some(({ name }) => name === type));
    },
  },
};
