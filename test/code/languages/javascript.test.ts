import { describe, expect, it } from 'vitest';
import { javascript } from '../../../src/code/languages/javascript.js';
import { callsOf, outline, parse, placesOf } from '../parsing.js';

describe.each(['a.js', 'a.jsx', 'a.ts', 'a.tsx'])('functions in %s', (path) => {
  it('take the name of the variable, field, property or export that holds them', async () => {
    const source = `export const add = (a, b) =>
  a + b;
class Cart {
  constructor() {}
  total = () => 1;
  get #size() { return 2; }
}
const till = { open() {}, 'close': function () {} };
Cart.prototype.clear = function () {};
module.exports = { pay: async () => {} };
export const Row = memo(() => null);
export default function () {}`;
    expect(await outline(path, source)).toEqual([
      'add 1-2',
      'Cart.constructor 4-4',
      'Cart.total 5-5',
      'Cart.#size 6-6',
      'till.open 8-8',
      'till.close 8-8',
      'Cart.clear 9-9',
      'pay 10-10',
      'Row 11-11',
      'default 12-12',
    ]);
  });

  it('hold their inline callbacks, while a callback outside any function stands alone', async () => {
    const source = `(function () {
  function total(rows) {
    const sum = rows.reduce((a, b) => add(a, b), 0);
    const half = (n) => n / 2;
  }
})();
app.get('/cart', (request) => {
  total(request.rows);
});`;
    expect(await outline(path, source)).toEqual(['total 2-5', 'total.half 4-4', 'get /cart 7-9']);
  });

  it('are named by their titles in tests', async () => {
    const source = `describe.each([1])('Cart', () => {
  beforeEach(() => {});
  describe(Till, function () {
    it.only.each([[1]])('isn\\'t %s', async () => {
      const rows = [];
    });
  });
});
test(\`pays\`, () => {});`;
    expect(await outline(path, source)).toEqual([
      'Cart.beforeEach 2-2',
      "Cart.Till.isn't %s 4-6",
      'pays 9-9',
    ]);
  });

  it('have a body that leaves out the line that loading the file covers, or say that they cannot', async () => {
    const source = '/** Why. */\nexport const f = (\n  a = 1,\n) => {\n  return a;\n};\nconst g = () => 1;';
    expect((await parse(path, source)).methods).toMatchObject([
      { doc: '/** Why. */', body: { startLine: 5, endLine: 5 }, runsWhenDefined: false },
      { body: { startLine: 7, endLine: 7 }, runsWhenDefined: true },
    ]);
  });
});

it.each(['a.jsx', 'a.tsx'])('counts components and passed functions in %s as called', async (path) => {
  const source =
    'class A { constructor() { new shop.Cart(); return <div><Row /> {rows.map(format)}</div>; } }';
  const [method] = (await parse(path, source)).methods;
  expect(callsOf(method)).toEqual(['shop.Cart', 'Row', 'rows.map', 'format']);
  expect(method.isConstructor).toBe(true);
});

it("skips TypeScript's signatures, and sees through its casts and namespaces", async () => {
  const source = `abstract class A<T> { abstract f(): void; g(a: 1): void; g(a: T) { return <T>a; } }
namespace Shop { export const pay = (() => {}) satisfies Pay; }
interface I { h(): void }
declare function k(): void;`;
  expect(await outline('a.ts', source)).toEqual(['A.g 1-1', 'Shop.pay 2-2']);
});

describe('a JavaScript trace', () => {
  it.each([
    ['at Cart.total (/app/cart.js:4:2)', '/app/cart.js', 'total'],
    ['at async file:///my%20app/cart.mjs:4:2', 'file:///my%20app/cart.mjs', undefined],
    ['at new Cart (C:\\my app (old)\\cart.js:4:2)', 'C:\\my app (old)\\cart.js', 'Cart'],
    ['at Object.sum [as total] (/app/(shop)/cart.js:4:2) {', '/app/(shop)/cart.js', 'sum'],
    ['❯ Cart.total src/my cart.ts:4:2', 'src/my cart.ts', 'total'],
    ['❯ src/my cart.ts:4:2', 'src/my cart.ts', undefined],
  ])('reads %s', (text, file, name) => {
    expect(javascript.parseTrace(text)[0].frames).toMatchObject([{ file, line: 4, name }]);
  });

  it.each(['Caused by: TypeError: root', '  [cause]: TypeError: root', 'Cause:\nTypeError: root'])(
    'starts a cause at %j',
    (cause) => {
      const chain = javascript.parseTrace(
        `Error: outer\n    at Array.map (<anonymous>)\n    at f (a.js:1:1)\n${cause}\n    at g (b.js:2:1)`,
      );
      expect(chain.map(({ heading }) => heading)).toEqual(['Error: outer', 'TypeError: root']);
      expect(placesOf(chain)).toEqual([['a.js:1'], ['b.js:2']]);
    },
  );
});

it.each([
  ['adds', 'Cart > adds', true],
  ['adds', 'Cart adds', true],
  ['adds', 'Cart readds', false],
  ['adds %i and $row.price at ${tax}', 'Cart adds 1 and 2 at 3', true],
  ['adds %i cents', 'Cart adds 1 euro', false],
  ['%s', 'Cart adds', false],
])('takes the title %j for the reported %j: %s', (title, name, isTest) => {
  expect(javascript.isTest({ name: title }, { name })).toBe(isTest);
});

it.each([
  ['src/cart.test.tsx', true],
  ['src/app.e2e-spec.ts', true],
  ['src/__mocks__/cart.js', true],
  ['vitest.setup.ts', true],
  ['src/latest.js', false],
  ['src/app.config.ts', false],
])('%s is test code: %s', (path, isTest) => {
  expect(javascript.isTestPath(path)).toBe(isTest);
});
