import type { Graph } from './graph.js';
import { transposed, type Matrix } from './matrix.js';

/** A value in the graph with a vector for each token. */
export interface Activations {
  name: string;
  width: number;
  /** The channels likely to hold far larger values than the rest. */
  outliers: readonly number[];
}

/** The two places where a graph holds large weights, and so all that differs between precisions. */
export interface Arithmetic {
  /** The rows of `table` at `ids`. */
  lookUp(graph: Graph, ids: string, table: Matrix): string;
  /** Returns a function that multiplies `input` by a layer's weights, which have a row for each output. */
  multiplier(graph: Graph, input: Activations): (weights: Matrix) => string;
}

export const float32: Arithmetic = {
  lookUp: (graph, ids, table) =>
    graph.op('Gather', [graph.constant(table.values, [table.rows, table.columns]), ids]),
  multiplier: (graph, input) => (weights) =>
    graph.op('MatMul', [input.name, graph.constant(transposed(weights), [weights.columns, weights.rows])]),
};
