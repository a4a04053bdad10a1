import { describe, expect, it } from 'vitest';
import { openCodebase } from '../../src/code/codebase.js';
import { productionFrames, traceFailure } from '../../src/evidence/traced-failure.js';
import { qualifiedName } from '../../src/model/unit.js';
import { createPathResolver } from '../../src/reports/paths.js';
import { silentLog } from '../../src/system/log.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { folderWith } from '../support/folders.js';

async function trace(files, className, name, ...lines) {
  const workspace = openWorkspace(folderWith(files));
  const sources = {
    workspace,
    codebase: await openCodebase(workspace, {}, silentLog),
    resolve: await createPathResolver(workspace),
  };
  const failure = { className, name, message: '', trace: lines.join('\n'), report: 'junit.xml', legs: [] };
  const traced = await traceFailure(failure, sources);
  return {
    test: traced.test && qualifiedName(traced.test),
    path: traced.test?.path,
    line: traced.failingLine,
    files: traced.testFiles.map(({ path }) => path),
    frames: productionFrames(traced).map(({ method }) => qualifiedName(method)),
  };
}

it('leaves out the frame of a mock that was told to throw', async () => {
  const files = {
    'src/main/java/a/Bank.java': 'package a; class Bank {\n void debit() { }\n void pay() { debit(); }\n}',
    'src/test/java/a/BankTest.java':
      'package a; class BankTest {\n void pays() { doThrow(refusal).when(bank).debit(); bank.pay(); }\n}',
  };
  const lines = [
    'at a.Bank.debit(Bank.java:2)',
    'at a.Bank.pay(Bank.java:3)',
    'at a.BankTest.pays(BankTest.java:2)',
  ];
  expect((await trace(files, 'a.BankTest', 'pays', ...lines)).frames).toEqual(['Bank.pay']);
});

describe('a Java failure', () => {
  const files = {
    'src/main/java/a/Cart.java': 'package a; class Cart {\n void pay() { debit(); }\n void debit() { }\n}',
    'src/test/java/a/BaseTest.java':
      'package a; class BaseTest {\n void inherited() { }\n void setUp() { }\n}',
    'src/test/java/a/CartTest.java': `package a; class CartTest extends BaseTest {
      void pays() { check(); }
      void check() { }
      class Empty { void pays() { } }
    }`,
  };

  it('is tied to its test, its line and the production frames, the root cause first', async () => {
    const traced = await trace(
      files,
      'a.CartTest',
      'pays',
      'at a.Cart.pay(Cart.java:2)',
      'at a.CartTest.check(CartTest.java:3)',
      'at a.CartTest.pays(CartTest.java:2)',
      'at org.junit.Runner.run(Runner.java:9)',
      'Caused by: a.Refused',
      'at a.Cart.debit(Cart.java:3)',
    );
    expect(traced).toMatchObject({ test: 'CartTest.pays', line: 2, frames: ['Cart.debit', 'Cart.pay'] });
  });

  it.each([
    ['an inherited test', 'a.CartTest', 'inherited', 'BaseTest.inherited'],
    ['a nested test', 'a.CartTest$Empty', 'pays', 'CartTest.Empty.pays'],
    ["a nested test's outer namesake", 'a.CartTest', 'pays()', 'CartTest.pays'],
    ['a parameterised test', 'a.CartTest', 'pays(int, String)[2]', 'CartTest.pays'],
  ])('finds %s by name alone', async (_, className, name, test) => {
    expect(await trace(files, className, name)).toMatchObject({ test, line: undefined });
  });

  it('finds a test with display names by its frames', async () => {
    const frames = ['at a.CartTest.check(CartTest.java:3)', 'at a.CartTest.pays(CartTest.java:2)'];
    expect(await trace(files, 'A cart', 'takes the money', ...frames)).toMatchObject({
      test: 'CartTest.pays',
      line: 2,
    });
  });

  it('is not taken for a Python module that its package spells', async () => {
    const traced = await trace(
      { 'a.py': 'def pays():\n  pass' },
      'a.OtherTest',
      'pays',
      'at a.OtherTest.pays(OtherTest.java:2)',
    );
    expect(traced.files).toEqual([]);
  });
});

it('finds a Kotlin test in a file and a folder that are named unlike its class and package', async () => {
  const files = {
    'src/test/kotlin/Carts.kt':
      'package a.b\nclass TillTest {\n fun `adds up`() { }\n}\nclass CartTest {\n fun `adds up`() { }\n}\n',
  };
  expect(await trace(files, 'a.b.CartTest', 'adds up()')).toMatchObject({ test: 'CartTest.adds up' });
  const frame = 'at a.b.CartTest$adds up$1.invoke(Carts.kt:6)';
  expect(await trace(files, 'a.b.CartTest', 'adds up', frame)).toMatchObject({
    test: 'CartTest.adds up',
    line: 6,
  });
});

