import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { codeBlock, codeSpan, jsonText, prose, terminalText } from '../../src/render/escape.js';
import { hostileText } from '../support/diagnoses.js';
import { holdsCommand, liveText, structureOf, toHtml } from './html.js';

const forAnyText = (check) => fc.assert(fc.property(hostileText, check), { numRuns: 500 });

describe('terminalText', () => {
  it('gives one line with no control character and no workflow command', () =>
    forAnyText((text) => {
      expect(terminalText(text)).not.toMatch(/[\p{Cc}\p{Cs}\u202e]/u);
      expect(holdsCommand(terminalText(text))).toBe(false);
    }));

  it.each(['tests/test_cart.py::test_total[1]', 'Vec<T>::push', 'a  b', 'größe 👩‍💻'])(
    'leaves %s alone',
    (text) => {
      expect(terminalText(text)).toBe(text);
    },
  );

  it('drops a whole colour code, not only its escape character', () => {
    expect(terminalText('\u001b[31mred\u001b[0m')).toBe('red');
  });
});

describe('jsonText', () => {
  it('keeps the value, and holds no workflow command', () =>
    forAnyText((text) => {
      expect(JSON.parse(jsonText({ text }))).toEqual({ text });
      expect(holdsCommand(jsonText({ text }))).toBe(false);
    }));
});

describe('Markdown', () => {
  it('keeps any text inside its code span', () =>
    forAnyText((text) => {
      expect(toHtml(`a ${codeSpan(text)} b`)).toMatch(/^<p>a <code>[^<]*<\/code> b<\/p>$/);
    }));

  it('keeps any lines inside their fence', () =>
    forAnyText((text) => {
      const html = toHtml(`${codeBlock(text.split('\n'))}\n\nafter`);
      expect(html).toMatch(/^<pre><code class="language-text">[^<]*<\/code><\/pre>\n<p>after<\/p>$/);
    }));

  it('keeps prose a plain paragraph, with nothing for GitHub to turn into a mention or reference', () =>
    forAnyText((text) => {
      const html = toHtml(`${prose(text)} end`.trim());
      expect(structureOf(html)).toEqual(['<p>', '</p>']);
      expect(liveText(html)).not.toMatch(/@|#\d|GH-\d|:tada:|\$|\bdeadbeef12\b/);
    }));

  it.each([
    ['divides `grams` before `Math.ceil(a, b)`.', 'divides `grams` before `Math.ceil(a, b)`.'],
    [
      'lacks @Transactional (see https://example.com).',
      'lacks `@Transactional` (see `https://example.com`).',
    ],
    ['expected <90> but a*b', 'expected \\<90\\> but a\\*b'],
  ])('keeps "%s" readable', (text, expected) => {
    expect(prose(text)).toBe(expected);
  });
});
