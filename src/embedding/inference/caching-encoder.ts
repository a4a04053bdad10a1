import { messageOf } from '../../system/errors.js';
import type { Log } from '../../system/log.js';
import { singleLine, truncate } from '../../system/text.js';
import type { VectorCache } from '../cache/vectors.js';
import type { Encoder } from '../encoder.js';
import { maxOf, normalized } from '../vector-math.js';
import { batchesOf, chunked, type Chunk } from './batching.js';
import type { Model } from './model.js';

interface TextChunk extends Chunk {
  text: string;
  /** Shared by the chunks of one text. */
  parts: { expected: number; vectors: Float32Array[] };
}

/** Every run of whitespace becomes one space, as in UniXcoder's code search, so re-indented code stays cached. */
export class CachingEncoder implements Encoder {
  private readonly tokenized = new Map<string, number[][]>();

  constructor(
    readonly name: string,
    private readonly model: Model,
    private readonly cache: VectorCache,
    private readonly log: Log,
  ) {}

  countTokens(text: string): number {
    return this.inputsFor(singleLine(text)).reduce((sum, ids) => sum + ids.length, 0);
  }

  async embed(
    texts: readonly string[],
    options: { deadline?: number } = {},
  ): Promise<(Float32Array | undefined)[]> {
    const lines = texts.map(singleLine);
    const missing = [...new Set(lines)].filter((text) => !this.cache.get(text));
    try {
      await this.embedUntil(options.deadline ?? Infinity, missing);
    } catch (error) {
      const cause = truncate(singleLine(messageOf(error)), 300);
      this.log.warn(
        `The encoder ${this.name} failed (${cause}), so some methods are ranked without it. Try another encoder.`,
      );
    }
    return lines.map((text) => this.cache.get(text));
  }

  cached(text: string): Float32Array | undefined {
    return this.cache.get(singleLine(text));
  }

  async close(): Promise<void> {
    await this.cache.save();
    await this.model.release();
  }

  private async embedUntil(deadline: number, texts: readonly string[]): Promise<void> {
    const chunks = this.chunksOf(texts);
    let done = 0;
    for (const batch of batchesOf(chunks, this.model.card.batchable)) {
      if (performance.now() >= deadline) return;
      const vectors = await this.model.run(batch.map(({ ids }) => ids));
      for (const [index, { text, parts }] of batch.entries()) {
        parts.vectors.push(...vectors.slice(index, index + 1));
        if (parts.vectors.length < parts.expected) continue;
        this.cache.set(text, unitVector(parts.vectors));
        if (texts.length > 1) this.log.progress('Embedding', ++done, texts.length);
      }
    }
  }

  /** Lazy, so that no time goes on tokenising what the deadline will cut off. */
  private *chunksOf(texts: readonly string[]): Generator<TextChunk> {
    for (const text of texts) {
      const inputs = this.inputsFor(text);
      const parts = { expected: inputs.length, vectors: [] };
      yield* inputs.map((ids) => ({ ids, text, parts }));
    }
  }

  private inputsFor(text: string): number[][] {
    const inputs = this.tokenized.get(text) ?? chunked(this.model.tokenize(text), this.model.card);
    this.tokenized.set(text, inputs);
    return inputs;
  }
}

function unitVector(chunkVectors: readonly Float32Array[]): Float32Array {
  const vector = normalized(maxOf(chunkVectors));
  if (!vector.every(Number.isFinite)) throw new Error('it gave values that are not numbers');
  return vector;
}
