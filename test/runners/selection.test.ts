import { describe, expect, it } from 'vitest';
import { createPathResolver } from '../../src/reports/paths.js';
import { testTools } from '../../src/runners/index.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { folderWith } from '../support/folders.js';

/** What `rerun: auto` makes of a test. */
async function select(files, className, name, sourcePath) {
  const workspace = openWorkspace(folderWith(files));
  const checkout = {
    workspace,
    files: new Set(await workspace.listFiles()),
    resolve: await createPathResolver(workspace),
  };
  const source = sourcePath && { path: sourcePath, name, owners: [] };
  const test = { className, name, report: 'junit.xml', source };
  const tool = testTools.find((candidate) => candidate.select(test, checkout));
  return tool && { tool: tool.name, ...tool.select(test, checkout) };
}

describe('pytest', () => {
  const files = { 'api/pyproject.toml': '', 'api/tests/test_cart.py': '', 'api/tests/base.py': '' };

  it.each([
    ['tests.test_cart', 'test_pays', './tests/test_cart.py::test_pays'],
    [
      'tests.test_cart.TestCart.TestEmpty',
      'test_pays[1-a b]',
      './tests/test_cart.py::TestCart::TestEmpty::test_pays[1-a b]',
    ],
    ['tests.test_cart', 'test_pays[a::b\\n]', './tests/test_cart.py::test_pays'],
    ['test_cart.CartTest', 'test_pays (count=2)', './tests/test_cart.py::CartTest::test_pays'],
  ])('selects %s %s in its own project', async (className, name, filter) => {
    expect(await select(files, className, name)).toMatchObject({
      tool: 'pytest',
      project: 'api',
      filters: [filter],
    });
  });

  it('runs an inherited test in the class that failed', async () => {
    const { filters } = await select(files, 'tests.test_cart.TestCart', 'test_pays', 'api/tests/base.py');
    expect(filters).toEqual(['./tests/test_cart.py::TestCart::test_pays']);
  });

  it('runs the whole of a module that failed to load', async () => {
    expect(await select(files, '', 'tests.test_cart')).toMatchObject({
      filters: ['./tests/test_cart.py'],
      isWide: true,
    });
  });

  it('runs above the tests folder when no file marks a project', async () => {
    expect(await select({ 'tests/test_a.py': '' }, 'test_a.ATest', 'test_a')).toMatchObject({ project: '.' });
  });
});

describe('Jest and Vitest', () => {
  const files = {
    'package.json': '{ "devDependencies": { "jest": "30", "vitest": "4" } }',
    'packages/ui/package.json': '{}',
    'packages/ui/cart.test.ts': '',
  };
  const path = 'packages/ui/cart.test.ts';

  it.each([
    ['Cart pays', 'jest', '.'],
    [path, 'vitest', '.'],
    ['cart.test.ts', 'vitest', 'packages/ui'],
  ])('are told apart by the class name %s in a project with both', async (className, tool, project) => {
    expect(await select(files, className, 'Cart pays', path)).toMatchObject({ tool, project, path });
  });

  it('match the whole title as text, however the report joined the suites', async () => {
    const pattern = new RegExp((await select(files, path, 'Cart > pays $1.50 (a|b)')).filters[0]);
    const names = [
      'Cart pays $1.50 (a|b)',
      'Cart > pays $1.50 (a|b)',
      'Cart pays $1x50 (a|b)',
      'Cart pays $1.50 (a|b) twice',
    ];
    expect(names.map((name) => pattern.test(name))).toEqual([true, true, false, false]);
  });

  it('run the whole of a file that failed to load', async () => {
    expect(await select(files, path, path)).toMatchObject({ isWide: true });
  });

  it("leave another runner's tests alone", async () => {
    const mocha = { 'package.json': '{ "devDependencies": { "mocha": "11" } }', 'a.test.js': '' };
    expect(await select(mocha, 'pays', 'Cart pays', 'a.test.js')).toBeUndefined();
  });
});

describe('go test', () => {
  const files = { 'api/go.mod': 'module example.com/shop\n', 'api/cart/cart_test.go': '' };

  it('selects each level of a subtest as text, in the module of its package', async () => {
    expect(await select(files, 'example.com/shop/cart', 'TestPay/1+1_(a|b)')).toEqual({
      tool: 'go',
      project: 'api',
      path: 'api/cart/cart_test.go',
      filters: ['^TestPay$/^1\\+1_\\(a\\|b\\)$'],
    });
  });

  it.each([
    ['example.com/shop/cart', 'TestMain'],
    ['example.com/other', 'TestPay'],
  ])('does not select %s %s', async (className, name) => {
    expect(await select(files, className, name)).toBeUndefined();
  });
});
