import { expect, it } from 'vitest';
import { statementAt, statementsFeeding } from '../../src/evidence/statements.js';

const code = `void test() {
  Cart cart = new Cart();
  Coupon unused = new Coupon();
  cart.add(book);
  int total = cart.total();
  assertEquals(
    5, total);
}`;
const method = { code, startLine: 10, endLine: 17 };

it('follows a statement over its lines', () => {
  expect(statementAt(method, 15)).toMatchObject({ startLine: 15, endLine: 16 });
});

it('finds the statements that made the failing value, the nearest most relevant', () => {
  const feeding = statementsFeeding(statementAt(method, 15));
  expect(feeding.map(([{ startLine }]) => startLine)).toEqual([14, 13, 11]);
  expect(feeding[0][1]).toBeGreaterThan(feeding[2][1]);
});
