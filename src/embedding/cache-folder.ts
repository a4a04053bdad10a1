import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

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
