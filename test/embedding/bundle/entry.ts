// Bundled by the end-to-end test of the runtime. Prints the cosine of two texts.
import { loadEncoder } from '../../../src/embedding/load.js';
import { similarities } from '../../../src/embedding/nearest.js';

const [model, cacheDir, ...texts] = process.argv.slice(2);
const options = { encoder: model, encoderPrecision: 'float32', cacheDir };
const log = {
  info: console.error,
  warn: (message) => console.error('warning', message),
  progress: () => undefined,
};

const encoder = await loadEncoder(options, log);
const [query, ...vectors] = await encoder.embed(texts);
console.log((await similarities(query, vectors, options, log)).join());
await encoder.close();
