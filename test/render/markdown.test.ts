import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { renderMarkdown } from '../../src/render/markdown.js';
import { permalink } from '../../src/render/permalink.js';
import { suspectComment } from '../../src/render/suspect-note.js';
import {
  aDiagnosis,
  aDiagnosisSaying,
  aFailure,
  aGroup,
  aPass,
  aSuspect,
  hostileText,
  noReports,
} from '../support/diagnoses.js';
import { holdsCommand, liveText, structureOf, toHtml } from './html.js';

const REPOSITORY = 'https://github.com/acme/shop';
const links = { urlOf: (place) => permalink(REPOSITORY, 'abc', place), lineOf: ({ line }) => line };
const markdownOf = (diagnosis, options) => renderMarkdown(diagnosis, { minConfidence: 0.5, ...options });
const firstLine = (diagnosis) => markdownOf(diagnosis).split('\n')[0];
const inSight = (markdown) => markdown.replace(/<details>[^]*?<\/details>/g, '');
const suspects = (count) =>
  Array.from({ length: count }, (_, index) =>
    aSuspect({ name: `Cart.step${index + 1}`, confidence: 0.8 / (index + 1) }),
  );

describe('the first line', () => {
  const verdict = (name) => ({ groups: [aGroup({ verdict: name })] });
  it.each([
    [aDiagnosis(), '1 test failed. Look first at `Cart.total`'],
    [
      aDiagnosis({ suspects: [aSuspect({ confidence: 0.49 })] }),
      '1 test failed. farloc is unsure; best guess: `Cart.total`',
    ],
    [aDiagnosis({ status: 'no-candidates', suspects: [] }), '1 test failed. No suspect found'],
    [aDiagnosis(verdict('environment')), '1 test failed, probably for a reason outside the code'],
    [aDiagnosis(verdict('outdated-test')), '1 test failed and may be out of date'],
    [aPass(), 'All 42 tests pass'],
    [aPass({ testCount: 0 }), 'The test reports hold no tests'],
    [noReports(), 'No test reports found'],
  ])('%#: says what broke and where to look', (diagnosis, expected) => {
    expect(firstLine(diagnosis)).toBe(`### ${expected}`);
  });
});

describe('the ranking', () => {
  it('shows five suspects and folds the rest away', () => {
    const markdown = markdownOf(aDiagnosis({ suspects: suspects(8) }));
    expect(inSight(markdown)).toContain('Cart.step5');
    expect(inSight(markdown)).not.toContain('Cart.step6');
    expect(markdown).toContain('8. `Cart.step8`');
  });

  it('names the explained tests once when every suspect explains the same ones', () => {
    const failures = [aFailure(), aFailure({ name: 'addsTax' })];
    const markdown = markdownOf(aDiagnosis({ failures, suspects: suspects(3) }));
    expect(markdown).toContain('**Suspects** for `CartTest.appliesCoupon`, by confidence:');
    expect(markdown).not.toContain('Explains');
  });

  it('has plain places and no link, when it is given no links', () => {
    const markdown = markdownOf(aDiagnosis());
    expect(markdown).toContain('`src/main/java/shop/Cart.java:12`');
    expect(toHtml(markdown)).not.toContain('<a ');
  });

  it('folds every suspect away when the cause is outside the code', () => {
    const groups = [aGroup({ verdict: 'environment', verdictReason: 'the database refused the connection' })];
    const visible = inSight(markdownOf(aDiagnosis({ groups })));
    expect(visible).toContain('The database refused the connection.');
    expect(visible).not.toContain('Cart.total');
  });

  it('lays out several causes, legs, flaky tests, what was left out and what ran', () => {
    const diagnosis = aDiagnosis({
      failures: [
        aFailure({ legs: ['linux', 'windows'], location: { path: 'CartTest.java', line: 30 } }),
        aFailure({ name: 'addsTax' }),
        aFailure({ name: 'rounds', type: 'java.lang.NullPointerException', message: '' }),
        aFailure({ name: 'prints' }),
      ],
      groups: [
        aGroup({ failures: [0, 1], description: 'The total ignores the coupon' }),
        aGroup({ failures: [2], verdict: 'outdated-test', verdictReason: 'rounding was changed on purpose' }),
        aGroup({ failures: [3], verdict: 'not-analysed' }),
      ],
      suspects: [
        aSuspect({ explains: [0, 1] }),
        aSuspect({ name: 'Cart.round', confidence: 0.04, explains: [2] }),
      ],
      flaky: [{ name: 'syncs', className: 'shop.StockTest', message: '', passedOn: 'retry' }],
      stages: { encoder: 'microsoft/unixcoder-base', llm: 'gpt-6-luna', reranked: true },
      usage: { calls: 2, inputTokens: 9000, outputTokens: 500 },
    });
    expect(markdownOf(diagnosis, { links })).toMatchInlineSnapshot(`
      "### 4 tests failed. Look first at [\`Cart.total\`](https://github.com/acme/shop/blob/abc/src/main/java/shop/Cart.java#L10-L14)

      [\`CartTest.appliesCoupon\`](https://github.com/acme/shop/blob/abc/CartTest.java#L30) and 1 more failed in \`linux\`, \`windows\`:

      \`\`\`text
      expected: <90> but was: <100>
      \`\`\`

      The total ignores the coupon.

      \`CartTest.rounds\` failed:

      \`\`\`text
      NullPointerException
      \`\`\`

      **The test may be out of date.** Rounding was changed on purpose.

      Not analysed: 1 more failure, whose cause may differ.

      **Suspects**, by confidence:

      1. [\`Cart.total\`](https://github.com/acme/shop/blob/abc/src/main/java/shop/Cart.java#L10-L14) **80%** · Cart.java:12<br>Called on the failing line. Explains \`CartTest.appliesCoupon\`, \`CartTest.addsTax\`.
      2. [\`Cart.round\`](https://github.com/acme/shop/blob/abc/src/main/java/shop/Cart.java#L10-L14) **4%** · Cart.java:12<br>Called on the failing line. Explains \`CartTest.rounds\`.

      **Flaky, so not blamed on any code:** \`StockTest.syncs\` (passed on a retry).

      <details><summary>4 failing tests</summary>

      - [\`CartTest.appliesCoupon\`](https://github.com/acme/shop/blob/abc/CartTest.java#L30) in \`linux\`, \`windows\`: expected: \\<90\\> but was: \\<100\\>
      - \`CartTest.addsTax\`: expected: \\<90\\> but was: \\<100\\>
      - \`CartTest.rounds\`: NullPointerException
      - \`CartTest.prints\`: expected: \\<90\\> but was: \\<100\\>

      </details>

      <sub>farloc · ranked with whole-suite coverage, the diff, encoder microsoft/unixcoder-base, LLM gpt-6-luna (re-ranked, 9,500 tokens)</sub>
      "
    `);
  });
});

