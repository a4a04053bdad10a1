import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readJunit } from '../../../src/reports/formats/junit.js';
import { plainText } from '../../../src/reports/reading/failure-text.js';
import { createMasker } from '../../../src/system/secrets.js';
import { failing, passing, suite } from '../samples.js';

const read = (xml) => readJunit([xml]);
const faultOf = (xml) => read(suite(xml)).cases[0].fault;
const escape = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const BUSY_REPORT = `<?xml version="1.0"?><!-- <![CDATA[ -->${suite(
  '<properties><property name="token" value="SECRET"/></properties>',
  failing(
    'a &amp; b 😀',
    `<![CDATA[x < y\r\n]]]]><![CDATA[> 😀 ${'z'.repeat(70)}]]> &#55357;&#56832; & \x1b[31mred`,
  ),
  passing(
    'b',
    '<flakyError><stackTrace>t</stackTrace><system-out><![CDATA[</system-out>SECRET]]></system-out></flakyError>',
  ),
  passing('c', '<failure>t<system-err>SECRET <b & c</system-err></failure><system-out/>'),
)}`;

describe('dialects', () => {
  it('counts cases at any depth, whatever the header says', () => {
    const xml = `<testsuites tests="99">${suite(suite(failing('a'), passing('b', '<skipped/><error/>')), passing('c'))}</testsuites>`;
    expect(read(xml).counts).toEqual({ cases: 3, failed: 2, flaky: 0, skipped: 1 });
  });

  it("falls back on the suite's package, name and file", () => {
    const { cases } = read(
      '<testsuite package="shop" name="CartTest" file="cart.js"><testcase name="a"/></testsuite>',
    );
    expect(cases).toMatchObject([{ className: 'shop.CartTest', file: 'cart.js' }]);
  });

  it.each([
    ['<failure>Error: no\nmore\n  at f (a.js:1)</failure>', 'Error: no\nmore'],
    [
      '<failure message="Failed">=== RUN   TestA\n    a_test.go:9: got 1\n--- FAIL: TestA (0s)</failure>',
      'a_test.go:9: got 1',
    ],
  ])('takes a missing message from the text of %s', (result, message) => {
    expect(faultOf(passing('a', result)).message).toBe(message);
  });

  it('keeps every failure of one case', () => {
    const fault = faultOf(passing('a', '<failure message="one">first</failure><error>tear-down</error>'));
    expect(fault).toMatchObject({ message: 'one', trace: 'first\n\ntear-down' });
  });

  it('reads reports that were joined, and names with a prefix', () => {
    const report = `<?xml version="1.0"?>\n<j:testsuite><j:testcase name="a"/></j:testsuite>\n`;
    expect(read(report + report)).toMatchObject({ counts: { cases: 2 }, problems: [] });
  });

  it('gives back any printable name and message', () => {
    const text = fc.stringMatching(/^[a-z][ -~é漢]{0,30}[a-z]$/).filter((value) => !value.includes('['));
    fc.assert(
      fc.property(text, text, (name, message) => {
        const { cases } = read(suite(failing(escape(name), escape(message), escape(message))));
        expect(cases).toMatchObject([{ name, fault: { message, trace: message } }]);
      }),
    );
  });
});

describe('damage', () => {
  it('strips colour from text that came through no XML', () => {
    expect(plainText('\x1b[91m- red\x1b[39;49;00m')).toBe('- red');
  });

  it.each(['\x1b', '&#27;', '&#x1B;', '#x1B', '&amp;#27;', '&amp;amp#27;', '\uFFFD', '?'])(
    'strips colour that starts with %j',
    (esc) => {
      const coloured = `${esc}[1;31mred${esc}[0m`;
      expect(faultOf(failing('a', coloured, coloured))).toMatchObject({ message: 'red', trace: 'red' });
    },
  );

  it.each([
    ['a\0b\x07&#0;&#xFFFF;&#55357;\u202e\x9bc', 'abc'],
    ['a & b &nbsp; c', 'a & b &nbsp; c'],
    ['expected:<1> but was:<2>', 'expected:<1> but was:<2>'],
    ['at Cart.<init>(Cart.java:3)', 'at Cart.<init>(Cart.java:3)'],
    ['a&#13;\nb\r\nc', 'a\nb\nc'],
    ['&#55357;&#56832;', '😀'],
  ])('reads the text %j', (written, trace) => {
    const { cases } = read(suite(failing('a', written), passing('b')));
    expect(cases).toMatchObject([{ fault: { trace } }, { name: 'b' }]);
  });

  it('keeps a failure that was cut off, but not a case whose outcome is unknown', () => {
    const start = `<testsuite>${passing('a')}\n<testcase name="b">`;
    expect(read(start)).toMatchObject({ counts: { cases: 1 }, problems: ['it is cut off at line 2'] });
    expect(read(`${start}<failure><![CDATA[half`).cases[1].fault.trace).toBe('half');
    expect(read(`${start}<failure>half`).cases[1].fault.trace).toBe('half');
  });

  it('warns wherever a report is cut off', () => {
    for (let end = BUSY_REPORT.indexOf('<testsuite'); end < BUSY_REPORT.length; end++) {
      expect(read(BUSY_REPORT.slice(0, end)).problems).not.toEqual([]);
    }
  });

  it('reads the same however the text is split', () => {
    const whole = read(BUSY_REPORT);
    expect(whole.cases[0].fault.trace).toBe(`x < y\n]]> 😀 ${'z'.repeat(70)} 😀 & red`);
    for (let size = 1; size < 100; size++) {
      expect(readJunit(BUSY_REPORT.match(new RegExp(`[^]{1,${size}}`, 'gu')))).toEqual(whole);
    }
  });
});

describe('guards', () => {
  it('keeps neither properties nor captured output', () => {
    const report = read(BUSY_REPORT);
    expect(report).toMatchObject({ counts: { cases: 3 }, problems: [] });
    expect(JSON.stringify(report)).not.toContain('SECRET');
  });

  it('expands no entity', () => {
    const doctype = `<!DOCTYPE testsuite [<!ENTITY a "grown"><!ENTITY b SYSTEM "${import.meta.url}">]>`;
    const { cases, problems } = read(doctype + suite(failing('a', '&a;&b;')));
    expect(cases[0].fault.trace).toBe('&a;&b;');
    expect(problems).toEqual(['it declares XML entities, which are never expanded']);
  });

  it('refuses endless nesting', () => {
    expect(() => read('<testsuite>'.repeat(201))).toThrow('over the limit of 200 levels of XML');
  });

  it('keeps the head, the causes and the tail of a huge trace', () => {
    const frames = '\tat shop.Cart.total(Cart.java:5)\n'.repeat(3000);
    const { trace, message } = faultOf(
      failing(
        'a',
        `Head\n${frames}Caused by: Deep\n\tat shop.Tax.rate(Tax.java:1)\n${frames}Tail`,
        'm'.repeat(9000),
      ),
    );
    expect(trace).toMatch(/^Head\n[^]*\nCaused by: Deep\n\tat shop\.Tax\.rate[^]*\nTail$/);
    expect(trace.length).toBeLessThanOrEqual(24_000);
    expect(message).toHaveLength(2000);
  });
});

describe('a secret that lies across a cut', () => {
  const secret = 'Zq8kP2vX7mN4rT6yB1cD9fG3hJ5wL0sA';
  const mask = createMasker([secret]);
  const around = (cut) =>
    fc
      .integer({ min: cut - 40, max: cut + 8 })
      .map((length) => `${'x'.repeat(length)} ${secret} ${'y'.repeat(30_000)}`);
  const parts = Array.from({ length: secret.length - 3 }, (_, start) => secret.slice(start, start + 4));
  const leaks = (xml) => {
    const read = JSON.stringify(readJunit(xml.match(/[^]{1,65536}/g), mask));
    return parts.filter((part) => read.includes(part));
  };

  it.each([
    ['a message', 2000, (text) => `<testcase name="a"><failure message="${text}"/></testcase>`],
    ['a name', 4000, (text) => `<testcase name="${text}"><failure/></testcase>`],
    ['a type', 4000, (text) => `<testcase name="a"><failure type="${text}"/></testcase>`],
    ['a line of a trace', 2000, (text) => `<testcase name="a"><failure>${text}</failure></testcase>`],
    [
      'captured output',
      1995,
      (text) => `<testcase name="a"><error/><system-err>at ${text}(A.java:1)</system-err></testcase>`,
    ],
  ])('is masked in %s', (_, cut, layout) => {
    fc.assert(
      fc.property(around(cut), (text) => leaks(layout(text)).length === 0),
      { numRuns: 15 },
    );
  });

  it('is masked in a trace that is shortened as it streams', () => {
    const trace = `${secret} ${'x'.repeat(20)}\n`.repeat(60_000);
    expect(leaks(`<testcase name="a"><failure><![CDATA[${trace}]]></failure></testcase>`)).toEqual([]);
  });
});

it('takes a test that TestNG ignored for skipped, not for passed', () => {
  expect(readJunit(['<testcase name="a"><ignored/></testcase>']).cases).toMatchObject([
    { outcome: 'skipped' },
  ]);
});
