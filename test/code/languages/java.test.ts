import { describe, expect, it } from 'vitest';
import { java } from '../../../src/code/languages/java.js';
import { signatureOf } from '../../../src/model/unit.js';
import { callsOf, outline, parse, placesOf } from '../parsing.js';

describe('Java methods', () => {
  it('belong to their nested, anonymous and enum classes, and lambdas to their method', async () => {
    const source = `class Cart {
      static { load(); }
      class Line { int total() { return 1; } }
      void each() {
        run(() -> save());
        new Task<String>() { public void run() {} };
      }
      enum Kind { GIFT { int fee() { return 0; } }; abstract int fee(); }
    }`;
    expect(await outline('Cart.java', source)).toEqual([
      'Cart.<clinit> 2-2',
      'Cart.Line.total 3-3',
      'Cart.each 4-7',
      'Cart.each.(anonymous Task).run 6-6',
      'Cart.Kind.GIFT.fee 8-8',
    ]);
  });

  it('are told from their overloads by parameter types', async () => {
    const { methods } = await parse(
      'A.java',
      'class A { A() {} void f(java.util.List<String> a, int b[]) {} void f(final String... c) {} }',
    );
    expect(methods.map(signatureOf)).toEqual(['A.A()', 'A.f(List, int[])', 'A.f(String...)']);
    expect(methods.map((method) => method.isConstructor)).toEqual([true, false, false]);
  });

  it("include a record's compact constructor, with the record's components", async () => {
    const { methods } = await parse(
      'P.java',
      'record P(int x, String y) { P { check(x); } int z() { return x; } }',
    );
    expect(methods.map(signatureOf)).toEqual(['P.P(int, String)', 'P.z()']);
  });

  it('survive a syntax error in a neighbour', async () => {
    const source = 'class A {\n void bad() { int = ; }\n void good() { run(); }\n}';
    expect(await outline('A.java', source)).toContain('A.good 3-3');
  });

  it('keep their lines, code and comment with CRLF and text beyond ASCII', async () => {
    const source =
      'class Größe {\r\n  /** 価格 😀 */\r\n  @Pure\r\n  String née() {\r\n    return "😀é";\r\n  }\r\n}';
    expect((await parse('A.java', source)).methods).toMatchObject([
      {
        name: 'née',
        owners: ['Größe'],
        startLine: 3,
        endLine: 6,
        doc: '/** 価格 😀 */',
        code: '  @Pure\r\n  String née() {\r\n    return "😀é";\r\n  }',
        literals: ['😀é'],
      },
    ]);
  });

  it('record calls, constructions, references and branches', async () => {
    const source =
      'class A extends B { A() { super(1); if (x) cart.add(new Line(), () -> log(Line::of)); } }';
    const [method] = (await parse('A.java', source)).methods;
    expect(callsOf(method)).toEqual(['B.B', 'cart.add', 'Line.Line', 'log', 'Line.of']);
    expect(method.branchCount).toBe(1);
  });
});

describe('a Java trace', () => {
  it('gives each cause its own frames, and leaves out suppressed exceptions and their causes', () => {
    const chain = java.parseTrace(`a.Outer: first
second line
\tat a.Cart.pay(Cart.java:10)
\tSuppressed: a.Closing
\t\tat a.Till.close(Till.java:5)
\tCaused by: a.Hidden
\t\tat a.Till.flush(Till.java:9)
Caused by: a.Root: why
\tat a.Bank.debit(Bank.java:3)
\t... 2 more`);
    expect(chain.map(({ heading }) => heading)).toEqual(['a.Outer: first\nsecond line', 'a.Root: why']);
    expect(placesOf(chain)).toEqual([['a/Cart.java:10'], ['a/Bank.java:3']]);
  });

  it.each([
    ['at app//a.b.Cart.pay(Cart.java:7)', 'a/b/Cart.java', 7, 'pay'],
    ['at loader/shop@1.0/a.Cart.pay(Cart.java:7)', 'a/Cart.java', 7, 'pay'],
    ['at a.Cart.lambda$pay$0(Cart.java:7)', 'a/Cart.java', 7, 'pay'],
    ['at a.Cart$Line.<init>(Cart.java:7)', 'a/Cart.java', 7, 'Line'],
    ['at a.Cart$1.run(Unknown Source)', 'a/Cart.java', undefined, 'run'],
    ['at a.Cart.pay(Cart.java:7) ~[shop.jar:1.0]\r', 'a/Cart.java', 7, 'pay'],
  ])('reads %s', (text, file, line, name) => {
    expect(java.parseTrace(text)[0].frames).toMatchObject([{ file, line, name }]);
  });
});

it.each([
  ['core/src/test/java/a/Cart.java', true],
  ['src/integrationTest/java/a/Cart.java', true],
  ['source/a/CartTest.java', true],
  ['src/main/java/a/test/LoadTest.java', false],
  ['source/a/Contest.java', false],
])('%s is test code: %s', (path, isTest) => {
  expect(java.isTestPath(path)).toBe(isTest);
});
