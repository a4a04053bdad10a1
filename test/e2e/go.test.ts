import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { go } from '../../src/runners/go/go.js';
import { runnerIn } from '../runners/harness.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { repositoryWith } from '../support/git.js';
import { suspectsFor, terminalIn } from './commands.js';

const goMod = (name, more = '') => `module example.com/${name}\n\ngo 1.21\n${more}`;
const testFile = (name, imports, code) =>
  `package ${name}\n\nimport (\n${['testing', ...imports].map((path) => `\t"${path}"\n`).join('')})\n\n${code}\n`;
const prices = (rate) => `package prices

func Gross(cents int) int {
	rate := ${rate}
	return cents + cents*rate/100
}

func Discounted(cents int) int {
	return cents - 5
}
`;
const cart = (name = 'items') => `package cart

import "example.com/shop/prices"

func Total(${name} []int) (sum int) {
	for _, cents := range ${name} {
		sum += prices.Gross(cents)
	}
	return sum
}
`;
const TOTAL_TESTS = `func TestTotal(t *testing.T) {
	t.Run("one item", func(t *testing.T) {
		if got := Total([]int{100}); got != 120 {
			t.Errorf("got %d", got)
		}
	})
}

func TestNothing(t *testing.T) {
	if Total(nil) != 0 {
		t.Fail()
	}
}`;
const shop = (rate) => ({
  'go.mod': goMod('shop'),
  'prices/prices.go': prices(rate),
  'cart/cart.go': cart(),
  'cart/cart_test.go': testFile('cart', [], TOTAL_TESTS),
});

describe('farloc run', () => {
  it('proves the cause through make, with the tags and variables that make gave go test', () => {
    const guard = 'func init() {\n\tif os.Getenv("SHOP") != "open" {\n\t\tpanic("closed")\n\t}\n}';
    const { root, git, commit } = repositoryWith({
      ...shop(20),
      Makefile: 'test:\n\t@SHOP=open go test -tags taxed ./...\n',
      'cart/cart.go': `//go:build taxed\n\n${cart()}`,
      'cart/cart_test.go': testFile('cart', ['os'], `${guard}\n\n${TOTAL_TESTS}`),
    });
    git('checkout', '--quiet', '-b', 'change');
    commit({ 'prices/prices.go': prices(12), 'cart/cart.go': `//go:build taxed\n\n${cart('lines')}` });
    const result = terminalIn(root).diagnose('make test', ['--base', 'main'], 2);
    expect(result.log).toMatch(/^--- FAIL: TestTotal .*\n {4}--- FAIL: TestTotal\/one_item/);
    expect(result, result.log).toMatchObject({ warnings: [], failures: [{ name: 'TestTotal/one_item' }] });
    expect(result.suspects[0].name).toBe('Gross');
    expect(result.outcome).toBe('proved');
    expect(result.suspects[0].proof.patch).toContain('-\trate := 12\n+\trate := 20\n');
    expect(git('status', '--porcelain')).toBe('');
  });

  it('measures a test that panics, and one whose failure is followed by over 64 KB of output', () => {
    const head = {
      ...shop(2),
      'cart/loud_test.go': testFile(
        'cart',
        ['fmt', 'strings'],
        'func TestLoud(t *testing.T) {\n\tfmt.Print(strings.Repeat("noise\\n", 20000), "no end of line")\n}',
      ),
      'stock/stock.go': `package stock

func last(shelves []int) int {
	return len(shelves)
}

func Top(shelves []int) int {
	return shelves[last(shelves)]
}

func Bottom(shelves []int) int {
	return shelves[0]
}
`,
      'stock/stock_test.go': testFile(
        'stock',
        [],
        'func TestTop(t *testing.T) {\n\tt.Run("one", func(t *testing.T) { Top([]int{1}) })\n}',
      ),
    };
    const stock = head['stock/stock.go'].replace('len(shelves)', 'len(shelves) - 1');
    const { root, git, commit } = repositoryWith({ ...head, ...shop(20), 'stock/stock.go': stock });
    git('checkout', '--quiet', '-b', 'change');
    commit(head);
    const result = terminalIn(root).diagnose('go test ./...', ['--base', 'main', '--prove', 'false']);
    expect(result, result.log).toMatchObject({ warnings: [], flaky: [], stages: { rerun: 'go' } });
    expect(suspectsFor(result, 'TestTotal/one_item')).toEqual(['Gross', 'Total']);
    // Only coverage knows that `Bottom` did not run.
    expect(suspectsFor(result, 'TestTop/one')).toEqual(['last', 'Top']);
  });
});

