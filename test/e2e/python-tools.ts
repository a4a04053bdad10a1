import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { terminalIn } from './commands.js';

export const PYTEST = 'pytest==8.3.5';
const UV = 'uv==0.13.15';
/** The interpreter whose environments run the projects' tests. */
const PYTHON = process.env.FARLOC_TEST_PYTHON ?? 'python3';

/** Installs uv and these packages, once for the file, in an environment outside every project. */
export function pythonTools(...packages) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'farloc-python-')));
  const bin = join(folder, 'uv', 'bin');
  const env = { PATH: [bin, process.env.PATH].join(delimiter), UV_PYTHON_DOWNLOADS: 'never' };
  const shared = join(folder, 'shared');
  beforeAll(() => {
    const { run } = terminalIn(folder, env);
    env.UV_PYTHON = run([PYTHON, '-c', 'import sys; print(sys.executable, end="")']).stdout;
    run(`python3 -m pip install --quiet --target uv ${UV}`);
    run('uv venv shared');
    run(['uv', 'pip', 'install', '--python', shared, ...packages]);
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return { env, bin: (name) => join(shared, 'bin', name) };
}

export const prices = (rate) => `def net(cents):
    return cents


def gross(cents):
    rate = ${rate}
    return cents + cents * rate // 100


def discounted(cents):
    return cents - 5
`;

export const CART = `from shop import prices


def total(items, taxed):
    price = prices.gross if taxed else prices.net
    return sum(price(cents) for cents in items)
`;

export const CART_TESTS = `import pytest
from shop.cart import total


@pytest.mark.parametrize("taxed, cents", [(False, 100), (True, 120)], ids=["plain", "a::b \\n"])
def test_sum(taxed, cents):
    assert total([100], taxed) == cents


def test_nothing():
    assert total([], True) == 0
`;

export const manifest = (more = '') => `[project]
name = "shop"
version = "1.0"
description = ""
requires-python = ">=3.8"

[build-system]
requires = ["flit_core==3.12.0"]
build-backend = "flit_core.buildapi"
${more}`;

/** A package in the src layout. Its tests pass while the rate is 20. */
export const shop = (rate, folder = 'src/shop') => ({
  '.gitignore': '.venv\n.tox\n.nox\n__pycache__\n*.xml\n*.egg-info\n.coverage\nuv.lock\n',
  'pyproject.toml': manifest(),
  [`${folder}/__init__.py`]: '',
  [`${folder}/prices.py`]: prices(rate),
  [`${folder}/cart.py`]: CART,
  'tests/test_cart.py': CART_TESTS,
});
