import type { Options } from '../config/schema.js';
import type { Evidence } from '../evidence/evidence.js';
import type { Group } from '../evidence/symptoms.js';
import type { TracedFailure } from '../evidence/traced-failure.js';
import type { UnitId } from '../model/unit.js';
import { bestFirst, CandidateIndex, type Values } from './candidate-index.js';
import { probabilities, rank, type Ranked } from './ranker.js';
import {
  coverageKindOf,
  modelFor,
  type Calibration,
  type Mode,
  type ModeModel,
  type RankerModel,
} from './ranker-model.js';
import { readChange, readDescription, readMeaning, readTests } from './signals/index.js';
import type { Readings } from './signals/signal.js';
import { queryFor, shortlist, similarityTo, type Embedder } from './similarity.js';

const UNCALIBRATED = { slope: 1, intercept: 0 };
/** The paper's variants rank by one signal. Its weight sets only how sharp their confidence is. */
const SINGLE_SIGNAL = {
  dense: { weights: { similarity: 1.5 }, calibration: UNCALIBRATED },
  describedWords: { weights: { describedWords: 6 }, calibration: UNCALIBRATED },
  testWords: { weights: { testWords: 6 }, calibration: UNCALIBRATED },
} satisfies Record<string, ModeModel>;

/** What the signals read. */
export interface IndexedEvidence extends Pick<Evidence, 'runs' | 'passingTests' | 'changed'> {
  index: CandidateIndex;
}

export function indexed({ candidates, testFiles, runs, passingTests, changed }: Evidence): IndexedEvidence {
  return { index: new CandidateIndex(candidates, testFiles), runs, passingTests, changed };
}

export interface Retrieval {
  ranking: Ranked[];
  calibration: Calibration;
  usedEncoder: boolean;
}

/** Ranks the candidates for one group: cheap signals make a shortlist, the encoder scores it, and the two are fused. */
export async function retrieve(
  { group, description }: { group: Group; description: string | undefined },
  evidence: IndexedEvidence,
  options: Options,
  { ranker, embedder }: { ranker: RankerModel; embedder: Embedder | undefined },
): Promise<Retrieval> {
  const { index } = evidence;
  const cheap = readCheapSignals(group.examples, description, evidence);
  const mode = { ...modeOf(evidence), description: description !== undefined };

  let cosines = new Map<UnitId, number>();
  if (embedder) {
    const promising = inOrderOfPromise(cheap, modelFor(ranker, mode), index);
    const toEmbed = options.retrieval === 'dense' ? promising : shortlist(promising, embedder.encoder);
    cosines = await similarityTo(description ?? queryFor(group), toEmbed, index.methods, embedder);
  }
  const usedEncoder = cosines.size > 0;

  const readings = usedEncoder ? { ...cheap, ...readMeaning({ index, cosines }) } : cheap;
  const { weights, calibration } =
    options.retrieval === 'bm25'
      ? SINGLE_SIGNAL[mode.description ? 'describedWords' : 'testWords']
      : options.retrieval === 'dense' && usedEncoder
        ? SINGLE_SIGNAL.dense
        : modelFor(ranker, { ...mode, encoder: usedEncoder });
  const ranking = rank(index, readings, weights, Math.max(options.candidates, options.top));
  return { ranking, calibration, usedEncoder };
}

/** Each candidate's share of the suspicion, from the failures alone. */
export function suspicionFromTests(
  examples: readonly TracedFailure[],
  evidence: IndexedEvidence,
  ranker: RankerModel,
): Values {
  const { weights } = modelFor(ranker, modeOf(evidence));
  return probabilities(
    readCheapSignals(examples, undefined, evidence),
    weights,
    evidence.index.methods.length,
  );
}

export function inOrderOfPromise(
  readings: Readings,
  { weights }: Pick<ModeModel, 'weights'>,
  index: CandidateIndex,
) {
  const shares = probabilities(readings, weights, index.methods.length);
  return bestFirst(shares).flatMap((position) => index.methods[position] ?? []);
}

function readCheapSignals(
  examples: readonly TracedFailure[],
  description: string | undefined,
  evidence: IndexedEvidence,
): Readings {
  const { index, changed } = evidence;
  const { failing, spectrum } = readTests(examples, evidence);
  return {
    ...(changed && readChange({ index, changed })),
    ...spectrum,
    ...failing,
    ...(description !== undefined && readDescription({ index, description })),
  };
}

function modeOf({ index, changed, runs }: IndexedEvidence): Mode {
  const diff = index.methods.some(({ id }) => changed?.has(id));
  return { description: false, encoder: false, diff, coverage: coverageKindOf(runs) };
}
