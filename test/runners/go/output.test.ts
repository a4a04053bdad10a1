import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { packagesIn } from '../../../src/runners/go/watch.js';

const read = (text) => packagesIn(text.split('\n')).flatMap(({ name, output }) => output.cases(name));
const brief = (text) => read(text).map(({ name, outcome, fault }) => [name, outcome, fault?.message]);
const END = 'FAIL\nFAIL\tshop\t0.01s\n';

describe("go test's output", () => {
  it('gives each line to the test that it is indented under', () => {
    const text = `printed
--- FAIL: TestA (0.00s)
    --- FAIL: TestA/row (0.00s)
        a_test.go:5: inner
    a_test.go:9: outer
--- FAIL: ExampleB (0.00s)
got:
1
${END}`;
    expect(brief(text)).toEqual([
      ['TestA', 'failed', 'a_test.go:9: outer'],
      ['TestA/row', 'failed', 'a_test.go:5: inner'],
      ['ExampleB', 'failed', 'got:\n1'],
    ]);
  });

  it('follows parallel tests, and takes no printed text for a result or a panic', () => {
    const text = `=== RUN   TestA
=== PAUSE TestA
=== RUN   TestB
--- FAIL: TestOfAnotherProgram (0.00s)
panic: only printed
=== CONT  TestA
    a_test.go:5: of A
=== NAME  TestB
no end of line--- PASS: TestB (0.00s)
--- FAIL: TestA (0.00s)
${END}`;
    expect(brief(text)).toEqual([
      ['TestA', 'failed', 'a_test.go:5: of A'],
      ['TestB', 'passed', undefined],
    ]);
  });

  it.each([
    ['panic: boom\n\ngoroutine 7 [running]:\nshop.TestB.func1()\n\t/b_test.go:3\n', 'TestB'],
    ['panic: test timed out after 1s\n\trunning tests:\n\t\tTestB (1s)\n\t\tTestB/row (1s)\n', 'TestB/row'],
  ])('finds the test behind a crash that Go does not report as failed: %#', (crash, name) => {
    const text = `--- FAIL: TestA (0.00s)\n    a_test.go:5: wrong\n${crash}FAIL\tshop\t1.0s\n`;
    expect(brief(text)).toEqual([
      ['TestA', 'failed', 'a_test.go:5: wrong'],
      [name, 'failed', expect.stringMatching(/^panic: /)],
    ]);
  });

  it('has nothing of a package that did not build, or has no tests', () => {
    expect(packagesIn(['FAIL\tshop [build failed]', '?   \tshop/cmd\t[no test files]'])).toEqual([]);
  });

  const results = fc.uniqueArray(
    fc.record({
      name: fc.stringMatching(/^Test[A-Z]\w{0,8}$/),
      result: fc.constantFrom('PASS', 'FAIL', 'SKIP'),
      printed: fc.string(),
    }),
    { selector: ({ name }) => name },
  );
  const verbose = (tests) =>
    tests
      .map(({ name, result, printed }) => `=== RUN   ${name}\n${printed}--- ${result}: ${name} (0.00s)\n`)
      .join('') + END;

  it('gives every result, whatever the tests print', () => {
    const outcomes = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' };
    fc.assert(
      fc.property(results, (tests) => {
        const found = read(verbose(tests)).map(({ name, outcome }) => [name, outcome]);
        expect(found).toEqual(tests.map(({ name, result }) => [name, outcomes[result]]));
      }),
    );
  });

  it('reads the same from -json, wherever its events cut the lines', () => {
    fc.assert(
      fc.property(results, fc.integer({ min: 1, max: 40 }), (tests, size) => {
        const pieces = verbose(tests).match(new RegExp(`.{1,${size}}`, 'gs'));
        const events = pieces.map((Output) => JSON.stringify({ Action: 'output', Package: 'shop', Output }));
        expect(read(events.join('\n'))).toEqual(read(verbose(tests)));
      }),
    );
  });
});
