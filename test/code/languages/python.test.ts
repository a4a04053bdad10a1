import { describe, expect, it } from 'vitest';
import { python } from '../../../src/code/languages/python.js';
import { callsOf, outline, parse, placesOf } from '../parsing.js';

describe('Python functions', () => {
  it('start at their decorators and end at their last statement', async () => {
    const source = `@register
class Cart(Base):
    @cached
    async def total(self):
        def cents(line):
            return line.cents
            # trailing

        return sum(map(cents, self.lines))
        # trailing

    # between
    @overload
    def add(self, line: int): ...
`;
    expect(await outline('a.py', source)).toEqual(['Cart.total 3-9', 'Cart.total.cents 5-6']);
  });

  it('have a body that leaves out what runs on import, and the docstring', async () => {
    const source = '@d(1)\ndef f(\n    a=g(),\n):\n    """Says why."""\n    # note\n    return "x"\n';
    expect((await parse('a.py', source)).methods).toMatchObject([
      { body: { startLine: 7, endLine: 7 }, runsWhenDefined: false, doc: '"""Says why."""', literals: ['x'] },
    ]);
  });

  it('are marked when the body is on the def line, and __init__ as the constructor', async () => {
    const { methods } = await parse(
      'a.py',
      'class A:\n  def __init__(self):\n    pass\n  def f(self): return 1\n',
    );
    expect(methods).toMatchObject([
      { isConstructor: true, runsWhenDefined: false },
      { isConstructor: false, runsWhenDefined: true, body: { startLine: 4, endLine: 4 } },
    ]);
  });

  it("count a test's fixtures as calls, and leave the module's own calls to the module", async () => {
    const file = await parse(
      'a.py',
      'app = App()\ndef test_a(self, cart, till: Till):\n  cart.add(f().g())\n',
    );
    expect(callsOf(file.methods[0])).toEqual(['cart', 'till', 'cart.add', '?.g', 'f']);
    expect(callsOf(file.topLevel)).toEqual(['App']);
  });
});

describe('a Python trace', () => {
  it('puts the last exception of a native chain first, and its innermost frame first', () => {
    const chain = python.parseTrace(`Traceback (most recent call last):
  File "C:\\my app\\cart.py", line 4, in find
    return rows[key]
           ~~~~^^^^^
KeyError: 'a'

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
  File "/app/test_cart.py", line 9, in test_find
    find('a')
  File "/app/cart.py", line 6, in find
    raise LookupError
LookupError: no row
  for a`);
    expect(chain.map(({ heading }) => heading)).toEqual(['LookupError: no row\n  for a', "KeyError: 'a'"]);
    expect(placesOf(chain)).toEqual([['/app/cart.py:6', '/app/test_cart.py:9'], ['C:\\my app\\cart.py:4']]);
  });

  it("reads pytest's long style, and takes no argument or message for a frame", () => {
    const chain = python.parseTrace(`place = other.py:3: in g

    def test_total():
>       total()

tests/test_cart.py:9: 
_ _ _ _ _ _ _ _
shop/cart.py:4: in total
    return price()
_ _ _ _ _ _ _ _

    def price():
>       raise ValueError(text)
E       ValueError: see
E       notes.py:1: here

shop/price.py:2: ValueError`);
    expect(chain[0].heading).toBe('ValueError: see\nnotes.py:1: here');
    expect(placesOf(chain)).toEqual([['shop/price.py:2', 'shop/cart.py:4', 'tests/test_cart.py:9']]);
    expect(chain[0].frames.map(({ name }) => name)).toEqual([undefined, 'total', undefined]);
  });

  it("reads a chain in pytest's short style", () => {
    const chain = python.parseTrace(`cart.py:4: in find
    return rows[key]
E   KeyError: 'a'

During handling of the above exception, another exception occurred:
test_cart.py:9: in test_find
    find('a')
E   LookupError`);
    expect(chain.map(({ heading }) => heading)).toEqual(['LookupError', "KeyError: 'a'"]);
    expect(placesOf(chain)).toEqual([['test_cart.py:9'], ['cart.py:4']]);
  });

  it("reads pytest's line style", () => {
    expect(placesOf(python.parseTrace('/app/test_cart.py:9: assert 1 == 2'))).toEqual([
      ['/app/test_cart.py:9'],
    ]);
  });

  it("takes a group's members for its causes", () => {
    const chain = python.parseTrace(`  + Exception Group Traceback (most recent call last):
  |   File "test_a.py", line 9, in test_all
  |     run()
  | ExceptionGroup: tasks (1 sub-exception)
  +-+---------------- 1 ----------------
    | Traceback (most recent call last):
    |   File "job.py", line 2, in work
    | ValueError: bad
    +------------------------------------`);
    expect(placesOf(chain)).toEqual([['test_a.py:9'], ['job.py:2']]);
    expect(chain[1].heading).toBe('ValueError: bad');
  });
});

it.each([
  ['tests/data.py', true],
  ['shop/test_cart.py', true],
  ['shop/cart_test.py', true],
  ['shop/tests.py', true],
  ['conftest.py', true],
  ['shop/testing/asserts.py', false],
  ['shop/testing.py', false],
  ['shop/latest.py', false],
])('%s is test code: %s', (path, isTest) => {
  expect(python.isTestPath(path)).toBe(isTest);
});
