import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { confidentSuspects, outcomeOf } from '../../src/model/policy.js';
import { render } from '../../src/render/formats.js';
import { reproduceCommand } from '../../src/render/wording.js';
import { aDiagnosis, aFailure, aGroup, aPass, aSuspect, CART, noReports } from '../support/diagnoses.js';
import { aProof, patchOf } from '../support/proofs.js';

const shown = (diagnosis, format, options) =>
  render(diagnosis, format, { minConfidence: 0.5, colour: false, ...options });
const both = (diagnosis) => ['text', 'markdown'].map((format) => shown(diagnosis, format));
const failing = (count, overrides) =>
  Array.from({ length: count }, (_, index) => aFailure({ name: `t${index}`, ...overrides }));
const TWO_LINES = patchOf(CART, 'int total() {\n  a();\n  b();\n}\n', 'int total() {\n  c();\n  d();\n}\n');
const ONE_LINE = patchOf('Tax.java', 'rate = 2;\n', 'rate = 20;\n');
const proving = (count, passes, overrides) =>
  aDiagnosis({
    failures: failing(count),
    suspects: [
      aSuspect({ explains: passes, proof: aProof(TWO_LINES, { passes, ...overrides }) }),
      aSuspect({ name: 'Cart.other', confidence: 0.6, explains: [...Array(count).keys()] }),
    ],
  });
const compileError = aFailure({
  kind: 'build',
  name: 'Compilation',
  className: '',
  type: null,
  message: 'cannot find symbol: method sum()',
  location: { path: 'src/Till.java', line: 7 },
});

describe('the headline', () => {
  const old = { onBase: 'fails' };
  it.each([
    [proving(4, [0, 1, 2, 3]), 'Undoing these 2 lines makes all 4 failing tests pass'],
    [proving(4, [0, 1]), 'Undoing these 2 lines makes 2 of the 4 failing tests pass'],
    [proving(1, [0], { patch: ONE_LINE }), 'Undoing this line makes the failing test pass'],
    [proving(1, [0], { patch: 'unreadable' }), 'Undoing this change makes the failing test pass'],
    [proving(2, [0, 1], { by: 'fix' }), 'This patch makes both failing tests pass'],
    [aDiagnosis({ failures: failing(2, old) }), 'These tests already fail on main'],
    [
      aDiagnosis({ failures: [aFailure(old), aFailure()] }),
      '2 tests failed. farloc is unsure: no suspect stands out',
    ],
    [aDiagnosis({ failures: [compileError] }), 'The build failed at Till.java:7. Look first at Cart.total'],
    [aDiagnosis({ failures: [aFailure({ kind: 'crash' })], suspects: [] }), 'The test run crashed'],
    [aPass({ commandFailed: true }), 'The job failed, and farloc cannot tell why'],
    [{ ...noReports(), commandFailed: true }, 'The job failed, and farloc cannot tell why'],
  ])('%#: says what is known', (diagnosis, expected) => {
    expect(shown(diagnosis, 'text', { baseName: 'main' }).split('\n')[0]).toBe(expected);
  });

  it('has no word of passing when the command failed', () => {
    expect(both(aPass({ commandFailed: true })).join()).not.toMatch(/pass/i);
  });
});

describe('a proof', () => {
  it('leads, with its patch and the failing assertion, in place of the ranking', () => {
    const diagnosis = proving(2, [0, 1], { breaks: ['CartTest.rounds'] });
    diagnosis.failures[0].reproduce = { folder: 'shop', args: ['mvn', 'test', '-Dtest=CartTest#t0'] };
    expect(shown(diagnosis, 'markdown')).toMatchInlineSnapshot(`
      "### Undoing these 2 lines makes both failing tests pass

      In \`Cart.total\` · \`src/main/java/shop/Cart.java:12\`:

      \`\`\`diff
       int total() {
      -  a();
      -  b();
      +  c();
      +  d();
       }
      \`\`\`

      \`CartTest.t0\` and 1 more failed:

      \`\`\`text
      expected: <90> but was: <100>
      \`\`\`

      Reproduce: \`cd shop && mvn test -Dtest=CartTest#t0\`

      The patch is no fix: it breaks \`CartTest.rounds\`.

      An undo shows the cause. If the new behaviour is meant, update the tests instead.

      <details><summary>2 failing tests</summary>

      - \`CartTest.t0\`: expected: \\<90\\> but was: \\<100\\>
      - \`CartTest.t1\`: expected: \\<90\\> but was: \\<100\\>

      </details>

      <sub>farloc · ranked with whole-suite coverage, the diff, no encoder, no LLM</sub>
      "
    `);
    expect(shown(diagnosis, 'text')).toMatchInlineSnapshot(`
      "Undoing these 2 lines makes both failing tests pass

        Cart.total  src/main/java/shop/Cart.java:12
           int total() {
          -  a();
          -  b();
          +  c();
          +  d();
           }

      ✗ CartTest.t0 and 1 more failed
          expected: <90> but was: <100>
        Reproduce: cd shop && mvn test -Dtest=CartTest#t0

      The patch is no fix: it breaks CartTest.rounds.

      An undo shows the cause. If the new behaviour is meant, update the tests instead.

      Ranked with: whole-suite coverage · the diff · no encoder · no LLM
      "
    `);
  });

  it('leaves a ranking for the failures that it does not explain', () => {
    for (const page of both(proving(3, [0, 1])))
      expect(page).toMatch(/\+ {2}d\(\);[^]*CartTest\.t2.? failed[^]*60%/);
  });

  it('is told once however many suspects it spans, and once for each of two bugs', () => {
    const suspects = [TWO_LINES, TWO_LINES, ONE_LINE].map((patch, index) =>
      aSuspect({ name: `Cart.m${index}`, proof: aProof(patch, { passes: [index >> 1] }) }),
    );
    const diagnosis = aDiagnosis({ failures: failing(2), suspects });
    for (const page of both(diagnosis))
      expect(page.match(/proved 2 causes|Undoing \w+/g)).toEqual([
        'proved 2 causes',
        'Undoing these',
        'Undoing this',
      ]);
    expect(confidentSuspects(diagnosis, 0.5).map(({ name }) => name)).toEqual(['Cart.m0', 'Cart.m2']);
  });

  it('is a SARIF fix that gives the patched file', () => {
    const file = fc
      .array(fc.constantFrom('a\n', 'b\r\n', '\n', '-- c\n', '`d`\n'), { maxLength: 20 })
      .chain((lines) => fc.constantFrom('', 'end').map((last) => lines.join('') + last));
    fc.assert(
      fc.property(file, file, (before, after) => {
        fc.pre(before !== after);
        const sarif = JSON.parse(shown(proving(1, [0], { patch: patchOf(CART, before, after) }), 'sarif'));
        const [{ replacements }] = sarif.runs[0].results[0].fixes[0].artifactChanges;
        const offset = (line, column) =>
          before
            .split(/(?<=\n)/)
            .slice(0, line - 1)
            .join('').length +
          column -
          1;
        const patched = replacements.reduceRight(
          (text, { deletedRegion: at, insertedContent }) =>
            text.slice(0, offset(at.startLine, at.startColumn)) +
            insertedContent.text +
            text.slice(offset(at.endLine, at.endColumn)),
          before,
        );
        expect(patched).toBe(after);
      }),
    );
  });

  it('does not blame the change for a red base, though it mends it', () => {
    const diagnosis = { ...proving(1, [0], { by: 'fix' }), failures: [aFailure({ onBase: 'fails' })] };
    expect([outcomeOf(diagnosis, 0.5), confidentSuspects(diagnosis, 0.5)]).toEqual(['already-failing', []]);
    expect(shown(diagnosis, 'text')).toMatch(
      /^This test already fails without this change\n\nThis patch makes/,
    );
  });
});

