import { float32, type Activations, type Arithmetic } from './arithmetic.js';
import type { Graph } from './graph.js';
import { columnsOf, quantizeRows, transposed, withoutColumns, type Matrix } from './matrix.js';
import { ELEMENT } from './messages.js';

const BYTE_LIMIT = 127;
/** Without VNNI, x86 adds pairs of byte products in 16 bits and saturates silently. 2 * 255 * 64 just fits. */
const WEIGHT_LIMIT = 64;

export const int8: Arithmetic = {
  lookUp(graph, ids, table) {
    const { values, scales, rows, columns } = quantizeRows(table, BYTE_LIMIT);
    const found = graph.op('Gather', [graph.constant(values, [rows, columns]), ids]);
    const scale = graph.op('Gather', [graph.constant(scales, [rows, 1]), ids]);
    return graph.op('Mul', [graph.op('Cast', [found], { to: ELEMENT.float32 }), scale]);
  },

  multiplier: (graph, input) =>
    input.outliers.length > 0 ? splitMultiplier(graph, input) : byteMultiplier(graph, input.name),
};

/** Keeps the outliers in float32: they would set the scale, and leave the other channels a few levels each. */
function splitMultiplier(graph: Graph, { name, outliers, width }: Activations): (weights: Matrix) => string {
  const keep = withoutColumns({ values: new Float32Array(width).fill(1), rows: 1, columns: width }, outliers);
  const inBytes = byteMultiplier(graph, graph.op('Mul', [name, graph.constant(keep.values)]));
  const picked = graph.op('Gather', [name, graph.constant(BigInt64Array.from(outliers, BigInt))], {
    axis: 2,
  });
  const inFloats = float32.multiplier(graph, { name: picked, width: outliers.length, outliers: [] });
  return (weights) =>
    graph.op('Add', [inBytes(withoutColumns(weights, outliers)), inFloats(columnsOf(weights, outliers))]);
}

/**
 * Gives each token its own scale. DynamicQuantizeMatMul takes one from the whole batch, which is coarser and
 * makes a vector depend on its neighbours.
 */
function byteMultiplier(graph: Graph, input: string): (weights: Matrix) => string {
  const scalar = (value: number) => graph.constant(Float32Array.of(value), []);
  const extreme = (op: string) => graph.op(op, [input], { axes: [2] });
  const largest = graph.op('Max', [
    extreme('ReduceMax'),
    graph.op('Neg', [extreme('ReduceMin')]),
    scalar(1e-12),
  ]);
  const [step, zeroPoint] = [scalar(1 / BYTE_LIMIT), graph.constant(Uint8Array.of(128), [])];
  const bytes = graph.op('QuantizeLinear', [graph.op('Div', [input, largest]), step, zeroPoint]);
  return (weights) => {
    const quantized = quantizeRows(weights, WEIGHT_LIMIT);
    const matrix = graph.constant(transposed(quantized), [weights.columns, weights.rows]);
    const product = graph.fusedOp('MatMulIntegerToFloat', [
      bytes,
      matrix,
      step,
      graph.constant(quantized.scales),
      zeroPoint,
    ]);
    return graph.op('Mul', [product, largest]);
  };
}
