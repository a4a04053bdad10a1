import assert from 'node:assert/strict';
import { test } from 'node:test';
import { receipt } from '../src/receipt.js';

const stay = (arrival, departure) => receipt({ plate: 'B-XY 123', arrival, departure });

test('a short stop is free', () => {
  assert.equal(stay('08:00', '08:15'), 'B-XY 123: 0.00 EUR');
});

test('a started hour is charged in full', () => {
  assert.equal(stay('08:00', '09:10'), 'B-XY 123: 5.00 EUR');
});

test('a whole day costs no more than the cap', () => {
  assert.equal(stay('06:00', '22:00'), 'B-XY 123: 18.00 EUR');
});

test('a stay may run past midnight', () => {
  assert.equal(stay('23:00', '01:00'), 'B-XY 123: 5.00 EUR');
});

test('a night costs the cap', () => {
  assert.equal(stay('20:00', '07:00'), 'B-XY 123: 18.00 EUR');
});