describe('a Python failure', () => {
  const files = {
    'conftest.py': '@fixture\ndef till():\n  return 1',
    'other/conftest.py': '',
    'tests/base.py': 'class Base:\n  def test_inherited(self):\n    assert 0',
    'tests/test_cart.py': `cart = load()
def test_pays(till):
  @route("/")
  def index():
    pass
class TestCart(Base):
  class TestEmpty:
    def test_pays(self):
      assert 0`,
  };

  it.each([
    ['tests.test_cart', 'test_pays[a.b-(1)]', 'test_pays'],
    ['tests.test_cart.TestCart.TestEmpty', 'test_pays (count=2)', 'TestCart.TestEmpty.test_pays'],
  ])('finds %s %s, and the conftest.py above it', async (className, name, test) => {
    expect(await trace(files, className, name)).toMatchObject({
      test,
      files: ['tests/test_cart.py', 'conftest.py'],
    });
  });

  it('finds an inherited test by its frame', async () => {
    const traced = await trace(
      files,
      'tests.test_cart.TestCart',
      'test_inherited',
      'tests/base.py:3: AssertionError',
    );
    expect(traced).toMatchObject({ test: 'Base.test_inherited', line: 3 });
  });

  it("gives a nested function's decorator to the test that ran it", async () => {
    const traced = await trace(files, 'tests.test_cart', 'test_pays', 'tests/test_cart.py:3: ValueError');
    expect(traced).toMatchObject({ test: 'test_pays', line: 3 });
  });

  it("is tied to the module's own code when the module failed to load", async () => {
    const traced = await trace(files, '', 'tests.test_cart', 'tests/test_cart.py:1: in <module>');
    expect(traced).toMatchObject({ test: '<module>', line: 1 });
  });

  it('is read as Python when its message quotes a longer Java trace', async () => {
    const quoted = ['at a.B.c(B.java:1)', 'at a.B.d(B.java:2)'];
    const traced = await trace(
      files,
      'tests.test_cart',
      'test_pays',
      'File "tests/test_cart.py", line 3',
      ...quoted,
    );
    expect(traced.line).toBe(3);
  });
});

describe('a JavaScript or TypeScript failure', () => {
  const suite = (title) => `describe('${title}', () => {\n  it('adds %i', () => {\n    add();\n  });\n});\n`;
  const files = { 'web/a.test.js': suite('Till'), 'web/b.test.ts': suite('Bag') + suite('Cart') };

  it("finds Vitest's test by its path and titles", async () => {
    expect(await trace(files, 'b.test.ts', 'Cart > adds 2')).toMatchObject({ test: 'Cart.adds %i' });
  });

  it("finds Jest's test by its frame", async () => {
    const traced = await trace(
      files,
      'Cart adds 2',
      'Cart adds 2',
      'at Object.<anonymous> (/ci/web/b.test.ts:8:5)',
    );
    expect(traced).toMatchObject({ test: 'Cart.adds %i', line: 8 });
  });

  it("finds Jest's test by its titles when the trace names no test file", async () => {
    expect(await trace(files, 'Cart adds 2', 'Cart adds 2')).toMatchObject({
      test: 'Cart.adds %i',
      path: 'web/b.test.ts',
    });
    expect(await trace(files, 'Box adds 2', 'Box adds 2')).toMatchObject({ test: undefined });
  });
});

describe('a Go failure', () => {
  const test = 'package p\nfunc TestPay(t *T) {\n t.Run("in cash", func(t *T) {\n  t.Fail()\n })\n}';
  const files = {
    'api/go.mod': 'module example.com/shop/v2\n',
    'api/pay_test.go': test,
    'api/cart/add_test.go': 'package p',
    'api/cart/pay_test.go': test,
    'api/till/pay_test.go': test,
  };

  it.each([
    ['example.com/shop/v2', 'api/pay_test.go'],
    ['example.com/shop/v2/till', 'api/till/pay_test.go'],
    ['example.com/shop/v2/cart', 'api/cart/pay_test.go'],
  ])('finds the subtest and its line in the package %s', async (className, path) => {
    const traced = await trace(files, className, 'TestPay/in_cash', '    pay_test.go:4: no');
    expect(traced).toMatchObject({ test: 'TestPay.in_cash', path, line: 4, files: [path] });
  });

  it.each([
    ['TestPay/in_cash#01', 'TestPay.in_cash'],
    ['TestPay/a_row_of_a_table', 'TestPay'],
  ])('finds %s by name alone', async (name, found) => {
    expect(await trace(files, 'example.com/shop/v2/cart', name)).toMatchObject({ test: found });
  });
});
