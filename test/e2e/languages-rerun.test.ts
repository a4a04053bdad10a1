import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith, writeFiles } from '../support/folders.js';
import { checkOut, locate, run } from './languages-tools.js';

const namesOf = (list) => list.map(({ name }) => name);

it("re-runs one row of a pytest test in the project's own environment, which has xdist on and no coverage.py", () => {
  const root = folderWith({
    '.gitignore': '.venv',
    'pyproject.toml': '[tool.pytest.ini_options]\naddopts = "-n 1"\npythonpath = ["."]\n',
    'shop.py':
      'def net():\n    return 1\n\ndef gross():\n    return 3\n\ndef price(taxed):\n    return gross() if taxed else net()\n',
    'tests/test_shop.py': `import os, pytest, shop

@pytest.mark.parametrize("taxed, cents", [(False, 1), (True, 2)])
def test_price(taxed, cents):
    assert shop.price(taxed) == cents

def test_once():
    assert os.path.exists("junit.xml")
`,
  });
  run(root, 'python3 -m venv .venv');
  run(root, '.venv/bin/python -m pip install --quiet pytest==8.4.2 pytest-xdist==3.8.0');
  run(root, '.venv/bin/python -m pytest --junitxml=junit.xml', 1);
  const result = locate(root, '--rerun', 'pytest');
  expect(result).toMatchObject({ warnings: [], stages: { rerun: 'pytest' } });
  expect(namesOf(result.failures)).toEqual(['test_price[True-2]']);
  expect(namesOf(result.flaky)).toEqual(['test_once']);
  expect(namesOf(result.suspects).sort()).toEqual(['gross', 'price']);
});

it('re-runs a Jest test that the report names by a template of its own, and leaves that report as it was', () => {
  const root = checkOut('javascript-league', folderWith());
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  manifest.jest.reporters = [
    ['jest-junit', { classNameTemplate: '{classname}', titleTemplate: '{title}', ancestorSeparator: ' › ' }],
  ];
  writeFiles(root, { 'package.json': JSON.stringify(manifest) });
  run(root, 'npm test', 1);
  const report = readFileSync(join(root, 'junit.xml'), 'utf8');
  const result = locate(root, '--rerun', 'jest');
  expect(result).toMatchObject({ warnings: [], stages: { rerun: 'jest' } });
  expect(namesOf(result.suspects)).toContain('compareTeams');
  expect(namesOf(result.suspects)).not.toContain('formatRow');
  expect(readFileSync(join(root, 'junit.xml'), 'utf8')).toBe(report);
});

it('ranks a Go panic by its stack, and says why the re-run has no coverage', () => {
  const root = checkOut('go-transit', folderWith());
  writeFiles(root, {
    'fare/card_test.go':
      'package fare\n\nimport "testing"\n\nfunc TestNoRoute(t *testing.T) {\n\tPrice(nil, 12)\n}\n',
  });
  run(root, 'gotestsum --junitfile junit.xml ./...', 1);
  const result = locate(root, '--rerun', 'go');
  expect(namesOf(result.suspects.slice(0, 2)).sort()).toEqual(['Price', 'zonesCrossed']);
  expect(result.warnings[0]).toContain('Go writes no coverage when a test panics');
});
