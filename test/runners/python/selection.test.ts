import { describe, expect, it } from 'vitest';
import { pytest } from '../../../src/runners/python/pytest.js';
import { folderWith } from '../../support/folders.js';
import { runnerIn } from '../harness.js';

const FILES = {
  'api/pyproject.toml': '',
  'api/tests/test_cart.py': '',
  'api/tests/base.py': '',
  'api/shop/cart.py': '',
  'api/docs/usage.rst': '',
  'api/tests/v1.2/test_old.py': '',
};
const CART = 'api/tests/test_cart.py';

async function select(test, files = FILES) {
  const runner = await runnerIn(folderWith(files), pytest);
  const selected = runner.select(test);
  return { ...selected, command: pytest.reproduce(selected, runner.tree).join(' ') };
}

describe('selecting a Python test', () => {
  it.each([
    ['tests.test_cart', 'test_pays', `${CART}::test_pays`],
    [
      'tests.test_cart.TestCart.TestEmpty',
      'test_pays[1-a b]',
      `${CART}::TestCart::TestEmpty::test_pays[1-a b]`,
    ],
    ['tests.test_cart', 'test_pays[a::b\\n]', `${CART}::test_pays[a::b\\n]`],
    ['tests.test_cart', 'test_pays[a@b]@database', `${CART}::test_pays[a@b]`],
    ['test_cart.CartTest', 'test_pays (count=2)', `${CART}::CartTest::test_pays`],
    ['shop.cart', 'shop.cart.total', 'api/shop/cart.py::shop.cart.total'],
    ['docs.usage.rst', 'usage.rst', 'api/docs/usage.rst::usage.rst'],
  ])('finds %s %s in its own project', async (className, name, filter) => {
    expect(await select({ className, name })).toMatchObject({
      project: 'api',
      filters: [filter],
      isWide: false,
    });
  });

  it('takes an inherited test in the class that failed', async () => {
    const source = { path: 'api/tests/base.py', name: 'test_pays', owners: [] };
    const { filters } = await select({ className: 'tests.test_cart.TestCart', name: 'test_pays', source });
    expect(filters).toEqual([`${CART}::TestCart::test_pays`]);
  });

  it('goes by the file when a folder has a dot in its name', async () => {
    const file = 'api/tests/v1.2/test_old.py';
    const { filters } = await select({ className: 'tests.v1.2.test_old.TestOld', name: 'test_a', file });
    expect(filters).toEqual([`${file}::TestOld::test_a`]);
  });

  it.each([
    ['', 'tests.test_cart', CART],
    ['unittest.loader._FailedTest', 'tests.test_cart', CART],
    ['tests.test_cart.CartTest', 'setUpClass', `${CART}::CartTest`],
  ])('takes all that failed as a whole: %s %s', async (className, name, filter) => {
    expect(await select({ className, name })).toMatchObject({ filters: [filter], isWide: true });
  });

  it('runs above the tests folder when no file marks a project', async () => {
    const selected = await select({ className: 'test_a.ATest', name: 'test_a' }, { 'tests/test_a.py': '' });
    expect(selected.project).toBe('.');
  });
});

describe('the command for one Python test', () => {
  const test = { className: 'tests.test_cart.CartTest', name: 'test_pays' };
  const unittestReport = { 'junit.xml': '<testsuite><testcase name="a" timestamp="0"/></testsuite>' };

  it.each([
    [{}, 'python -m pytest tests/test_cart.py::CartTest::test_pays'],
    [unittestReport, 'python -m unittest tests.test_cart.CartTest.test_pays'],
    [{ ...unittestReport, 'api/manage.py': '' }, 'python manage.py test tests.test_cart.CartTest.test_pays'],
  ])('uses the runner that wrote the report: %#', async (files, command) => {
    expect((await select(test, { ...FILES, ...files })).command).toBe(command);
  });

  it('turns doctests on', async () => {
    const { command } = await select({ className: 'shop.cart', name: 'shop.cart.total' });
    expect(command).toBe('python -m pytest --doctest-modules shop/cart.py::shop.cart.total');
  });
});
