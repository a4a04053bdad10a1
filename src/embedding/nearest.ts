import type * as Usearch from 'usearch';
import type { Options } from '../config/schema.js';
import { messageOf } from '../system/errors.js';
import type { Log } from '../system/log.js';
import { loadUsearch } from './runtime/native.js';
import { cosine } from './vector-math.js';

/**
 * A run adds thousands of vectors and searches a few times. A sparse graph searched widely builds in a fifth of
 * the time of usearch's default, and misses less.
 */
const GRAPH = { connectivity: 8, expansion_add: 16, expansion_search: 2048, multi: false };
/** With more, the graph depends on timing. */
const THREADS = 1;

/** Finds the vectors that are nearest to a query by cosine. */
export class VectorIndex<Key> {
  private readonly vectors = new Map<Key, Float32Array>();
  /** By their number in the graph. */
  private readonly keys: Key[] = [];
  private graph: Usearch.Index | undefined;

  private constructor(private readonly usearch: typeof Usearch | undefined) {}

  static async open<Key>(options: Pick<Options, 'cacheDir'>, log: Log): Promise<VectorIndex<Key>> {
    try {
      return new VectorIndex(await loadUsearch(options.cacheDir, log));
    } catch (error) {
      log.info(`Searching vectors by plain dot products: ${messageOf(error)}`);
      return new VectorIndex(undefined);
    }
  }

  /** A key that is there already keeps its vector. */
  add(key: Key, vector: Float32Array): void {
    if (this.vectors.has(key)) return;
    this.graph ??= this.usearch && createGraph(this.usearch, vector.length);
    this.graph?.add(BigInt(this.keys.length), vector, THREADS);
    this.keys.push(key);
    this.vectors.set(key, vector);
  }

  /** Up to `count` keys, nearest first, each with its exact cosine. */
  nearest(query: Float32Array, count: number): [Key, number][] {
    const found = this.graph?.search(query, count, THREADS).keys;
    const keys = found
      ? [...found].flatMap((number) => this.keys.slice(Number(number), Number(number) + 1))
      : this.keys;
    return keys
      .map((key): [Key, number] => [key, cosine(query, this.vectors.get(key) ?? query)])
      .sort(([, a], [, b]) => b - a)
      .slice(0, count);
  }
}

function createGraph(usearch: typeof Usearch, dimensions: number): Usearch.Index {
  return new usearch.Index({
    dimensions,
    metric: usearch.MetricKind.Cos,
    quantization: usearch.ScalarKind.F32,
    ...GRAPH,
  });
}