describe('size', () => {
  it.each([60_000, 25_000])('stays whole within %i bytes, however long the text', (maxBytes) => {
    for (const text of ['語'.repeat(9000), '`'.repeat(9000), '* '.repeat(9000)]) {
      const { failures, suspects: six, warnings, ...rest } = aDiagnosisSaying(text);
      const many = (items) => Array(60).fill(items[0]);
      const diagnosis = { ...rest, failures: many(failures), suspects: many(six), warnings: many(warnings) };
      const markdown = markdownOf(diagnosis, { links, maxBytes });
      expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes);
      expect(toHtml(markdown)).toMatch(/<p><sub>farloc.*<\/sub><\/p>\n$/);
    }
  });
});

describe('untrusted text', () => {
  const pagesSaying = (text) => {
    const diagnosis = aDiagnosisSaying(text);
    const comments = [0, 6].map((index) => suspectComment(diagnosis.suspects[index], diagnosis, links, text));
    const location = { path: `src/${text}`, line: 1 };
    const broken = {
      ...diagnosis,
      failures: diagnosis.failures.map((one) => ({ ...one, kind: 'build', location })),
    };
    return [
      ...[diagnosis, broken].map((one) => markdownOf(one, { links, notes: [text], baseName: text })),
      ...comments,
    ];
  };
  const isOwnLink = (tag) => tag.startsWith(`<a href="${REPOSITORY}/blob/abc/src/`) || tag === '</a>';
  const shapeOf = (markdown) => structureOf(toHtml(markdown)).filter((tag) => !isOwnLink(tag));

  it('cannot add or close an element, mention anyone, forge a marker or issue a command', () => {
    const harmless = pagesSaying('plain').map(shapeOf);
    // A word at the end keeps a field from being blank, which would rightly drop its paragraph.
    const filled = hostileText.map((text) => `${text} z`).filter((text) => text.split(/[\r\n]/).length < 5);
    fc.assert(
      fc.property(filled, (text) => {
        const pages = pagesSaying(text);
        expect(pages.map(shapeOf)).toEqual(harmless);
        for (const page of pages) {
          expect(liveText(toHtml(page))).not.toMatch(/@|#\d/);
          expect(page).not.toContain('<!--');
          expect(holdsCommand(page)).toBe(false);
        }
      }),
      { numRuns: 60 },
    );
  });

  it('cannot lead a permalink out of the commit', () => {
    expect(
      permalink(REPOSITORY, 'abc', { path: '../../../other/repo', startLine: 1, endLine: 1 }),
    ).toBeUndefined();
  });
});
