import { repositoryWith } from '../support/git.js';

export const PRICES = `const rates = require('./rates.json');

function subtotal(items) {
  let sum = 0;
  for (const { price, count } of items) sum += price * count;
  return sum;
}

function discount(amount) {
  const limit = 100;
  const share = 0.1;
  return amount >= limit ? amount * share : 0;
}

function tax(amount) {
  return amount * rates.tax;
}

module.exports = { subtotal, discount, tax };
`;
export const testOf = (name, body) => `\ntest('${name}', () => {\n  ${body};\n});\n`;
export const TESTS = [
  "const { test } = require('node:test');\nconst { equal } = require('node:assert/strict');\nconst prices = require('../prices.js');\n",
  testOf('adds up', 'equal(prices.subtotal([{ price: 2, count: 3 }]), 6)'),
  testOf('discounts from the limit', 'equal(prices.discount(100), 10)'),
  testOf('discounts no small order', 'equal(prices.discount(50), 0)'),
  testOf('taxes', 'equal(prices.tax(100), 25)'),
].join('');
export const SHOP = {
  '.gitignore': 'node_modules\n',
  'package.json': '{\n  "dependencies": {\n    "round": "1.0.0"\n  }\n}\n',
  'rates.json': '{\n  "currency": "EUR",\n  "tax": 0.25\n}\n',
  'prices.js': PRICES,
  'test/prices.test.js': TESTS,
};
export const HARMLESS = ['price * count', 'count * price'];
export const SLIP = ['>= limit', '> limit'];
export const edited = (source, ...edits) =>
  edits.reduce((result, [from, to]) => result.replace(from, to), source);

/** A repository on a branch that makes `change` to the shop. */
export function pullRequest(change, base = {}) {
  const repository = repositoryWith({ ...SHOP, ...base });
  repository.git('switch', '--quiet', '--create', 'feature');
  if (change) repository.commit(change);
  return repository;
}
