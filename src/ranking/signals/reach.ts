import type { Target } from '../../code/call-graph.js';
import type { Unit } from '../../model/unit.js';
import { bestFirst, type CandidateIndex, type Values } from '../candidate-index.js';

const MAX_DEPTH = 12;
/** What is left after one more call. */
const FADE = 0.8;
const MAX_CALLERS_PASSING_ON = 200;
const FAINTEST_PATH = 1e-3;
const FAINTEST_FLOW = 1e-5;
const FAINT_FLOW = 0.003;
const SURE = 0.7;

export interface Path {
  /** 1 for a certain call from the start, and less for each further or doubtful one. */
  strength: number;
  /** The last production method on the way; undefined when this is the first. */
  through: Unit | undefined;
  /** Whether each call on the way could hardly mean another method. */
  isSure: boolean;
}

/** The strongest chain of calls from the starts to each method within reach. */
export function pathsFrom(
  starts: readonly Target[],
  index: CandidateIndex,
  faintest = FAINTEST_PATH,
): Map<Unit, Path> {
  const paths = new Map<Unit, Path>();
  let frontier = starts.map(({ method, share }): [Unit, Path] => [
    method,
    { strength: share, through: undefined, isSure: share >= SURE },
  ]);
  for (let depth = 0; depth < MAX_DEPTH && frontier.length > 0; depth++) {
    const improved = new Map<Unit, Path>();
    for (const [method, path] of frontier) {
      if (path.strength <= (paths.get(method)?.strength ?? faintest)) continue;
      paths.set(method, path);
      improved.set(method, path);
    }
    frontier = [...improved].flatMap(([caller, path]) => {
      const through = index.has(caller) && caller.kind !== 'test' ? caller : path.through;
      return index.graph.calleesOf(caller).map(({ method, share }): [Unit, Path] => [
        method,
        {
          strength: path.strength * FADE * Math.sqrt(share),
          through,
          isSure: path.isSure && share >= SURE,
        },
      ]);
    });
  }
  return paths;
}

/**
 * How much of a random walk down the calls passes through each method, from 0 to about 1 on a logarithmic scale.
 * Unlike a path's strength it thins out in a wide dispatcher, and it prefers callees that hold logic.
 */
export function flowFrom(starts: readonly Target[], index: CandidateIndex): Values {
  const totals = new Map<Unit, number>();
  let frontier = pour(1, starts, new Map());
  for (let depth = 0; depth < MAX_DEPTH && frontier.size > 0; depth++) {
    const next = new Map<Unit, number>();
    for (const [caller, amount] of frontier) {
      totals.set(caller, (totals.get(caller) ?? 0) + amount);
      if (amount < FAINTEST_FLOW) continue;
      const callees = index.graph
        .calleesOf(caller)
        .map(({ method, share }) => ({ method, share: share * Math.sqrt(1 + method.branchCount) }));
      pour(amount * FADE, callees, next);
    }
    frontier = next;
  }
  return onLogScale(index.sparse(totals), FAINT_FLOW);
}

/** Keeps 0 and 1, and spreads out what lies between `faint` and 1. */
export function onLogScale(values: Values, faint: number): Values {
  return values.map((value) => Math.log1p(value / faint) / Math.log1p(1 / faint));
}

function pour(amount: number, targets: readonly Target[], into: Map<Unit, number>): Map<Unit, number> {
  const total = targets.reduce((sum, { share }) => sum + share, 0);
  for (const { method, share } of targets)
    into.set(method, (into.get(method) ?? 0) + (amount * share) / total);
  return into;
}

/** Hands the best-scoring methods' scores to what they call: the bug is often one call below the best match. */
export function passedToCallees(scores: Values, index: CandidateIndex): Values {
  return index.sparse(
    bestFirst(scores)
      .slice(0, MAX_CALLERS_PASSING_ON)
      .flatMap((position) => {
        const caller = index.units[position];
        const callees = caller ? index.graph.calleesOf(caller) : [];
        return callees.map(
          ({ method, share }) => [method, (scores[position] ?? 0) * Math.sqrt(share)] as const,
        );
      }),
  );
}
