import type { Card } from '../model/card.js';

/** On a CPU a larger batch runs no faster, and the deadline is only seen between batches. */
const BATCH_TOKENS = 512;
const MAX_PADDING = 0.06;
/** How far batching may reorder the work: a few seconds of it. */
const WINDOW_TOKENS = 4096;

export interface Chunk {
  ids: readonly number[];
}

/** Frames the ids, cut into equal pieces where they exceed the limit: a short tail would distort max-pooling. */
export function chunked(
  ids: readonly number[],
  card: Pick<Card, 'prefix' | 'suffix' | 'maxTokens'>,
): number[][] {
  const room = card.maxTokens - card.prefix.length - card.suffix.length;
  const count = Math.max(1, Math.ceil(ids.length / room));
  const boundary = (index: number) => Math.ceil((index * ids.length) / count);
  return Array.from({ length: count }, (_, index) => [
    ...card.prefix,
    ...ids.slice(boundary(index), boundary(index + 1)),
    ...card.suffix,
  ]);
}

/** Batches of chunks of like length, which roughly keep the order of `chunks`. */
export function* batchesOf<Item extends Chunk>(
  chunks: Iterable<Item>,
  batchable: boolean,
): Generator<Item[]> {
  let window: Item[] = [];
  let tokens = 0;
  for (const chunk of chunks) {
    window.push(chunk);
    tokens += chunk.ids.length;
    if (batchable && tokens < WINDOW_TOKENS) continue;
    yield* batchWindow(window);
    [window, tokens] = [[], 0];
  }
  yield* batchWindow(window);
}

function batchWindow<Item extends Chunk>(window: readonly Item[]): Item[][] {
  const batches: Item[][] = [];
  for (const chunk of window.toSorted((a, b) => b.ids.length - a.ids.length)) {
    const batch = batches.at(-1);
    if (batch && fits(chunk, batch)) batch.push(chunk);
    else batches.push([chunk]);
  }
  const earliest = (batch: Item[]) => Math.min(...batch.map((chunk) => window.indexOf(chunk)));
  return batches.sort((a, b) => earliest(a) - earliest(b));
}

function fits(chunk: Chunk, batch: readonly Chunk[]): boolean {
  const width = batch[0]?.ids.length ?? 0;
  return (batch.length + 1) * width <= BATCH_TOKENS && chunk.ids.length >= width * (1 - MAX_PADDING);
}
