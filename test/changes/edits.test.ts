import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { editsIn } from '../../src/changes/edits.js';
import { replacedValues, replacementText } from '../../src/ranking/signals/values.js';
import { changeBetween, unitsChangedIn } from '../support/changes.js';

const inJava = (member) => `class A {\n  ${member}\n}\n`;
const WRAPPERS = { 'A.java': inJava, 'a.go': (code) => `package a\n${code}\n` };

async function changed(path, before, after) {
  const wrap = WRAPPERS[path] ?? ((code) => `${code}\n`);
  const [one, ...others] = await unitsChangedIn(path, wrap(before), wrap(after));
  expect(others).toEqual([]);
  return one;
}

describe('a replaced value', () => {
  it.each([
    ['a.py', 'RATE = 20', 'RATE = 21', '20', '21'],
    ['a.py', 'RATE = 0.2', 'RATE: float = 0.25', '0.2', '0.25'],
    ['a.py', "UNITS = {'k': 1}", 'UNITS = {"": 1}', 'k', ''],
    ['a.py', 'STRICT = True', 'STRICT = False', 'True', 'False'],
    ['a.js', 'const ZIP = /^\\d{5}$/;', 'const ZIP = /^\\d{4}$/;', '^\\d{5}$', '^\\d{4}$'],
    ['A.java', 'static int NONE = -1;', 'static final int NONE = -2;', '-1', '-2'],
    ['A.java', "char mark = ',';", "char mark = ';';", ',', ';'],
    ['A.java', '@Size(max = 5) String name;', '@Size(max = 4) String name;', '5', '4'],
    ['a.go', 'const day = "2006-01-02"', 'const day = "2006-02-01"', '2006-01-02', '2006-02-01'],
    ['A.kt', 'const val LIMIT = 5', 'const val LIMIT = 6', '5', '6'],
    ['app.yml', 'city: New York', 'city: Old Delhi', 'New York', 'Old Delhi'],
    ['requirements.txt', 'money==2.8.1', 'money==2.9.1', '2.8.1', '2.9.1'],
  ])('in %s, from %j to %j', async (path, before, after, was, is) => {
    expect(replacementText(await changed(path, before, after))).toBe(
      `this change replaces "${was}" with "${is}"`,
    );
  });

  it.each([
    ['a.py', 'RATE = 20', 'RATE = STANDARD'],
    ['a.py', 'SIZES = [1, 2]', 'SIZES = [1, 2, 3]'],
    ['a.py', 'SIZES = [1, 2]', 'SIZES = [3, 2] + more(1)'],
    ['app.yml', 'shop:\n  port: 80', 'shop:\nport: 80'],
    ['a.py', `TEXT = "${'a'.repeat(40)}b"`, `TEXT = "${'a'.repeat(40)}c"`],
  ])('is not all there is to tell in %s, from %j to %j', async (path, before, after) => {
    expect(replacementText(await changed(path, before, after))).toBeUndefined();
  });

  it.each([
    ['app.properties', 'db.password=hunter2', 'db.password=hunter3'],
    ['app.yml', 'url: postgres://app:old-sesame@db/shop', 'url: postgres://app:old-barley@db/shop'],
  ])('is not quoted from a secret in %s', async (path, before, after) => {
    const one = await changed(path, before, after);
    expect([replacedValues(one).length, replacementText(one)]).toEqual([1, undefined]);
  });

  it('is found on its line in a long file whose line ends all changed', async () => {
    const rows = Array.from({ length: 300 }, (_, row) => `RATE_${row} = ${row % 7} + tax(${row})`);
    const after = rows
      .with(200, 'RATE_200 = 9 + tax(200)')
      .toSpliced(5, 0, ...rows.slice(0, 150).map((row) => `NEW_${row}`));
    const units = await unitsChangedIn('a.py', `${rows.join('\r\n')}\r\n`, `${after.join('\n')}\n`);
    const old = units.filter(({ unit }) => !unit.name.startsWith('NEW_'));
    expect(old.map((one) => [one.unit.startLine, replacementText(one)])).toEqual([
      [351, 'this change replaces "4" with "9"'],
    ]);
  });
});

