import { VectorCache } from './cache/vectors.js';
import type { Encoder } from './encoder.js';
import { CachingEncoder } from './inference/caching-encoder.js';
import { openModel } from './inference/model.js';
import { prepareModel, type Context } from './model/prepare.js';
import { sourceOf } from './model/source.js';

/** `name` is a hub id or a folder. Throws where the model cannot be had. */
export async function openEncoder(name: string, context: Context): Promise<Encoder> {
  const { cacheDir, onnx, log } = context;
  const { folder, fingerprint } = await prepareModel(sourceOf(name, log), context);
  const model = await openModel(folder, onnx);
  return new CachingEncoder(name, model, new VectorCache(fingerprint, cacheDir, log), log);
}
