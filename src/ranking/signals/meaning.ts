import type { UnitId } from '../../model/unit.js';
import type { CandidateIndex } from '../candidate-index.js';
import { from, type Signals } from './signal.js';

export interface Embedded {
  index: CandidateIndex;
  /** For the methods that were embedded. */
  cosines: ReadonlyMap<UnitId, number>;
}

/** What the encoder says. */
export const meaningSignals: Signals<Embedded> = {
  /** In standard deviations within the run, so that one weight suits encoders whose cosines differ in range. */
  similarity: {
    measure({ index, cosines }) {
      const all = [...cosines.values()];
      const mean = all.reduce((sum, cosine) => sum + cosine, 0) / all.length;
      const spread = Math.sqrt(all.reduce((sum, cosine) => sum + (cosine - mean) ** 2, 0) / all.length) || 1;
      const lowest = all.reduce((least, cosine) => Math.min(least, cosine), mean);
      // A method that was not embedded is taken to be rather unlike the query, as the weaker half of the others is.
      return index.each((method) => ((cosines.get(method.id) ?? (mean + lowest) / 2) - mean) / spread);
    },
    reason: from(1.5, 'close in meaning to the failure'),
  },
};
