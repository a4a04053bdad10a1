import { basename, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import type { Options } from '../config/schema.js';
import { sha256 } from './digest.js';

export function cacheFolder(cacheDir: string | undefined): string {
  return cacheDir === undefined ? envPaths('farloc', { suffix: '' }).cache : resolve(cacheDir);
}

/** The folders worth carrying between CI runs. A version rises when what its folder holds changes meaning. */
export function cachedParts(cacheDir: string | undefined): {
  runtime: string;
  models: string;
  vectors: string;
} {
  const root = cacheFolder(cacheDir);
  return {
    runtime: join(root, 'runtime-v1'),
    models: join(root, 'models-v1'),
    vectors: join(root, 'vectors-v1'),
  };
}

/** Where the model from `location`, a hub id or an absolute path, lies once it is ready to run. */
export function modelFolder(
  location: string,
  options: Pick<Options, 'encoderPrecision' | 'cacheDir'>,
): string {
  const name = [basename(location), options.encoderPrecision, sha256(location).slice(0, 8)].join('-');
  return join(cachedParts(options.cacheDir).models, name);
}
