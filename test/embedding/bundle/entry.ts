// Bundled by the end-to-end test of the runtime. Prints the cosine of two texts.
import { loadEncoder } from '../../../src/embedding/load.js';
import { VectorIndex } from '../../../src/embedding/nearest.js';

const [model, cacheDir, ...texts] = process.argv.slice(2);
const options = { encoder: model, encoderPrecision: 'float32', cacheDir };
const log = {
  info: console.error,
  warn: (message) => console.error('warning', message),
  progress: () => undefined,
};

const encoder = await loadEncoder(options, log);
const [query, ...vectors] = await encoder.embed(texts);
const index = await VectorIndex.open(options, log);
vectors.forEach((vector, key) => index.add(key, vector));
console.log(index.nearest(query, 1)[0][1]);
await encoder.close();
