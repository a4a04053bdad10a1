import { expect, it } from 'vitest';
import { executedMethods } from '../../src/code/executed.js';
import { parse } from './parsing.js';

const PRICES = `def total():
    return net()
def net(): return gross()
def gross(): return 1
def unused(): return 2
def never():
    return unused()
def listed(): return 3
RULES = [listed]
class Money:
    def __str__(self): return "1"
`;
const ON_IMPORT = [1, 3, 4, 5, 6, 8, 9, 10, 11];

async function executed(lines, test = '') {
  const files = [await parse('prices.py', PRICES)];
  const coverage = new Map([['prices.py', new Set(lines)]]);
  return [...executedMethods(files, coverage, [await parse('test_a.py', test)])]
    .map(({ name }) => name)
    .sort();
}

it('counts nothing for a file that was only loaded, except what the module itself names', async () => {
  expect(await executed(ON_IMPORT)).toEqual(['__str__', 'listed']);
});

it('counts a one-line function that running code reaches, also through another', async () => {
  expect(await executed([...ON_IMPORT, 2])).toEqual(['__str__', 'gross', 'listed', 'net', 'total']);
});

it("counts a one-line function that the test's file names", async () => {
  expect(await executed(ON_IMPORT, 'def test_a():\n    unused()')).toContain('unused');
});

it('never counts a function whose line is not covered', async () => {
  expect(await executed([], 'unused()')).toEqual([]);
});
