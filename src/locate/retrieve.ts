import type { Options } from '../config/schema.js';
import type { Evidence } from './evidence.js';
import type { Group } from './grouping.js';
import { modelFor, type Calibration, type RankerModel } from './ranker-model.js';
import { probabilities, rank, type Ranked } from './ranker.js';
import type { Values } from './candidate-index.js';
import type { TracedFailure } from './traced-failure.js';
import { readFailures } from './signals/index.js';
import type { Embedder } from './similarity.js';

export interface Retrieval {
  ranking: Ranked[];
  calibration: Calibration;
  usedEncoder: boolean;
}

export async function retrieve(
  { group }: { group: Group; description: string | undefined },
  evidence: Evidence,
  options: Options,
  { ranker }: { ranker: RankerModel; embedder: Embedder | undefined },
): Promise<Retrieval> {
  const { weights, calibration } = modelFor(ranker, { description: false, encoder: false, diff: false });
  const limit = Math.max(options.candidates, options.top);
  const ranking = rank(evidence.index, readFailures(group.examples, evidence.index), weights, limit);
  return Promise.resolve({ ranking, calibration, usedEncoder: false });
}

export function suspicionFromTests(
  examples: readonly TracedFailure[],
  { index }: Evidence,
  ranker: RankerModel,
): Values {
  const { weights } = modelFor(ranker, { description: false, encoder: false, diff: false });
  return probabilities(readFailures(examples, index), weights, index.methods.length);
}
