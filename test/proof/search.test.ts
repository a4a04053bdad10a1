import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Search } from '../../src/proof/search.js';

const UNLIMITED = { isCoarse: true, maxAttempts: Infinity };
const range = (length) => Array.from({ length }, (_, step) => step);

/** Each test passes once all of its `causes` are undone. The steps in `together` compile only all or none. */
async function search(weights, causes, { together = [], widens = true } = {}) {
  const asked = new Set();
  const tests = Object.keys(causes);
  const oracle = {
    sizeOf: () => 1,
    close: (steps) => new Set(steps),
    widen: (undone) => new Set([...undone, ...(widens ? together : [])]),
    ask(undone) {
      asked.add([...undone].sort().join());
      const isBroken = new Set(together.map((step) => undone.has(step))).size > 1;
      const passed = tests.filter((test) => !isBroken && causes[test].every((step) => undone.has(step)));
      return Promise.resolve({
        passed: new Set(passed),
        unresolved: new Set(isBroken ? tests : []),
        output: '',
      });
    },
  };
  const found = new Search(oracle, tests, new Set(weights.keys()));
  await found.reduce(
    weights.map((weight, step) => ({ steps: [step], weight })),
    UNLIMITED,
  );
  return { steps: [...found.best].sort((a, b) => a - b), tests: found.tests, runs: asked.size };
}

describe('the search', () => {
  it('takes one run when the first guess is right', async () => {
    expect(await search([1, 30, 1, 1, 1], { a: [1] })).toEqual({ steps: [1], tests: ['a'], runs: 1 });
  });

  it('halves when the weights mislead', async () => {
    const { steps, runs } = await search(
      range(64).map((step) => (step === 0 ? 100 : 1)),
      { a: [50] },
    );
    expect(steps).toEqual([50]);
    expect(runs).toBeLessThanOrEqual(10);
  });

  it('finds one of two bugs, with only its own test', async () => {
    expect(await search([4, 3, 2, 1], { a: [3], b: [1] })).toMatchObject({ steps: [1], tests: ['b'] });
  });

  it('keeps together what does not compile apart', async () => {
    expect((await search([4, 3, 2, 1], { a: [0] }, { together: [0, 3] })).steps).toEqual([0, 3]);
  });

  it('gets past a likely step that never compiles alone', async () => {
    expect((await search([9, 3, 2, 1], { a: [2] }, { together: [0, 3], widens: false })).steps).toEqual([2]);
  });

  it('finds exactly the causes, whatever the weights', async () => {
    const cases = fc
      .array(fc.integer({ min: 1, max: 1000 }), { minLength: 1, maxLength: 40 })
      .chain((weights) =>
        fc.tuple(
          fc.constant(weights),
          fc.subarray(range(weights.length), { minLength: 1, maxLength: Math.min(3, weights.length) }),
        ),
      );
    await fc.assert(
      fc.asyncProperty(cases, async ([weights, causes]) => {
        expect((await search(weights, { a: causes })).steps).toEqual(causes);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
