import { describe, expect, it } from 'vitest';
import { outcomeOf } from '../../src/runners/from-reports.js';

describe("a failure of a class's set-up", () => {
  const failure = { className: 'Cart', name: 'initializationError', legs: [] };

  it.each([
    ['passed', ['Cart#adds'], []],
    [undefined, ['CartLine#adds'], []],
    [undefined, ['Cart#adds'], [{ className: 'Cart', name: 'empties' }]],
    ['failed', [], [failure]],
  ])('counts as %s when %j pass and %j fail', (outcome, passed, failures) => {
    expect(outcomeOf(failure, { passed: new Set(passed), failures })?.result).toBe(outcome);
  });
});

it('knows a failure again although the address of its parameter has changed', () => {
  const failure = { className: 'Cart', name: '[1] shop.Item@1b6d3586', legs: [] };
  const outcomeWith = (name) =>
    outcomeOf(failure, { passed: new Set(), failures: [{ className: 'Cart', name }] })?.result;
  expect(outcomeWith('[1] shop.Item@4554617c')).toBe('failed');
  expect(outcomeWith('[2] shop.Item@4554617c')).toBeUndefined();
});
