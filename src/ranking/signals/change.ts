import type { UnitId } from '../../model/unit.js';
import type { CandidateIndex } from '../candidate-index.js';
import type { Signals } from './signal.js';

export interface Changed {
  index: CandidateIndex;
  changed: Pick<ReadonlySet<UnitId>, 'has'>;
}

/** What the change under test says. */
export const changeSignals: Signals<Changed> = {
  /** Being one of three changed methods among a thousand says more than being one of three hundred. */
  changed: {
    measure({ index, changed }) {
      const count = index.methods.filter((method) => changed.has(method.id)).length;
      return index.each((method) => (changed.has(method.id) ? Math.log1p(index.methods.length / count) : 0));
    },
    reason: (value) => (value > 0 ? 'touched by this change' : undefined),
  },
};
