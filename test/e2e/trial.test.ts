import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa, execaSync } from 'execa';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../src/system/package-files.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { repositoryWith } from '../support/git.js';

const CLI = join(process.env.FARLOC_TEST_DIST ?? packageFile('dist'), 'cli', 'index.js');

const RATES = 'def tax(net):\n    return net\n';
const TEST = `import unittest
from shop.rates import tax

class Rates(unittest.TestCase):
    def test_tax(self):
        self.assertEqual(tax(10), TAXED)
`;

/** The last commit adds one line with room for a slip. The project is installed as editable, and has unsaved work. */
function shop() {
  const repository = repositoryWith({
    '.gitignore': '.venv\n__pycache__\n',
    'src/shop/__init__.py': '',
    'src/shop/rates.py': RATES,
    'test_rates.py': TEST.replace('TAXED', '10'),
  });
  const { root, commit } = repository;
  commit({
    'src/shop/rates.py': RATES.replace('return net', 'return net + 2'),
    'test_rates.py': TEST.replace('TAXED', '12'),
  });
  execaSync('python3', ['-m', 'venv', '--without-pip', '.venv'], { cwd: root });
  const [python] = readdirSync(join(root, '.venv/lib'));
  writeFiles(root, {
    [`.venv/lib/${python}/site-packages/__editable__.shop.pth`]: `${root}/src\n`,
    'src/shop/rates.py': 'not finished',
  });
  return repository;
}

async function trial(cwd, ...args) {
  const TMPDIR = folderWith();
  const result = await execa(process.execPath, [CLI, 'trial', '--encoder', 'none', ...args], {
    cwd,
    reject: false,
    env: { TMPDIR },
  });
  expect(readdirSync(TMPDIR)).toEqual([]);
  return result;
}

function contentsOf(root) {
  const files = readdirSync(root, { recursive: true }).filter(
    (path) => statSync(join(root, path)).isFile() && !path.startsWith('.venv/bin/python'),
  );
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(root, path), 'latin1')]));
}

describe('farloc trial', () => {
  it('breaks the last commit in a copy, finds the cause, and changes nothing', async () => {
    const { root } = shop();
    const before = contentsOf(root);
    const { stdout, stderr, exitCode } = await trial(
      root,
      '--',
      join(root, '.venv/bin/python'),
      '-m',
      'unittest',
    );
    expect(stderr).toMatch(/Case 1 of 20: \w{7}, wrong \w+ at src\/shop\/rates.py:2: ranked 1\./);
    expect(stdout).toMatch(/^1 case from 1 commit\. The recent commits had no more to give\./);
    expect(stdout).toContain('The cause came first:  1 of 1 (100%); the true share may be 21% to 100%');
    expect(stdout).toMatch(/Keep min-confidence: [\d.]+\. Fewer than 10 comments/);
    expect(exitCode).toBe(0);
    expect(contentsOf(root)).toEqual(before);
  });

  it('ends a command that outlasts the time limit', async () => {
    const { stdout, exitCode } = await trial(shop().root, '--time-limit', '1', '--', 'sleep', '600');
    expect([stdout, exitCode]).toEqual(['No case was made. The time was up; --time-limit gives more.', 1]);
  });

  it.each([
    [
      ['--', 'sh', '-c', 'echo no database; exit 3'],
      /fails in a copy of \w{7}, before anything is broken.*\nno database$/,
      1,
    ],
    [['--', 'true'], /passed, but gave no test results/, 1],
    [['--', 'mvn', 'install'], /^"install" would ship the code that a trial breaks/, 1],
    [['--cases', 'many', '--', 'true'], /cases must be a whole number from 1 to 1000, but got "many"/, 2],
  ])('explains why it cannot run with %j', async (args, message, code) => {
    const { stderr, exitCode } = await trial(shop().root, ...args);
    expect(stderr).toMatch(message);
    expect(exitCode).toBe(code);
  });

  it('asks for history', async () => {
    expect((await trial(repositoryWith({ 'a.py': '' }).root, '--', 'true')).stderr).toMatch(
      /git fetch --deepen/,
    );
    expect((await trial(folderWith(), '--', 'true')).stderr).toMatch(/has no git history/);
  });
});
