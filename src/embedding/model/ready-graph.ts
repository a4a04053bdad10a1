import { copyFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Options } from '../../config/schema.js';
import type { Card } from './card.js';
import type { FindFile } from './source.js';

const FLOAT32 = ['onnx/model.onnx', 'model.onnx'];
const INT8 = ['onnx/model_quantized.onnx', 'onnx/model_int8.onnx', 'model_quantized.onnx'];

/** Copies a published ONNX file into `folder`: of the wanted precision if there is one, else of the other. */
export async function copyReadyGraph(
  find: FindFile,
  precision: Options['encoderPrecision'],
  folder: string,
): Promise<Pick<Card, 'graph' | 'batchable'> | undefined> {
  for (const name of precision === 'int8' ? [...INT8, ...FLOAT32] : [...FLOAT32, ...INT8]) {
    const graph = await find(name);
    if (graph === undefined) continue;
    for (const path of [graph, await find(`${name}_data`), await find(`${name}.data`)]) {
      if (path !== undefined) copyFileSync(path, join(folder, basename(path)));
    }
    // Published int8 graphs take one activation scale from the whole batch.
    return { graph: basename(name), batchable: FLOAT32.includes(name) };
  }
  return undefined;
}
