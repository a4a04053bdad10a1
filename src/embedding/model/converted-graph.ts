import type { Options } from '../../config/schema.js';
import { withCheckpoint } from '../checkpoint/checkpoint.js';
import type { Architecture } from '../onnx/architecture.js';
import { float32 } from '../onnx/arithmetic.js';
import { Graph, GRAPH_FILE } from '../onnx/graph.js';
import { int8 } from '../onnx/int8.js';
import { RobertaWriter } from '../onnx/roberta.js';
import type { Card } from './card.js';

/** Writes the ONNX graph of a checkpoint into `folder`. */
export async function convertCheckpoint(
  path: string,
  architecture: Architecture,
  precision: Options['encoderPrecision'],
  folder: string,
): Promise<Pick<Card, 'graph' | 'batchable'>> {
  await withCheckpoint(path, (checkpoint) => {
    new RobertaWriter(new Graph(folder), checkpoint, architecture, { float32, int8 }[precision]).write();
  });
  return { graph: GRAPH_FILE, batchable: true };
}
