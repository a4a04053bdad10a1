import { expect, it } from 'vitest';
import { termsOf, wordsOf } from '../../src/ranking/words.js';

it('splits names in any style into the same stems', () => {
  expect(wordsOf('parseHTTPHeaders')).toEqual(['pars', 'http', 'header']);
  expect(wordsOf('PARSING_HTTP_HEADER')).toEqual(['pars', 'http', 'header']);
  expect(wordsOf('größeÄndern 合計')).toEqual(['größe', 'ändern', '合計']);
});

it('keeps a compound name whole as well', () => {
  expect(termsOf('dailyRate(x)')).toEqual(['daili', 'rate', 'daili_rate', 'x']);
});
