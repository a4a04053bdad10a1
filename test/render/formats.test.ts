import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { render } from '../../src/render/formats.js';
import { messageLines, percent, testName } from '../../src/render/wording.js';
import {
  aDiagnosis,
  aDiagnosisSaying,
  aFailure,
  aSuspect,
  CART,
  hostileText,
  noReports,
} from '../support/diagnoses.js';
import { holdsCommand } from './html.js';

const plain = { minConfidence: 0.5, colour: false };
const twoSuspects = aDiagnosis({
  suspects: [
    aSuspect(),
    aSuspect({ name: 'Cart.add', confidence: 0.07, startLine: 20, line: 21, endLine: 22 }),
  ],
});

describe('every format', () => {
  it.each(['text', 'json', 'markdown', 'sarif'])('%s is safe to print in a log or terminal', (format) => {
    fc.assert(
      fc.property(hostileText, (text) => {
        const output = render(aDiagnosisSaying(text), format, plain);
        expect(holdsCommand(output)).toBe(false);
        expect(output.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
      }),
    );
  });
});

describe('text', () => {
  it('shows the failure, then each suspect with a place that a terminal can open', () => {
    expect(render(twoSuspects, 'text', plain)).toMatchInlineSnapshot(`
      "1 test failed. Look first at Cart.total

      ✗ CartTest.appliesCoupon failed
          expected: <90> but was: <100>

       1. 80%  Cart.total  src/main/java/shop/Cart.java:12
               Called on the failing line.
       2.  7%  Cart.add  src/main/java/shop/Cart.java:21
               Called on the failing line.

      Ranked with: whole-suite coverage · the diff · no encoder · no LLM
      "
    `);
  });

  it('is coloured when asked', () => {
    expect(render(twoSuspects, 'text', { ...plain, colour: true })).toContain('\u001b[1m');
  });
});

describe('sarif', () => {
  const runOf = (diagnosis) => JSON.parse(render(diagnosis, 'sarif', plain)).runs[0];

  it('makes a confident suspect a warning and the others notes', () => {
    const physicalLocation = { artifactLocation: { uri: CART }, region: { startLine: 10, endLine: 14 } };
    expect(runOf(twoSuspects).results).toMatchObject([
      { ruleId: 'suspect-method', level: 'warning', rank: 80, locations: [{ physicalLocation }] },
      { level: 'note', rank: 7 },
    ]);
  });

  it('keeps a fingerprint when lines move', () => {
    const fingerprintAt = (startLine) =>
      runOf(aDiagnosis({ suspects: [aSuspect({ startLine })] })).results[0].partialFingerprints;
    expect(fingerprintAt(3)).toEqual(fingerprintAt(9));
  });

  it('escapes what SARIF reads as a link or a placeholder', () => {
    const [result] = runOf(aDiagnosis({ suspects: [aSuspect({ reason: '[here](1) {0}' })] })).results;
    expect(result.message.text).toContain('\\[here\\](1) {{0}}');
  });

  it('does not fail upload-sarif for want of reports', () => {
    expect(runOf(noReports()).invocations[0].executionSuccessful).toBe(true);
  });
});

describe('wording', () => {
  it.each([
    ['com.example.CartTest$Coupons', 'applies(String)[1]', 'CartTest$Coupons.applies(String)[1]'],
    ['tests.test_cart', 'test_total[a b]', 'tests.test_cart.test_total[a b]'],
    ['src/cart.test.ts', 'adds an item', 'src/cart.test.ts › adds an item'],
    ['cart adds an item', 'cart adds an item', 'cart adds an item'],
    ['test/test.js', 'serve() > redirects', 'test/test.js › serve() > redirects'],
    ['', 'TestTotal', 'TestTotal'],
    ['pytest', 'tests.test_cart', 'tests.test_cart'],
    [`${'deep/'.repeat(25)}cart.test.ts`, 'adds an item', 'cart.test.ts › adds an item'],
  ])('names the test %s / %s', (className, name, expected) => {
    expect(testName({ className, name })).toBe(expected);
  });

  it('never claims certainty, nor a threshold that was missed', () => {
    expect([0, 0.29, 0.499, 1].map(percent)).toEqual(['<1%', '29%', '49%', '99%']);
  });

  it('names an exception but not a plain assertion, and cuts a long message', () => {
    expect(messageLines(aFailure())).toEqual(['expected: <90> but was: <100>']);
    expect(messageLines({ type: 'java.io.IOException', message: 'a\n\nb\nc\nd\ne\nf' })).toEqual([
      'IOException: a',
      'b',
      'c',
      'd',
      'e',
      '…',
    ]);
  });
});
