import fc from 'fast-check';
import { expect, test } from 'vitest';
import { batchesOf, chunked } from '../../../src/embedding/inference/batching.js';

const chunksOf = (lengths) => lengths.map((length, index) => ({ index, ids: Array(length).fill(9) }));
const indexesOf = (batches) => [...batches].map((batch) => batch.map(({ index }) => index));

test('chunks are framed, fit the limit, are of like size and lose no token', () => {
  fc.assert(
    fc.property(fc.nat(400), fc.integer({ min: 5, max: 64 }), (length, maxTokens) => {
      const ids = Array.from({ length }, (_, index) => index + 10);
      const chunks = chunked(ids, { prefix: [0, 6, 2], suffix: [2], maxTokens });
      const sizes = chunks.map((chunk) => chunk.length);
      expect(chunks.flatMap((chunk) => chunk.slice(3, -1))).toEqual(ids);
      expect(chunks.map((chunk) => [...chunk.slice(0, 3), chunk.at(-1)].join())).toEqual(
        sizes.map(() => '0,6,2,2'),
      );
      expect(Math.max(...sizes)).toBeLessThanOrEqual(Math.min(maxTokens, Math.min(...sizes) + 1));
    }),
  );
});

test('every chunk runs once, with little padding', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 4, max: 512 }), { maxLength: 200, size: 'max' }), (lengths) => {
      const batches = [...batchesOf(chunksOf(lengths), true)];
      expect(
        indexesOf(batches)
          .flat()
          .sort((a, b) => a - b),
      ).toEqual([...lengths.keys()]);
      const padded = batches.map((batch) => batch.length * Math.max(...batch.map(({ ids }) => ids.length)));
      const sum = (values) => values.reduce((total, value) => total + value, 0);
      expect(sum(padded)).toBeLessThanOrEqual(1.07 * sum(lengths));
    }),
  );
});

test('like lengths share a batch, and the most promising batch runs first', () => {
  expect(indexesOf(batchesOf(chunksOf([20, 100, 20, 99]), true))).toEqual([
    [0, 2],
    [1, 3],
  ]);
});

test('a model that cannot be batched gets one chunk at a time, in order', () => {
  expect(indexesOf(batchesOf(chunksOf([20, 100, 20]), false))).toEqual([[0], [1], [2]]);
});
