import { describe, expect, it } from 'vitest';
import { go } from '../../../src/code/languages/go.js';
import { callsOf, outline, parse, placesOf } from '../parsing.js';

describe('Go functions', () => {
  it('belong to their receiver, and hold their closures', async () => {
    const source = `package shop
func New() {
	defer func() {}()
}
func (s *Set[T]) Add(t T) {}
func (Cart) Total() int { return 1 }
func external()
var pay = func() {}
var root = Command{Run: func() {}}`;
    expect(await outline('a.go', source)).toEqual([
      'New 2-4',
      'Set.Add 5-5',
      'Cart.Total 6-6',
      'pay 8-8',
      'root.Run 9-9',
    ]);
  });

  it('record plain, qualified and generic calls', async () => {
    const [method] = (await parse('a.go', 'package a\nfunc f() { g(); fare.Price(); a.b.C(); Sum[int](1) }'))
      .methods;
    expect(callsOf(method)).toEqual(['g', 'fare.Price', '?.C', 'Sum']);
  });

  it('include the subtests that have a title of their own, named as Go reports them', async () => {
    const source = `package a
func TestCart(t *testing.T) {
	t.Run("adds a line", func(t *testing.T) {})
	t.Run(row.name, func(t *testing.T) {})
}`;
    expect(await outline('a_test.go', source)).toEqual(['TestCart 2-5', 'TestCart.adds_a_line 3-3']);
  });
});

describe('the output of a Go test', () => {
  const panic = (message, first) => `=== RUN   TestCart
    cart_test.go:5: starting
panic: ${message}

goroutine 7 [running]:
${first}

goroutine 9 [chan receive]:
example.com/shop.TestSlow(0xc000)
\t/app/slow_test.go:3 +0x1d`;

  it('gives the stack of the goroutine that panicked', () => {
    const stack =
      'example.com/shop.(*Cart).Total(...)\n\t/my app/cart.go:12\nexample.com/shop.TestCart(0x0?)\n\t/my app/cart_test.go:8 +0x25';
    const chain = go.parseTrace(panic('runtime error [recovered]', stack));
    expect(chain[0].heading).toBe('panic: runtime error [recovered]');
    expect(placesOf(chain)).toEqual([['/my app/cart.go:12', '/my app/cart_test.go:8']]);
  });

  it('gives the stack of the test when it timed out', () => {
    const alarm = 'testing.(*M).startAlarm.func1()\n\t/usr/local/go/src/testing/testing.go:2484 +0x394';
    expect(placesOf(go.parseTrace(panic('test timed out after 1s', alarm)))).toEqual([
      ['/app/slow_test.go:3'],
    ]);
  });

  it('gives the places of errors, the last first', () => {
    const chain = go.parseTrace(
      '=== RUN   TestA\n    a_test.go:5: log\n    a_test.go:9: got 1\n--- FAIL: TestA (0.00s)',
    );
    expect(placesOf(chain)).toEqual([['a_test.go:9', 'a_test.go:5']]);
    expect(chain[0].heading).not.toContain('TestA');
  });

  it("gives the whole of testify's error trace", () => {
    const text =
      '    a_test.go:9: \n        \tError Trace:\t/app/a_test.go:20\n        \t            \t/app/a_test.go:9\n        \tError:      \tNot equal';
    expect(placesOf(go.parseTrace(text))).toEqual([['/app/a_test.go:20', '/app/a_test.go:9']]);
  });
});
