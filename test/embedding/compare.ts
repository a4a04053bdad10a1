import { chunked } from '../../src/embedding/inference/batching.js';
import { openModel } from '../../src/embedding/inference/model.js';
import { prepareModel } from '../../src/embedding/model/prepare.js';
import { sourceOf } from '../../src/embedding/model/source.js';
import { loadOnnxRuntime } from '../../src/embedding/runtime/native.js';
import { cosine } from '../../src/embedding/vector-math.js';
import { silentLog as log } from '../../src/system/log.js';

/** Runs reference cases one by one and as one padded batch, and gives the ids and the lowest cosines. */
export async function compareWith(cases, name, encoderPrecision, cacheDir) {
  const onnx = await loadOnnxRuntime(cacheDir, log);
  const { folder } = await prepareModel(sourceOf(name, log), { encoderPrecision, cacheDir, onnx, log });
  const model = await openModel(folder, onnx);
  const ids = cases.flatMap(({ text }) => chunked(model.tokenize(text), model.card));
  const padded = await model.run(ids);
  const alone = [];
  for (const input of ids) alone.push(...(await model.run([input])));
  await model.release();
  const lowest = (these, those) => Math.min(...these.map((vector, index) => cosine(vector, those[index])));
  const expected = cases.map(({ vector }) => vector);
  return {
    ids,
    alone: lowest(alone, expected),
    padded: lowest(padded, expected),
    paddedToAlone: lowest(padded, alone),
  };
}
