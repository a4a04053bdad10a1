import { expect, it } from 'vitest';
import { writeFiles } from '../support/folders.js';
import { repositoryWith } from '../support/git.js';
import { namesOf, stateOf, suspectsFor, terminalIn } from './commands.js';
import { CART, manifest, prices, PYTEST, pythonTools, shop } from './python-tools.js';

const tools = pythonTools(
  PYTEST,
  'pytest-cov==5.0.0',
  'pytest-xdist==3.6.1',
  'django==4.2.30',
  'unittest-xml-reporting==3.2.0',
  'tox==4.25.0',
  'tblib==3.0.0',
);
const WRONG_RATE = 2;
const BASE = ['--base', 'main'];
const UNPROVED = [...BASE, '--prove', 'false'];

/** A pull request that gets the rate wrong. */
function pullRequest(files, path = 'src/shop/prices.py') {
  const { root, git, commit } = repositoryWith(files);
  git('checkout', '--quiet', '-b', 'change');
  commit({ [path]: prices(WRONG_RATE) });
  return root;
}

function expectBugFirst(result, rerun = 'pytest') {
  expect(result, result.log).toMatchObject({ warnings: [], flaky: [], stages: { rerun } });
  expect(result.suspects[0]).toMatchObject({
    name: 'gross',
    path: expect.stringMatching(/shop\/prices.py$/),
  });
  // Only coverage can rule this out.
  expect(namesOf(result.suspects)).not.toContain('discounted');
}

it('proves the cause in a uv project, whose editable install has no pip, and writes nothing to it', () => {
  const group = `[dependency-groups]\ndev = ["${PYTEST}"]\n`;
  const { root, git, commit } = repositoryWith({ ...shop(20), 'pyproject.toml': manifest(group) });
  git('checkout', '--quiet', '-b', 'change');
  commit({ 'src/shop/prices.py': prices(12), 'src/shop/cart.py': CART.replaceAll('items', 'lines') });
  const { diagnose, run, locate } = terminalIn(root, tools.env);

  const result = diagnose('uv run pytest', BASE);
  expectBugFirst(result);
  expect(result.failures[0].reproduce).toMatchObject({
    args: ['python', '-m', 'pytest', 'tests/test_cart.py::test_sum[a::b \\n]'],
  });
  expect(result).toMatchObject({ outcome: 'proved', failures: [{ onBase: 'passes' }] });
  expect(result.suspects[0].proof.patch).toContain('-    rate = 12\n+    rate = 20\n');

  run('uv run pytest --junitxml=junit.xml', 1);
  const before = stateOf(root);
  const separate = locate(...BASE);
  expectBugFirst(separate);
  expect(separate.outcome).toBe('proved');
  expect(stateOf(root)).toEqual(before);
});

it('follows tox to its installed copy, and passes over a .venv that holds the last release', () => {
  const { root, git, commit } = repositoryWith({
    ...shop(20),
    'tox.ini': `[testenv]\ndeps = ${PYTEST}\nset_env = PYTHONPATH=elsewhere\ncommands = pytest {posargs}\n`,
  });
  const { diagnose, run, locate } = terminalIn(root, tools.env);
  run('uv venv');
  run(`uv pip install --python .venv . ${PYTEST}`);
  git('checkout', '--quiet', '-b', 'change');
  commit({ 'src/shop/prices.py': prices(WRONG_RATE) });

  const result = diagnose([tools.bin('tox'), '-e', 'py'], BASE);
  expectBugFirst(result);
  expect(result.log).toContain('.tox/py/bin/python');
  expect(result.outcome).toBe('proved');

  run('.tox/py/bin/pytest --junitxml=junit.xml', 1);
  const separate = locate(...UNPROVED);
  expectBugFirst(separate);
  expect(separate.log).toContain('.tox/py/bin/python');
});

it("measures whatever the project's settings for coverage.py and xdist say", () => {
  const settings = `[tool.pytest.ini_options]
addopts = "-n 1 -x --cov=shop --cov-fail-under=99"
pythonpath = ["src"]

[tool.coverage.paths]
source = ["*/site-packages", "src"]

[tool.coverage.run]
omit = ["*/prices.py"]
`;
  const root = pullRequest({ ...shop(20), 'pyproject.toml': manifest(settings) });
  const { diagnose } = terminalIn(root, tools.env);
  // coverage.py itself refuses these paths, which pytest counts as an internal error.
  expectBugFirst(diagnose([tools.bin('pytest')], UNPROVED, 3));
});

