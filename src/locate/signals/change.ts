import type { Method } from '../../code/language.js';
import type { CandidateIndex } from '../candidate-index.js';
import { from, type Signals } from './signal.js';

export interface Changed {
  index: CandidateIndex;
  changed: Pick<ReadonlySet<Method>, 'has'>;
}

/** What the change under test says. */
export const changeSignals: Signals<Changed> = {
  changed: {
    measure: ({ index, changed }) => index.each((method) => changed.has(method)),
    reason: from(1, 'touched by this change'),
  },

  /** Being one of three changed methods among a thousand says more than being one of three hundred. */
  changedAmongFew: {
    measure({ index, changed }) {
      const count = index.methods.filter((method) => changed.has(method)).length;
      return index.each((method) => (changed.has(method) ? Math.log(index.methods.length / count) : 0));
    },
  },
};
