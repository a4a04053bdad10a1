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
};
