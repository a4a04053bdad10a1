import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { VectorIndex } from '../../src/embedding/nearest.js';
import { loadUsearch } from '../../src/embedding/runtime/native.js';
import { cosine } from '../../src/embedding/vector-math.js';
import { recordingLog } from '../support/log.js';

vi.mock('../../src/embedding/runtime/native.js', { spy: true });

const vectors = (count) =>
  fc
    .sample(fc.noBias(fc.array(fc.integer({ min: -99, max: 99 }), { minLength: 16, maxLength: 16 })), {
      numRuns: count,
      seed: count,
    })
    .map((values) => Float32Array.from(values));

async function search(stored, queries) {
  const log = recordingLog();
  const index = await VectorIndex.open({}, log);
  for (const [key, vector] of [...stored.entries(), ...stored.entries()]) index.add(key, vector);
  return { found: queries.map((query) => index.nearest(query, 10)), log };
}

const byComparingAll = (stored) => (query) =>
  stored
    .map((vector, key) => [key, cosine(query, vector)])
    .sort(([, a], [, b]) => b - a)
    .slice(0, 10);

test.each([0, 3, 1000])('usearch finds the nearest of %i vectors, each once', async (count) => {
  const [stored, queries] = [vectors(1000).slice(0, count), vectors(5)];
  const searches = vi
    .spyOn((await loadUsearch(undefined, recordingLog())).Index.prototype, 'search')
    .mockClear();
  const { found } = await search(stored, queries);
  expect(searches).toHaveBeenCalledTimes(count && queries.length);
  expect(found).toEqual(queries.map(byComparingAll(stored)));
});

test('falls back to dot products where usearch does not load, and says so', async () => {
  loadUsearch.mockRejectedValueOnce(new Error('usearch has no binary'));
  const [stored, queries] = [vectors(50), vectors(2)];
  const { found, log } = await search(stored, queries);
  expect(found).toEqual(queries.map(byComparingAll(stored)));
  expect(log.infos).toEqual([expect.stringMatching(/plain dot products.*usearch has no binary/)]);
});
