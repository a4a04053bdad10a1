import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Bm25, queryOf } from '../../src/ranking/bm25.js';

const indexOf = (texts) => Bm25.of(texts, (text) => text.split(' '));

it('prefers a rare term to a common one, and a short text to a long one', () => {
  const [rare, common, long, none] = indexOf(['fine x', 'book x', 'book x y z w', 'x y']).score(
    queryOf(['fine', 'book']),
  );
  expect(rare).toBeGreaterThan(common);
  expect(common).toBeGreaterThan(long);
  expect(none).toBe(0);
});

it('scores grouped documents as it would score them joined', () => {
  const text = fc.array(fc.constantFrom('a', 'b', 'c'), { minLength: 1 }).map((words) => words.join(' '));
  fc.assert(
    fc.property(fc.array(fc.array(text, { minLength: 1 }), { minLength: 1 }), (groups) => {
      const grouped = indexOf(groups.flat()).grouped(
        groups.flatMap((texts, group) => texts.map(() => group)),
      );
      const query = queryOf(['a', 'c']);
      expect(grouped.score(query)).toEqual(indexOf(groups.map((texts) => texts.join(' '))).score(query));
    }),
  );
});