describe('a broken build', () => {
  const diagnosis = aDiagnosis({
    failures: [compileError],
    suspects: [aSuspect({ reason: 'the change removed `sum`' })],
  });

  it('shows the error at its place and the likely change, with no ranking', () => {
    expect(shown(diagnosis, 'markdown')).toMatchInlineSnapshot(`
      "### The build failed at \`Till.java:7\`. Look first at \`Cart.total\`

      Compilation failed at \`src/Till.java:7\`:

      \`\`\`text
      cannot find symbol: method sum()
      \`\`\`

      **Likely cause:** \`Cart.total\` · \`src/main/java/shop/Cart.java:12\`<br>The change removed \`sum\`.

      <sub>farloc</sub>
      "
    `);
    expect(shown(diagnosis, 'text')).toMatchInlineSnapshot(`
      "The build failed at Till.java:7. Look first at Cart.total

      ✗ Compilation failed  src/Till.java:7
          cannot find symbol: method sum()
        Likely cause: Cart.total  src/main/java/shop/Cart.java:12
          The change removed \`sum\`.
      "
    `);
  });

  it('is a SARIF error at its place', () => {
    const physicalLocation = { artifactLocation: { uri: 'src/Till.java' }, region: { startLine: 7 } };
    const [first] = JSON.parse(shown(diagnosis, 'sarif')).runs[0].results;
    expect(first).toMatchObject({ level: 'error', locations: [{ physicalLocation }] });
  });
});

describe('a failure', () => {
  it('is shown by its deepest cause', () => {
    const rootCause = { type: 'org.h2.SyntaxException', message: 'Table "ITEM" not found' };
    for (const page of both(aDiagnosis({ failures: [aFailure({ message: 'Failed to load', rootCause })] }))) {
      expect(page).toContain('SyntaxException: Table "ITEM" not found');
      expect(page).not.toContain('Failed to load');
    }
  });

  it('that the base has too is named, and a new one is shown', () => {
    const failures = [aFailure({ name: 'old', onBase: 'fails' }), aFailure({ name: 'fresh' })];
    const diagnosis = aDiagnosis({ failures, groups: [aGroup({ failures: [0, 1] })] });
    expect(shown(diagnosis, 'text')).toMatch(
      /✗ CartTest.fresh[^]*Already failing without this change: CartTest.old\./,
    );
  });

  it.each([
    [['pytest', "t.py::test[it's $x]"], `cd 'my app' && pytest 't.py::test[it'\\''s $x]'`],
    [['pytest', 'a\nb'], undefined],
  ])('has its command %j quoted for a shell, or left out', (args, expected) => {
    expect(reproduceCommand(aFailure({ reproduce: { folder: '.', args } }), 'my app/')).toBe(expected);
  });
});

it('lists no suspect that is faint, has no evidence or is nested in a better one', () => {
  const suspects = [
    aSuspect(),
    aSuspect({ name: 'Cart.total.each', startLine: 11, endLine: 13, confidence: 0.6 }),
    aSuspect({ name: 'Cart.idle', confidence: 0.1, reason: 'ran in the test suite; no stronger evidence' }),
    aSuspect({ name: 'Cart.RATE', kind: 'field', confidence: 0.02 }),
    aSuspect({ name: 'Cart.faint', confidence: 0.019 }),
  ];
  for (const page of both(aDiagnosis({ suspects }))) {
    expect(page).toMatch(/2\. .*Cart\.RATE.? \(field\)/);
    expect(page).not.toMatch(/each|idle|faint/);
  }
});