it("re-runs Django's runner, with its settings and its database", () => {
  const files = {
    '.gitignore': '__pycache__\n*.xml\n',
    'manage.py': `import os, sys
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "settings")
from django.core.management import execute_from_command_line
execute_from_command_line(sys.argv)
`,
    'settings.py': `INSTALLED_APPS = ["shop"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3"}}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
`,
    'shop/__init__.py': '',
    'shop/prices.py': prices(20),
    'shop/cart.py': CART,
    'shop/models.py':
      'from django.db import models\n\nclass Item(models.Model):\n    cents = models.IntegerField()\n',
    'shop/tests.py': `from django.test import TestCase
from shop.cart import total
from shop.models import Item

class Taxed(TestCase):
    def test_sum(self):
        self.assertEqual(total([Item.objects.create(cents=100).cents], True), 120)

    def test_nothing(self):
        self.assertEqual(total([], True), 0)

class Plain(TestCase):
    def test_sum(self):
        self.assertEqual(total([100], False), 100)
`,
  };
  const { diagnose, run, locate } = terminalIn(pullRequest(files, 'shop/prices.py'), tools.env);
  const test = [tools.bin('python'), 'manage.py', 'test'];
  const result = diagnose([...test, '--parallel', '2'], UNPROVED);
  expectBugFirst(result, 'django');
  expect(result.failures[0].reproduce.args).toEqual([
    'python',
    'manage.py',
    'test',
    'shop.tests.Taxed.test_sum',
  ]);

  run([...test, '--testrunner', 'xmlrunner.extra.djangotestrunner.XMLTestRunner'], 1);
  expectBugFirst(locate(...UNPROVED, '--python', tools.bin('python')), 'django');
});

it('keeps the candidates of a test that is skipped on the re-run, and measures a doctest', () => {
  const files = {
    ...shop(20, 'shop'),
    'shop/cart.py': CART.replace(
      '    price =',
      '    """\n    >>> total([100], True)\n    120\n    """\n    price =',
    ),
    'shop/stock.py': 'def left(count):\n    return count - 1\n',
    'tests/test_cart.py': '',
    'tests/test_stock.py': `import os, pytest
from shop.stock import left

@pytest.mark.skipif("WAREHOUSE" not in os.environ, reason="no warehouse")
def test_left():
    assert left(3) == 2
`,
  };
  const root = pullRequest(files, 'shop/prices.py');
  writeFiles(root, { 'shop/stock.py': 'def left(count):\n    return count + 1\n' });
  const command = [tools.bin('python'), '-m', 'pytest', '--doctest-modules', '--junitxml=junit.xml'];
  terminalIn(root, { WAREHOUSE: '1' }).run(command, 1);
  const result = terminalIn(root).locate(...UNPROVED, '--python', tools.bin('python'));
  expect(result).toMatchObject({ flaky: [], stages: { rerun: 'pytest' } });
  expect(suspectsFor(result, 'test_left')[0]).toBe('left');
  expect(suspectsFor(result, 'shop.cart.total')).toEqual(['gross', 'total']);
});

it('gets results and coverage when make replaces PYTHONPATH', () => {
  const makefile = `test:\n\tPYTHONPATH=src ${tools.bin('pytest')}\n`;
  const { diagnose } = terminalIn(pullRequest({ ...shop(20), Makefile: makefile }));
  expectBugFirst(diagnose('make test', [...UNPROVED, '--python', tools.bin('python')], 2));
});

it('repeats the collection when a conftest.py did not load, and so pytest wrote no report', () => {
  const { root, git, commit } = repositoryWith({
    'rates.py': 'VAT = 20\n',
    'conftest.py': 'from rates import VAT\n',
    'pytest.ini': '',
  });
  git('checkout', '--quiet', '-b', 'change');
  commit({ 'rates.py': 'TAX = 20\n' });
  expect(terminalIn(root, tools.env).locate(...BASE, '--python', tools.bin('python'))).toMatchObject({
    outcome: 'build-failed',
    failures: [{ location: { path: 'conftest.py', line: 1 } }],
    suspects: [{ path: 'rates.py' }],
  });
});
