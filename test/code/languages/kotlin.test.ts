import { describe, expect, it } from 'vitest';
import { kotlin } from '../../../src/code/languages/kotlin.js';
import { callsOf, outline, parse } from '../parsing.js';

describe('Kotlin methods', () => {
  it('include top-level and extension functions, constructors, and properties with code', async () => {
    const source = `fun top() = 1
fun <T> List<T>?.second(): T = this!![1]
class Cart(val id: Int) {
  val plain = 1
  init { check(id > 0) }
  constructor() : this(1)
  val size: Int
    get() = 2
  val total by lazy { 3 }
  companion object {
    fun \`of nothing\`() {
      val local = { 1 }
    }
  }
}
interface Till {
  fun open()
}
`;
    expect(await outline('a.kt', source)).toEqual([
      'top 1-1',
      'List.second 2-2',
      'Cart.init 5-5',
      'Cart.constructor 6-6',
      'Cart.size 7-8',
      'Cart.total 9-9',
      'Cart.of nothing 11-13',
    ]);
  });

  it('record calls, property reads, references, and operator and infix functions', async () => {
    const [method] = (
      await parse('a.kt', 'fun f() {\n g(::h)\n cart.add(1) { it.size }\n a * b\n a shl b\n}\n')
    ).methods;
    expect(callsOf(method)).toEqual(['g', 'h', 'cart.add', 'it.size', 'a.times', 'a.shl']);
  });

  it.each([
    [
      'an enum on one line',
      'enum class E { A { override fun f() {} }; abstract fun f() }\nobject O { fun a() { } }',
    ],
    [
      'an annotated getter',
      'class A {\n val x: Int\n  @Synchronized get() {\n   if (a) {\n    return 1\n   }\n   return 2\n  }\n}',
    ],
    ['syntax newer than the grammar', 'context(a: A)\nfun a() = when (x) {\n  is A if x.b -> $$"a"\n}'],
    ['a variable named set', 'class A {\n var set: Int = 0\n fun clear() {\n  set = 0\n }\n}'],
  ])('are still found after %s', async (_, before) => {
    const { methods } = await parse('a.kt', `${before}\nfun last() {\n  run()\n}\n`);
    expect(methods.at(-1)).toMatchObject({ name: 'last', owners: [], code: 'fun last() {\n  run()\n}' });
  });
});

it.each([
  ['at a.CartTest.adds up (in cents)(Carts.kt:7)', 'a/Carts.kt'],
  ['at a.CartTest$adds up$1.invokeSuspend(Carts.kt:7)', 'a/Carts.kt'],
  ['at a.b.CartKt.total$default(Cart.kt:7)', 'a/b/Cart.kt'],
])('reads the frame %s', (text, file) => {
  expect(kotlin.parseTrace(text)[0].frames).toMatchObject([{ file, line: 7 }]);
});

it.each([
  ['adds up (in cents)', true],
  ['adds up (in cents)()', true],
  ['adds up (in cents)(int)[2]', true],
  ['adds up (in cents)$shop_test', true],
  ['adds up (in cents) twice', false],
])('takes the reported name %s for the test in backticks: %s', (name, isTest) => {
  expect(kotlin.isTest({ name: 'adds up (in cents)' }, { name })).toBe(isTest);
});
