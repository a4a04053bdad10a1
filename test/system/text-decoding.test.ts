import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeText } from '../../src/system/text-decoding.js';

const inString = (hex) =>
  Buffer.concat([Buffer.from('title = "'), Buffer.from(hex, 'hex'), Buffer.from('";')]);

it.each([
  ['Shift-JIS', '88ea9797955c', '一覧表'],
  ['Shift-JIS', '835c815b83678b40945c', 'ソート機能'],
  ['EUC-JP', 'c3edcab8a4ceb9e7b7d7a4f2b7d7bbbba4b9a4eb', '注文の合計を計算する'],
  ['ISO-2022-JP', '1b244224221b2842', 'あ'],
  ['Big5', 'a6a8a55c', '成功'],
  ['EUC-KR', 'c1d6b9ae20c7d5b0e8b8a620b0e8bbeac7d1b4d9', '주문 합계를 계산한다'],
  ['Latin-1', '4772f6df65', 'Größe'],
  ['Latin-1 before an escaped quote', 'e95c22', 'é\\"'],
  ['UTF-8 with one stray byte', 'c3a9c3a920ff', 'éé \uFFFD'],
])('reads a string in %s (%s)', (_, hex, text) => {
  expect(decodeText(inString(hex))).toBe(`title = "${text}";`);
});

it.each([
  ['shift_jis', [0x89, 0x97]],
  ['gbk', [0x81, 0xa0]],
  ['big5', [0xa4, 0xc5]],
])('never takes the last byte of a %s character for an escape', (_, [min, max]) => {
  const character = fc
    .tuple(fc.integer({ min, max }), fc.constantFrom(0x5c, 0x41, 0x7b, 0xb0))
    .map((pair) => Buffer.from(pair).toString('hex'));
  fc.assert(
    fc.property(fc.array(character, { minLength: 1, maxLength: 6 }), (characters) => {
      expect(decodeText(inString(characters.join('')))).toMatch(/^title = "(\\.|[^\\"])*";$/u);
    }),
    { numRuns: 50 },
  );
});

it.each(['\r', '\r\n', '\r\r\n'])('takes %j for one line end', (end) => {
  expect(decodeText(Buffer.from(['a', '', 'b', ''].join(end)))).toBe('a\n\nb\n');
});
