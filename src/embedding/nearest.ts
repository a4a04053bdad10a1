import type * as Usearch from 'usearch';
import type { Options } from '../config/schema.js';
import { messageOf } from '../system/errors.js';
import type { Log } from '../system/log.js';
import { loadUsearch } from './runtime/native.js';
import { cosine } from './vector-math.js';

/** The cosine between `query` and each vector, in the order of `vectors`. */
export async function similarities(
  query: Float32Array,
  vectors: readonly Float32Array[],
  options: Pick<Options, 'cacheDir'>,
  log: Log,
): Promise<number[]> {
  if (vectors.length === 0) return [];
  const found = await loadUsearch(options.cacheDir, log).then(
    (usearch) => searchIndex(usearch, query, vectors),
    (error: unknown) => {
      log.info(`Comparing vectors by plain dot products, which ranks the same: ${messageOf(error)}`);
      return new Map<number, number>();
    },
  );
  // The index is a graph, and a search may not reach every one of many equal vectors.
  return vectors.map((vector, key) => found.get(key) ?? cosine(query, vector));
}

function searchIndex(
  usearch: typeof Usearch,
  query: Float32Array,
  vectors: readonly Float32Array[],
): Map<number, number> {
  const threads = 1; // With more, the graph depends on timing.
  const index = new usearch.Index(query.length, usearch.MetricKind.Cos, usearch.ScalarKind.F32);
  index.add(BigUint64Array.from(vectors.keys(), BigInt), [...vectors], threads);
  const { keys, distances } = index.search(query, vectors.length, threads);
  return new Map(Array.from(distances, (distance, rank) => [Number(keys[rank]), 1 - distance]));
}
