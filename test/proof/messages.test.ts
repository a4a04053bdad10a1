import { expect, it } from 'vitest';
import { failsAsReported, isMisfit, isSameFailure } from '../../src/proof/messages.js';

it.each([
  ['cart_test.go:12: got 3', 'cart_test.go:15: got 3', true],
  ['expected <Cart@1b6d3586>', 'expected <Cart@4554617c>', true],
  ["no file '/tmp/pytest-1/a'", "no file '/tmp/pytest-2/a'", true],
  ['expected 3 but was 4', 'expected 3 but was 5', false],
  [undefined, undefined, false],
])('compares %j with %j', (a, b, isSame) => {
  expect(isSameFailure(a, b)).toBe(isSame);
});

it.each([
  ['ValueError: no such zone', true],
  ["KeyError: 'DATABASE_URL'", false],
])("compares %j with the build's report", (message, isSame) => {
  expect(failsAsReported(message, { type: undefined, message: 'no such zone', trace: '' })).toBe(isSame);
});

it('takes a missing name for a broken undo, unless the test failed so before', () => {
  const missing = "NameError: name 'rate' is not defined";
  expect([isMisfit(missing, 'assert 1 == 2'), isMisfit(missing, missing)]).toEqual([true, false]);
});
