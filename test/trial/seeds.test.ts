import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { languageOf } from '../../src/code/languages/index.js';
import { parseSource } from '../../src/code/source-file.js';
import { applyEdits, namesFault } from '../../src/trial/edit.js';
import { Draws } from '../../src/trial/random.js';
import { seedsIn, seedsInData } from '../../src/trial/seeds.js';

const SOURCES = {
  'price.py': `import decimal
RATE = 20
def price(net, extra):
    """Größe 😀, and 3 more."""
    log(net, extra)
    return net + RATE
`,
  'price.js': `import decimal from 'decimal';
const RATE = 20;
function price(net, extra) {
  // Größe 😀, and 3 more.
  log(net, extra);
  return net + RATE;
}
`,
  'Price.java': `class Price {
  static final int RATE = 20;
  int price(int net, int extra, String label) {
    // Größe 😀, and 3 more.
    log(net, extra);
    return net + RATE;
  }
}
`,
  'price.go': `package shop
const RATE = 20
func price(net, extra int, label string) int {
	// Größe 😀, and 3 more.
	log(net, extra)
	return net + RATE
}
`,
};

/** Each seed's operator, with the line as it leaves it. */
async function spoiled(path, text, family) {
  return (await seedsIn(path, text, family)).map(({ edit, line }) => {
    const left = applyEdits(text, [edit]).split('\n')[line - 1];
    return `${edit.operator}: ${left.trim().replace(/;$/, '')}`;
  });
}

describe.each(Object.entries(SOURCES))('the seeds of %s', (path, text) => {
  it('are the slips that fit the function', async () => {
    const slips = await spoiled(path, text, 'slip');
    expect(slips).toEqual(
      expect.arrayContaining([
        'wrong operator: return net - RATE',
        'wrong variable: return extra + RATE',
        'swapped arguments: log(extra, net)',
        'lost statement: return net + RATE',
      ]),
    );
    expect(slips.join()).not.toMatch(/label|21|more/);
  });

  it('leave code that parses, with either line end, and a fault in the function', async () => {
    for (const source of [text, text.replaceAll('\n', '\r\n')]) {
      const seeds = await seedsIn(path, source, 'slip');
      expect(seeds.length).toBeGreaterThan(3);
      for (const { edit, fault } of seeds) {
        const { hasError, methods } = await parseSource(path, applyEdits(source, [edit]), languageOf(path));
        expect(hasError).toBe(false);
        expect(fault.unit).toEqual([methods[0].startLine, methods[0].endLine]);
      }
    }
  });

  it('change a constant only outside the function', async () => {
    expect(await spoiled(path, text, 'constant')).toEqual([expect.stringMatching(/RATE = 21$/)]);
    expect((await seedsIn(path, text, 'constant'))[0].name).toBe('RATE');
  });

  it('can keep it from parsing', async () => {
    expect(await spoiled(path, text, 'build')).toContain('lost bracket: log(net, extra');
  });
});

it('changes one character of the line that it names in a data file', () => {
  const texts = fc.array(fc.stringMatching(/^[a-z0-9 =#"é]{0,8}$/)).map((lines) => lines.join('\n'));
  const property = fc.property(texts, (text) => {
    for (const { edit, line } of seedsInData('rates.txt', text)) {
      const [before, after] = [text, applyEdits(text, [edit])].map((one) => one.split('\n'));
      expect(after.flatMap((one, index) => (one === before[index] ? [] : index + 1))).toEqual([line]);
    }
  });
  fc.assert(property, { seed: 1 });
  expect(seedsInData('rates.txt', '# 1\nrate = 19\n')).toMatchObject([{ line: 2, edit: { insert: ['0'] } }]);
});

it('counts a wider suspect only when it points into the faulty function', () => {
  const fault = { path: 'a.js', lines: [12, 12], unit: [10, 14] };
  const outer = { path: 'a.js', startLine: 1, endLine: 90 };
  expect(namesFault({ ...outer, line: 11 }, fault)).toBe(true);
  expect(namesFault({ ...outer, line: 40 }, fault)).toBe(false);
  expect(namesFault({ ...outer, line: 11, endLine: 11 }, fault)).toBe(false);
  expect(namesFault({ ...outer, line: 11, path: 'b.js' }, fault)).toBe(false);
});

it('draws the same order from the same seed, and lets a rare sort have its turn', () => {
  const items = [...'aaaaaaaaab'].map((sort, index) => `${sort}${index}`);
  const draw = (seed) => new Draws(seed).mixed(items, (item) => item[0]);
  expect(draw('one')).toEqual(draw('one'));
  expect(draw('one')).not.toEqual(draw('two'));
  expect(draw('one').slice(0, 2)).toContain('b9');
  expect(draw('one').toSorted()).toEqual(items);
});
