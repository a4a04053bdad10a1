import { describe, expect, it } from 'vitest';
import { outcomeOf } from '../../src/rerun/outcome.js';

describe("a failure of a class's set-up", () => {
  const failure = { className: 'Cart', name: 'initializationError', legs: [] };

  it.each([
    ['passed', ['Cart#adds'], []],
    ['unknown', ['CartLine#adds'], []],
    ['unknown', ['Cart#adds'], [{ className: 'Cart', name: 'empties' }]],
    ['failed', [], [failure]],
  ])('counts as %s when %j pass and %j fail', (outcome, passed, failures) => {
    expect(outcomeOf(failure, { passed: new Set(passed), failures })).toBe(outcome);
  });
});
