import { describe, expect, it } from 'vitest';
import { cobertura, coverageOf, jacoco, jacocoPackage, TEN_LINES } from './samples.js';

const A = 'a/src/main/java/shop/Cart.java';
const B = 'b/src/main/java/shop/Cart.java';
const MODULES = { 'a/pom.xml': '', 'b/pom.xml': '', [A]: TEN_LINES, [B]: TEN_LINES };
const cart = (...lines) => jacocoPackage('shop', 'Cart.java', lines);

describe('collectCoverage', () => {
  it('gives nothing, and no warning, when there is no report', async () => {
    expect(await coverageOf(MODULES)).toEqual({ lines: undefined, warnings: [] });
  });

  it('joins module reports and an aggregate with groups', async () => {
    const result = await coverageOf({
      ...MODULES,
      'a/target/site/jacoco/jacoco.xml': jacoco(cart(1)),
      'b/target/site/jacoco-aggregate/jacoco.xml': jacoco(
        `<group name="all"><group name="a">${cart(1, 2)}</group><group name="b">${cart()}</group></group>`,
      ),
    });
    expect(result).toEqual({ lines: { [A]: [1, 2], [B]: [] }, warnings: [] });
  });

  it("tells a module by the report's name when its place does not", async () => {
    const report = jacoco(cart(3)).replace('name="shop"', 'name="b"');
    expect((await coverageOf({ ...MODULES, 'downloads/jacoco.xml': report })).lines).toEqual({ [B]: [3] });
  });

  it('tries each source root of Cobertura, from any machine', async () => {
    const { lines } = await coverageOf({
      'shop/util.py': TEN_LINES,
      'tests/util.py': TEN_LINES,
      'linux/coverage.xml': cobertura(['/ci/other', '\n /ci/shop \n'], 'util.py', [1]),
      'windows/coverage.xml': cobertura(['D:\\a\\shop'], 'util.py', [2]),
    });
    expect(lines).toEqual({ 'shop/util.py': [1, 2] });
  });

  it("reads LCOV and a Go profile in one run, and passes over Jest's Clover file", async () => {
    const result = await coverageOf({
      'go.mod': 'module example.com/shop',
      'cart/cart.go': TEN_LINES,
      'ui/src/cart.ts': TEN_LINES,
      'c.out':
        'mode: set\nexample.com/shop/cart/cart.go:2.20,4.2 2 1\nexample.com/shop/cart/cart.go:6.2,7.3 1 0\n',
      'ui/coverage/lcov.info': 'SF:src/cart.ts\nDA:1,1\nDA:2,0\nend_of_record\n',
      'ui/coverage/clover.xml': '<coverage clover="3.2.0"><project name="All"/></coverage>',
    });
    expect(result).toEqual({ lines: { 'cart/cart.go': [2, 3, 4], 'ui/src/cart.ts': [1] }, warnings: [] });
  });

  it('names the files between which it cannot choose', async () => {
    const { lines, warnings } = await coverageOf({ ...MODULES, 'jacoco.xml': jacoco(cart(1)) });
    expect(lines).toBeUndefined();
    expect(warnings).toEqual([expect.stringContaining(`shop/Cart.java (${A}, ${B})`)]);
  });

  it('warns of a report about other code', async () => {
    const { lines, warnings } = await coverageOf({
      ...MODULES,
      'coverage.xml': cobertura([], 'x/y.py', [1]),
    });
    expect(lines).toBeUndefined();
    expect(warnings).toEqual([expect.stringMatching(/does not fit.*coverage\.xml \(x\/y\.py\)/)]);
  });

  it('warns of lines past the end of a file', async () => {
    const { warnings } = await coverageOf({ ...MODULES, 'a/target/jacoco.xml': jacoco(cart(1, 400)) });
    expect(warnings).toEqual([expect.stringContaining(`past the end of ${A}`)]);
  });

  it("says how to turn JaCoCo's binary data into a report", async () => {
    const { warnings } = await coverageOf({ 'jacoco.exec': Buffer.from([1, 0xc0, 0xc0, 0x10, 7, 0x10]) }, [
      '*.exec',
    ]);
    expect(warnings).toEqual([expect.stringContaining('jacoco:report')]);
  });
});
