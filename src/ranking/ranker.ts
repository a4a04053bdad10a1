import type { Unit } from '../model/unit.js';
import { bestFirst, isProduction, type CandidateIndex, type Values } from './candidate-index.js';
import { TERMS_OF_CHANGED, type Ranker, type Weights } from './ranker-model.js';
import { isReadByTest, type Scene } from './signals/scene.js';
import type { Readings } from './signals/signal.js';

const MAX_REASONS = 3;
/** The prior knows only production methods, and would rule out a fixture, a file, or a value that the test reads. */
const SHARE_BEYOND_PRIOR = 0.05;

export interface Ranked {
  unit: Unit;
  /** That it is the cause. What a group's candidates leave of 1 is the share of "none of these". */
  probability: number;
  reason: string | undefined;
  /** The most suspicious line. */
  line?: number | undefined;
}

/** By signal name. */
export type Columns = Readonly<Record<string, Values>>;

export function columnsOf(readings: Readings): Columns {
  return Object.fromEntries(Object.entries(readings).map(([name, { values }]) => [name, values]));
}

/** For each candidate that is no method, the positions of the methods that read it, and how surely. */
export type Heirs = readonly {
  position: number;
  leastShare: number;
  readers: readonly (readonly [position: number, certainty: number])[];
}[];

export function heirsIn(scene: Scene): Heirs {
  const { index, readers } = scene;
  return index.units.flatMap((heir, position) => {
    const own = readers.get(heir.id);
    if (!own) return [];
    return {
      position,
      leastShare: !isProduction(heir) || isReadByTest(heir, scene) ? SHARE_BEYOND_PRIOR : 0,
      readers: own.map(({ unit, certainty }) => [index.positionOf(unit), certainty] as const),
    };
  });
}

/** What the failures alone make of each candidate, as a logarithm. A value is as suspect as the code that reads it. */
export function priorOf(columns: Columns, weights: Weights, heirs: Heirs): Values {
  const shares = weighted(columns, weights, new Float64Array(Object.values(columns)[0]?.length ?? 0));
  for (const { position, leastShare, readers } of heirs) {
    shares[position] = readers.reduce(
      (best, [reader, certainty]) => Math.max(best, certainty * (shares[reader] ?? 0)),
      Math.max(shares[position] ?? 0, leastShare),
    );
  }
  // As if there were one more candidate, so that being the only one is no evidence.
  return logOf(shares.map((share) => (share * shares.length) / (shares.length + 1)));
}

/** Leaves all but the changed units out of a softmax. */
export function onlyChanged({ changed }: Columns): Values {
  return changed?.map((isChanged) => (isChanged ? 0 : -Infinity)) ?? new Float64Array();
}

/**
 * The columns of the final score. Each has one more row, the last, for "none of these". Changed units first share
 * the change among themselves, so that a constant ranks below a method beside it, but not below untouched code.
 */
export function scoreColumns(
  columns: Columns,
  prior: Values,
  terms: readonly string[],
  change: Weights | undefined,
): Values[] {
  const all: Record<string, Values> = { ...columns, prior };
  if (change) all.inChange = logOf(weighted(all, change, onlyChanged(columns)));
  const isOfChanged = new Set(Object.values(TERMS_OF_CHANGED).flat());
  return terms.map((term) => {
    const applies = (position: number) =>
      !change || Boolean(columns.changed?.[position]) === isOfChanged.has(term);
    const column = new Float64Array(prior.length + 1);
    if (term === 'none') column[prior.length] = 1;
    else column.set(all[term]?.map((value, position) => (applies(position) ? value : 0)) ?? []);
    return column;
  });
}

export function probabilities(readings: Readings, { prior, change, score }: Ranker, heirs: Heirs): Values {
  const columns = columnsOf(readings);
  const logPrior = priorOf(columns, prior, heirs);
  const terms = scoreColumns(columns, logPrior, Object.keys(score), change);
  return softmaxOfSum(terms, Object.values(score), new Float64Array(logPrior.length + 1)).slice(0, -1);
}

function logOf(shares: Values): Values {
  return shares.map((share) => Math.log(Math.max(share, Number.MIN_VALUE)));
}

function weighted(columns: Columns, weights: Weights, offsets: Values): Values {
  return softmaxOfSum(
    Object.keys(weights).map((name) => columns[name] ?? new Float64Array()),
    Object.values(weights),
    offsets,
  );
}

/** The softmax of `offsets` plus the weighted columns. Ranking and fitting must agree on it. */
export function softmaxOfSum(
  columns: readonly Values[],
  weights: readonly number[],
  offsets: Values,
): Values {
  const scores = offsets.slice();
  columns.forEach((values, column) => {
    const weight = weights[column] ?? 0;
    for (let position = 0; position < scores.length; position++) {
      scores[position] = (scores[position] ?? 0) + weight * (values[position] ?? 0);
    }
  });
  const best = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return odds.map((value) => value / total);
}

export function rank(
  index: CandidateIndex,
  shares: Values,
  readings: Readings,
  ranker: Ranker,
  limit: number,
): Ranked[] {
  const telling = Object.entries(readings).filter(
    ([name]) =>
      (name === 'changed' && ranker.change) ||
      [ranker.prior, ranker.change, ranker.score].some((weights) => (weights?.[name] ?? 0) > 0),
  );
  return bestFirst(shares)
    .slice(0, limit)
    .flatMap((position) => {
      const unit = index.units[position];
      if (!unit) return [];
      const reasons = new Set(telling.flatMap(([, reading]) => reading.reason(unit, position) ?? []));
      return {
        unit,
        probability: shares[position] ?? 0,
        reason: [...reasons].slice(0, MAX_REASONS).join('; ') || undefined,
      };
    });
}
