import type { Options } from '../config/schema.js';
import type { Evidence } from '../evidence/evidence.js';
import type { Group } from '../evidence/symptoms.js';
import type { Unit, UnitId } from '../model/unit.js';
import { bestFirst, CandidateIndex, isProduction, type Values } from './candidate-index.js';
import { likeliestLine } from './likeliest-line.js';
import { heirsIn, probabilities, rank, type Ranked } from './ranker.js';
import { rankerFor, type Ranker, type RankerModel, type Setting } from './ranker-model.js';
import { readDescription, readMeaning, readScene } from './signals/index.js';
import { isMeasured, seenOfUnit } from './signals/line-counts.js';
import { sceneOf, type IndexedEvidence, type Scene } from './signals/scene.js';
import { queryFor, shortlist, similarityTo, type Embedder } from './similarity.js';

const PRIOR_ALONE = { prior: 1, none: -2 };
/** The paper's variants rank by one signal. Its weight sets only how sharp their confidence is. */
const SINGLE_SIGNAL = {
  dense: { prior: { similarity: 1.5 }, score: PRIOR_ALONE },
  describedWords: { prior: { describedWords: 6 }, score: PRIOR_ALONE },
  testWords: { prior: { testWords: 6 }, score: PRIOR_ALONE },
} satisfies Record<string, Ranker>;

export function indexed({
  candidates,
  testFiles,
  runs,
  passingTests,
  changed,
  readers,
  replacements,
}: Evidence): IndexedEvidence {
  return {
    index: new CandidateIndex(candidates, testFiles),
    runs,
    passingTests,
    changed,
    readers,
    replacements,
  };
}

export interface Retrieval {
  ranking: Ranked[];
  usedEncoder: boolean;
}

/** Ranks the candidates for one group: cheap signals make a shortlist, the encoder scores it, and the two are fused. */
export async function retrieve(
  { group, description }: { group: Group; description: string | undefined },
  evidence: IndexedEvidence,
  options: Options,
  { ranker: model, embedder }: { ranker: RankerModel; embedder: Embedder | undefined },
): Promise<Retrieval> {
  const { index } = evidence;
  const scene = sceneOf(group, evidence);
  const heirs = heirsIn(scene);
  const cheap = {
    ...readScene(scene),
    ...(description !== undefined && readDescription({ index, description })),
  };
  const fitted = (encoder: boolean) =>
    rankerFor(model, { description: description !== undefined, encoder }, settingOf(scene));

  let cosines = new Map<UnitId, number>();
  if (embedder) {
    const promising = inOrderOfPromise(probabilities(cheap, fitted(false), heirs), index);
    const toEmbed = options.retrieval === 'dense' ? promising : shortlist(promising, embedder.encoder);
    cosines = await similarityTo(description ?? queryFor(group), toEmbed, index.units, embedder);
  }
  const usedEncoder = cosines.size > 0;

  const readings = usedEncoder ? { ...cheap, ...readMeaning({ index, cosines }) } : cheap;
  const ranker =
    options.retrieval === 'bm25'
      ? SINGLE_SIGNAL[description === undefined ? 'testWords' : 'describedWords']
      : options.retrieval === 'dense' && usedEncoder
        ? SINGLE_SIGNAL.dense
        : fitted(usedEncoder);
  const shares = probabilities(readings, ranker, heirs);
  const ranking = rank(index, shares, readings, ranker, Math.max(options.candidates, options.top)).filter(
    ({ unit }) => !isRuledOut(unit, scene),
  );
  return {
    ranking: ranking.map((ranked) => ({ ...ranked, line: likeliestLine(ranked.unit, scene) })),
    usedEncoder,
  };
}

/** The candidates serve all groups, so some did not run in this one's tests. */
function isRuledOut(unit: Unit, scene: Scene): boolean {
  const { group, runs, changed } = scene;
  const isAllMeasured = group.failures.every(({ id }) => runs.failing.has(id));
  return (
    isAllMeasured && unit.kind === 'method' && !changed.has(unit.id) && seenOfUnit(scene, unit).failing === 0
  );
}

/** Each candidate's share of the suspicion, with no model's help. */
export function suspicionOf(group: Group, evidence: IndexedEvidence, model: RankerModel): Values {
  const scene = sceneOf(group, evidence);
  const ranker = rankerFor(model, { description: false, encoder: false }, settingOf(scene));
  const shares = probabilities(readScene(scene), ranker, heirsIn(scene));
  const total = shares.reduce((sum, share) => sum + share, 0);
  return shares.map((share) => share / total);
}

/** The code that is worth embedding, best first. */
export function inOrderOfPromise(shares: Values, index: CandidateIndex): Unit[] {
  return bestFirst(shares)
    .flatMap((position) => index.units[position] ?? [])
    .filter(isProduction);
}

export function settingOf(scene: Scene): Setting {
  const { index, changed, runs } = scene;
  const diff = index.units.some(({ id }) => changed.has(id));
  if (isMeasured(scene)) return { coverage: 'rerun', diff };
  // With a diff, only the weights for broad coverage know units that are not methods.
  const hasOtherUnits = index.units.some(({ kind }) => kind !== 'method');
  return {
    coverage:
      runs.scope === 'failing-tests' && runs.failing.size === 0 && !hasOtherUnits ? 'failing-tests' : 'broad',
    diff,
  };
}