describe('a re-run', () => {
  const named = (className, ...names) =>
    names.map((name) => ({ className: `example.com/${className}`, name }));
  const resultsOf = (run) =>
    Object.fromEntries(run.tests.map(({ id, result }) => [id.split('#')[1], result]));

  it('lets no test that panics, exits, is loud or does not compile cancel another', async () => {
    const code = `func TestWrong(t *testing.T) { t.Error("wrong") }
func TestLoud(t *testing.T) { fmt.Print(strings.Repeat("noise ", 20000)) }
func TestPanics(t *testing.T) { go panic("elsewhere"); select {} }
func TestExits(t *testing.T) { log.Fatal("gone") }
func TestSkipped(t *testing.T) { t.Skip() }
func TestLast(t *testing.T) {}`;
    const root = folderWith({
      'go.mod': goMod('shop'),
      'a/a_test.go': testFile('a', ['fmt', 'log', 'strings'], code),
      'b/b_test.go': testFile('b', [], 'func TestB(t *testing.T) { missing() }'),
    });
    const { run } = await runnerIn(root, go);
    const tests = named(
      'shop/a',
      'TestWrong',
      'TestLoud',
      'TestPanics',
      'TestExits',
      'TestSkipped',
      'TestLast',
    );
    const all = await run([...named('shop/b', 'TestB'), ...tests]);
    expect(resultsOf(all)).toEqual({
      TestWrong: 'failed',
      TestLoud: 'passed',
      TestPanics: 'failed',
      TestExits: 'failed',
      TestLast: 'passed',
    });
    expect(all.tests[0].message).toBe('a_test.go: wrong');
    expect(await run(named('shop/b', 'TestB'))).toMatchObject({ status: 'build-error' });
  });

  const REQUIRED = 'require (\n\texample.com/shop v0.0.0\n\texample.com/far v0.0.0\n)\n';
  it.each([
    [
      'replace',
      (root) => ({
        'repository/app/go.mod': goMod(
          'app',
          `${REQUIRED}replace example.com/far => ../../far // outside\nreplace example.com/shop => "${root}/repository/shop"\n`,
        ),
      }),
    ],
    [
      'a go.work above the workspace',
      () => ({ 'go.work': 'go 1.21\nuse (\n\t./far\n\t./repository/app\n\t./repository/shop\n)\n' }),
    ],
  ])("follows %s to the sandbox's modules and to those outside", async (_, links) => {
    const check = 'func TestApp(t *testing.T) {\n\tif prices.Gross(far.Cents) != 120 {\n\t\tt.Fail()\n\t}\n}';
    const root = folderWith({
      'far/go.mod': goMod('far'),
      'far/far.go': 'package far\n\nconst Cents = 100\n',
      'repository/shop/go.mod': goMod('shop'),
      'repository/shop/prices/prices.go': prices(2),
      'repository/app/go.mod': goMod('app'),
      'repository/app/app_test.go': testFile('app', ['example.com/far', 'example.com/shop/prices'], check),
    });
    writeFiles(root, links(root));
    const { run } = await runnerIn(join(root, 'repository'), go);
    const first = await run(named('app', 'TestApp'), { measure: true });
    expect(first, first.output).toMatchObject({ tests: [{ result: 'failed' }] });
    expect([...first.coverage[0].lines.get('shop/prices/prices.go')]).toContain(4);
    const undone = await run(named('app', 'TestApp'), { files: { 'shop/prices/prices.go': prices(20) } });
    expect(resultsOf(undone)).toEqual({ TestApp: 'passed' });
  });
});
