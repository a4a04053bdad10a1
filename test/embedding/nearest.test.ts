import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { similarities } from '../../src/embedding/nearest.js';
import { loadUsearch } from '../../src/embedding/runtime/native.js';
import { cosine } from '../../src/embedding/vector-math.js';
import { recordingLog } from '../support/log.js';

vi.mock('../../src/embedding/runtime/native.js', { spy: true });

const vector = fc
  .array(fc.integer({ min: -3, max: 3 }), { minLength: 3, maxLength: 3 })
  .map((values) => Float32Array.of(...values, 1));

test('gives every vector its exact cosine in input order, duplicates included', async () => {
  await fc.assert(
    fc.asyncProperty(vector, fc.array(vector, { maxLength: 300, size: 'max' }), async (query, vectors) => {
      const found = await similarities(query, vectors, {}, recordingLog());
      expect(found).toEqual(vectors.map((other) => expect.closeTo(cosine(query, other), 5)));
    }),
    { numRuns: 30 },
  );
});

test('falls back to dot products where usearch does not load, and says so', async () => {
  loadUsearch.mockRejectedValueOnce(new Error('usearch has no binary'));
  const log = recordingLog();
  expect(
    await similarities(Float32Array.of(1, 0), [Float32Array.of(0, 1), Float32Array.of(3, 4)], {}, log),
  ).toEqual([0, 0.6]);
  expect(log.infos).toEqual([expect.stringMatching(/plain dot products.*usearch has no binary/)]);
});
