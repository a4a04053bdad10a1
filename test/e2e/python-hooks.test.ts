import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { pytest } from '../../src/runners/python/pytest.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { runnerIn } from '../runners/harness.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { namesOf, terminalIn } from './commands.js';
import { prices, PYTEST, pythonTools, shop } from './python-tools.js';

const tools = pythonTools(PYTEST);
const inFile = (...names) => names.map((name) => ({ className: 'test_a', name, trace: '' }));
const TAXED = { className: 'tests.test_cart', name: 'test_sum[a::b \\n]', trace: '' };
const runner = (files) => runnerIn(folderWith(files), pytest, { options: { python: tools.bin('python') } });
const resultsOf = (run) => Object.fromEntries(run.tests.map(({ id, result }) => [id.split('#')[1], result]));
const linesOf = (run, name, path) =>
  [...(run.coverage.find(({ tests }) => tests[0].endsWith(`#${name}`)).lines.get(path) ?? [])].sort(
    (a, b) => a - b,
  );

describe('a re-run', () => {
  it('credits each test with its own lines, its threads and processes, and the set-up that it shares', async () => {
    const { run } = await runner({
      'lib.py': ['a', 'b', 'c', 'd'].map((name) => `def ${name}():\n    return 1\n`).join(''),
      'test_a.py': `import subprocess, sys, threading, pytest, lib
@pytest.fixture(scope="module")
def shared(): return lib.a()
def test_first(shared): lib.b()
def test_second(shared):
    thread = threading.Thread(target=lib.b)
    thread.start(); thread.join()
    assert not lib.c()
def test_process(): subprocess.run([sys.executable, "-c", "import lib; lib.d()"], env={}, check=True)
`,
    });
    const measured = await run(inFile('test_first', 'test_second', 'test_process'), { measure: true });
    const bodies = (name) => linesOf(measured, name, 'lib.py').filter((line) => line % 2 === 0);
    expect(['test_first', 'test_second', 'test_process'].map(bodies)).toEqual([[2, 4], [2, 4, 6], [8]]);
    expect(measured.tests[1]).toMatchObject({
      result: 'failed',
      message: expect.stringContaining('assert not 1'),
    });
  });

  it('lets no test that crashes, is missing or does not load cancel another', async () => {
    const { run } = await runner({
      'test_a.py':
        'import os\ndef test_dies(): os._exit(3)\ndef test_after(): pass\ndef test_other(): 1 / 0\n',
      'test_b.py': 'import nothing_such\ndef test_b(): pass\n',
    });
    const unloaded = { className: 'test_b', name: 'test_b' };
    const all = await run([...inFile('test_dies', 'test_gone', 'test_after'), unloaded]);
    expect(resultsOf(all)).toEqual({ test_dies: 'failed', test_after: 'passed' });
    expect(await run([unloaded])).toMatchObject({ status: 'build-error' });
    expect(await run(inFile('test_gone'))).toMatchObject({ status: 'complete', tests: [] });
    expect((await run([{ className: '', name: 'test_b' }])).tests).toMatchObject([
      { result: 'failed', message: "ModuleNotFoundError: No module named 'nothing_such'" },
    ]);
  });

  it('runs the files beside a test first when asked for the whole', async () => {
    const { run } = await runner({
      'test_0.py': 'import os\ndef test_spoils(): os.environ["SPOILT"] = "1"\n',
      'test_a.py': 'import os\ndef test_clean(): assert "SPOILT" not in os.environ\n',
    });
    expect(resultsOf(await run(inFile('test_clean')))).toEqual({ test_clean: 'passed' });
    expect(resultsOf(await run(inFile('test_clean'), { whole: true }))).toMatchObject({
      test_clean: 'failed',
    });
  });

  it("tells unittest's subtests apart, and fails the tests of a class whose set-up fails", async () => {
    const { run } = await runner({
      'junit.xml': '<testsuite><testcase name="a" timestamp="0"/></testsuite>',
      'test_a.py': `import unittest
class Rows(unittest.TestCase):
    def test_even(self):
        for n in (1, 2):
            with self.subTest(n=n): self.assertEqual(n % 2, 0)
class Broken(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise KeyError("k")
    def test_one(self): pass
`,
    });
    const rows = ['test_even (n=1)', 'test_even (n=2)'].map((name) => ({ className: 'test_a.Rows', name }));
    expect(resultsOf(await run([...rows, { className: 'test_a.Broken', name: 'test_one' }]))).toMatchObject({
      'test_even (n=1)': 'failed',
      'test_even (n=2)': 'passed',
      test_one: 'failed',
    });
  });
});

