import { posix } from 'node:path';
import { CallGraph } from '../code/call-graph.js';
import type { SourceFile } from '../code/source-file.js';
import type { Candidates } from '../evidence/candidates.js';
import type { UnitId, Unit } from '../model/unit.js';
import { Bm25 } from './bm25.js';
import { termsOf } from './words.js';

/** One number for each candidate, in the index's order. */
export type Values = Float64Array;

/** The candidates, with what every signal looks up in them. It is built once and serves all failures. */
export class CandidateIndex {
  readonly units: readonly Unit[];
  readonly files: ReadonlyMap<string, SourceFile>;
  readonly graph: CallGraph;
  /** Each method's name, classes, comment and code. */
  readonly texts: Bm25;
  readonly names: Bm25;
  private readonly positions: ReadonlyMap<UnitId, number>;

  constructor({ units, files }: Candidates, testFiles: readonly SourceFile[]) {
    this.units = units;
    this.files = files;
    this.graph = new CallGraph(
      units.filter(({ kind }) => kind === 'method'),
      files,
      testFiles,
    );
    this.texts = Bm25.of(units, ({ kind, name, owners, doc, code }) =>
      isProduction({ kind }) ? termsOf([name, name, ...owners, doc, code].join(' ')) : [],
    );
    this.names = Bm25.of(units, (unit) => (isProduction(unit) ? termsOf(unit.name) : []));
    this.positions = new Map(units.map((method, position) => [method.id, position]));
  }

  has(method: Unit): boolean {
    return this.positions.has(method.id);
  }

  /** -1 for a unit that is no candidate. */
  positionOf({ id }: Unit): number {
    return this.positions.get(id) ?? -1;
  }

  each(measure: (method: Unit, position: number) => number | boolean): Values {
    const values = new Float64Array(this.units.length);
    this.units.forEach((method, position) => (values[position] = Number(measure(method, position))));
    return values;
  }

  /** Zero but for the given units; a method given twice keeps its larger value. */
  sparse(entries: Iterable<readonly [Unit, number]>): Values {
    const values = new Float64Array(this.units.length);
    for (const [method, value] of entries) {
      const position = this.positions.get(method.id);
      if (position !== undefined) values[position] = Math.max(value, values[position] ?? 0);
    }
    return values;
  }
}

/** Only such code is matched by its words: a test or a changelog would match the failure best of all. */
export function isProduction({ kind }: Pick<Unit, 'kind'>): boolean {
  return kind === 'method' || kind === 'field' || kind === 'module';
}

/** Scaled so that the largest is 1, which makes scores comparable between projects. */
export function relativeToBest(values: Values): Values {
  const best = values.reduce((most, value) => Math.max(most, value), 0);
  return best > 0 ? values.map((value) => value / best) : values;
}

/** Positions, from the largest value down. Ties keep the index's order, so runs repeat exactly. */
export function bestFirst(values: Values): number[] {
  return [...values.keys()].sort((a, b) => (values[b] ?? 0) - (values[a] ?? 0));
}

/** Sets the best few apart even when their scores are close. */
export function minusLogRank(scores: Values, order = bestFirst(scores)): Values {
  const ranks = new Float64Array(scores.length);
  let rank = 1;
  order.forEach((position, place) => {
    // Equal scores share a rank, so that a file's place in the alphabet decides nothing.
    if (scores[position] !== scores[order[place - 1] ?? position]) rank = place + 1;
    ranks[position] = -Math.log(scores[position] === 0 ? order.length : rank);
  });
  return ranks;
}

/** A file's name without its extension, or its folder's where the name says nothing. */
export function moduleName(path: string): string {
  const { dir, name } = posix.parse(path);
  return ['__init__', 'index'].includes(name) ? posix.basename(dir) : name;
}