it.each([
  ['a.py', 'def f(a, b=1):\n    return a', 'def f(a: "Cart", b: int = 1) -> list[int]:\n    return a', true],
  ['a.py', 'RATE = 1', 'RATE: Final = 1', true],
  ['a.py', 'class A:\n    rate: int = 1', 'class A:\n    rate: str = 1', false],
  ['a.py', 'def f(a):\n    return a', 'def f(a: int, b):\n    return a', false],
  ['a.ts', 'function f(a) { var b = a; }', 'function f<T>(a: T): void { const b = a; }', true],
  ['A.java', 'void f(int a) { new B<C>(); }', '@Override void f(final int a) { new B<>(); }', true],
  ['A.java', 'void f(int a) { }', '@Transactional void f(int a) { }', false],
  ['A.java', 'void f(int a) { }', 'void f(long a) { }', false],
  ['A.java', 'int f(int a) { return a + 1; }', 'int f(int n) { return n + 1; }', true],
  ['a.py', 'def f(a):\n    b = a\n    return b', 'def f(a):\n    c = a\n    return c', true],
  ['a.js', "function f(a = '') {\n  return a;\n}", "function f(b = '') {\n  return b;\n}", true],
  ['a.go', 'func f() int {\n\ta := g()\n\treturn a\n}', 'func f() int {\n\tb := g()\n\treturn b\n}', true],
  ['A.kt', 'fun f(a: Int): Int {\n    return a + 1\n}', 'fun f(n: Int): Int {\n    return n + 1\n}', true],
  ['a.py', 'def f(a):\n    b = a\n    return b', 'def f(a):\n    c = a\n    return b', false],
  ['a.py', 'def f(a, b):\n    return a', 'def f(a, b):\n    return b', false],
  ['a.py', 'def f(a):\n    return min(a) + min(a)', 'def f(a):\n    return max(a) + max(a)', false],
  ['a.py', 'A = 1\nB = 2\ndef f():\n    return A', 'A = 1\nB = 2\ndef f():\n    return B', false],
  ['a.py', 'def f(a):\n    return a', 'def g(a):\n    return a', false],
])('in %s, from %j to %j is a formality: %s', async (path, before, after, isFormality) => {
  const { edits } = await changed(path, before, after);
  expect(edits.every((edit) => edit.isFormality)).toBe(isFormality);
});

it.each([
  ['a.py', 'def total():\n    return 1', 'def amount():\n    return 1', 'total'],
  ['A.java', 'String lastName;', 'String surname;', 'lastName'],
  ['a.py', 'RATE = 1\nB = 2', 'B = 2', 'RATE'],
  ['a.py', 'def total(n):\n    return total(n)', 'def total(n):\n    return n', undefined],
  ['a.py', 'RATE = 1', 'RATE = 2', undefined],
])('in %s, from %j to %j takes away the name %s', async (path, before, after, name) => {
  expect((await changed(path, before, after)).formerName).toBe(name);
});

it('accounts for every token that a block of any length gains or loses', () => {
  const line = fc
    .array(fc.constantFrom('a', 'b', '1', '2', '.', '-'), { maxLength: 4 })
    .map((tokens) => tokens.join(' '));
  const lines = fc.array(line, { maxLength: 90, size: 'max' });
  const tokensOf = ({ text }) => text.split(/\s+/).filter(Boolean);
  const countIn = (tokens, token) => tokens.filter((one) => one === token).length;
  const property = fc.property(lines, lines, (before, after) => {
    const texts = [before.map((row) => `${row}\r\n`), after.map((row) => `${row}\n`)].map((rows) =>
      rows.join(''),
    );
    const hunks = changeBetween({ f: texts[0] }, { f: texts[1] }).files[0]?.hunks ?? [];
    const edits = hunks.flatMap((hunk) => editsIn(hunk.lines, tokensOf).flat());
    const [lost, gained] = ['removed', 'added'].map((kind) =>
      edits.flatMap((edit) => (edit.kind === kind ? edit.tokens : [])),
    );
    const [was, is] = texts.map((text) => tokensOf({ text }));
    for (const token of ['a', '1', '.'])
      expect(countIn(gained, token) - countIn(lost, token)).toBe(countIn(is, token) - countIn(was, token));
    for (const { line: at, swaps = [] } of edits) {
      expect(at).toBeLessThanOrEqual(after.length + 1);
      for (const swap of swaps) expect(swap.before).not.toEqual(swap.after);
    }
  });
  fc.assert(property);
});

it('gives each name that a statement unpacks, for its readers to be found', async () => {
  const { names } = await changed(
    'a.js',
    'export const { min, max } = limits(1);',
    'export const { min, max } = limits(2);',
  );
  expect(names).toEqual(['min', 'max']);
});