describe("the sandbox's code", () => {
  const SETUPTOOLS = `[project]\nname = "shop"\nversion = "1"\n[tool.setuptools]\npackage-dir = { shop = "code" }\n`;

  async function installed(files, ...how) {
    const root = folderWith(files);
    const { run } = terminalIn(root, tools.env);
    run('uv venv');
    run(['uv', 'pip', 'install', '--python', '.venv', PYTEST, ...how]);
    return root;
  }

  it.each([
    [
      'an editable install with a finder',
      { ...shop(21, 'code'), 'pyproject.toml': SETUPTOOLS },
      'code',
      ['-e', '.'],
    ],
    ['an installed copy', shop(21), 'src/shop', ['.']],
  ])('runs in place of %s, also when a file keeps its size or is gone', async (_, files, folder, how) => {
    const { run } = await runnerIn(await installed(files, ...how), pytest);
    const path = `${folder}/prices.py`;
    const first = await run([TAXED], { measure: true });
    expect(first).toMatchObject({ ranSandbox: true, tests: [{ result: 'failed' }] });
    expect(linesOf(first, TAXED.name, path)).toContain(6);
    const undone = await run([TAXED], { files: { [path]: prices(20) } });
    expect(undone).toMatchObject({ ranSandbox: true, tests: [{ result: 'passed' }] });
    expect(await run([TAXED], { files: { [path]: null } })).toMatchObject({ status: 'build-error' });
  });

  it('is doubted when the only environment holds another release, and the test passes', async () => {
    const root = await installed(shop(21), '.');
    writeFiles(root, { 'src/shop/prices.py': prices(20) });
    const { run } = await runnerIn(root, pytest);
    expect(await run([TAXED])).toMatchObject({
      ranSandbox: false,
      doubt: expect.stringContaining('another release'),
    });
  });
});

describe('watching a command', () => {
  async function watched(files, command, status, env = {}) {
    const root = folderWith(files);
    const scratch = join(folderWith({ 'pytest/.keep': '' }), 'pytest');
    const watch = pytest.watch({ workspace: openWorkspace(root), command, env, scratch });
    const [plain, seen] = [env, { ...env, ...watch.env }].map((variables) => {
      const { stdout, stderr } = terminalIn(root, variables).run([tools.bin('python'), ...command], status);
      return `${stdout}${stderr}`.replace(/\d+\.\d+s/g, '');
    });
    expect(seen).toBe(plain);
    return watch.finish('');
  }

  it("leaves pytest's output as it is, and ignores a pytest that a test starts", async () => {
    const { results, invocations } = await watched(
      {
        'inner/check.py': 'def test_inner(): assert False\n',
        'test_a.py': `import subprocess, sys, pytest
def test_nested(): assert subprocess.run([sys.executable, "-m", "pytest", "inner/check.py"]).returncode == 1
def test_wrong(): assert 1 == 2
@pytest.mark.skip
def test_later(): pass
`,
      },
      ['-W', 'error', '-m', 'pytest', '-q'],
      1,
    );
    expect(results).toMatchObject({
      testCount: 2,
      failures: [{ id: 'test_a#test_wrong', message: 'assert 1 == 2' }],
    });
    expect(invocations).toMatchObject([
      { program: tools.bin('python'), args: ['-Werror', '-m', 'pytest', '-q'] },
    ]);
  });

  it("leaves unittest's output as it is, and runs the project's own sitecustomize", async () => {
    const { results } = await watched(
      {
        'site/sitecustomize.py': 'print("customized")',
        'test_a.py':
          'import unittest\nclass A(unittest.TestCase):\n    def test_a(self): self.assertTrue(0)\n',
        'test_b.py': 'import nothing_such\n',
      },
      ['-m', 'unittest'],
      1,
      { PYTHONPATH: 'site' },
    );
    expect(namesOf(results.failures)).toEqual(['test_a', 'test_b']);
    expect(results.failures[1]).toMatchObject({
      kind: 'build',
      message: "ModuleNotFoundError: No module named 'nothing_such'",
    });
    expect(results.failures[0].trace).toMatch(/test_a.py", line 3, in test_a/);
  });

  it('has no results for a program that runs no test', async () => {
    const seen = await watched({}, ['-c', 'import sys, unittest; print(sys.path)'], 0);
    expect(seen).toEqual({ results: undefined, invocations: [] });
  });
});
