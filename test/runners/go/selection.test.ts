import { describe, expect, it } from 'vitest';
import { sortFlags } from '../../../src/runners/go/flags.js';
import { go } from '../../../src/runners/go/go.js';
import { folderWith } from '../../support/folders.js';
import { runnerIn } from '../harness.js';

const FILES = {
  'api/go.mod': 'module example.com/shop\n',
  'api/cart/cart_test.go': 'package cart\n\nfunc TestPay(t *testing.T) {}\n',
  'api/cart/db_test.go':
    '//go:build linux && integration && !short\n\npackage cart\n\nfunc TestSave(t *testing.T) {}\n',
};
const className = 'example.com/shop/cart';

describe('selecting a Go test', () => {
  it('takes each level of a subtest as text, in the module of its package', async () => {
    const { select } = await runnerIn(folderWith(FILES), go);
    expect(select({ className, name: 'TestPay/1+1_(a|b)' })).toMatchObject({
      project: 'api',
      path: 'api/cart/cart_test.go',
      filters: ['^TestPay$/^1\\+1_\\(a\\|b\\)$'],
    });
  });

  it.each([
    [className, 'TestMain'],
    ['example.com/other', 'TestPay'],
  ])('leaves %s %s alone', async (className, name) => {
    const { tree } = await runnerIn(folderWith(FILES), go);
    expect(go.select({ className, name }, tree)).toBeUndefined();
  });

  it("gives a command with the tags that the test's file needs", async () => {
    const { select, tree } = await runnerIn(folderWith(FILES), go);
    const command = go.reproduce(select({ className, name: 'TestSave' }), tree);
    expect(command.join(' ')).toBe('go test -tags=integration -run=^TestSave$ ./cart');
  });
});

describe("the build's flags", () => {
  it.each([
    ['-v -race -tags db -count 3 -coverprofile c.out ./...', '-race -tags=db', ''],
    ['--timeout 5m -short -json example.com/shop/...', '', '-test.timeout=5m -test.short'],
    ['./... -update -dsn local -args -v x', '', '-update -dsn local -v x'],
    ['-integration ./cart', '', '-integration'],
  ])('%s', (words, build, binary) => {
    const flags = sortFlags(words.split(' '));
    expect([flags.build.join(' '), flags.binary.join(' ')]).toEqual([build, binary]);
  });
});
