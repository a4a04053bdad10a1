import { expect, it } from 'vitest';
import { installAction } from './action/runner.js';
import { BUG, build, commentOn, FIX, FLAG_ALL, INVENTORY, PARCEL, startShop } from './action/shop.js';

const FAULTY = 'Parcel.billableKilograms';

it('keeps one review true over the life of a pull request', async () => {
  const { github, origin, edit, lineOf } = await startShop();
  const step = installAction(github);
  const run = async (job) => {
    const outcome = await step({ ...job, inputs: { ...FLAG_ALL, encoder: 'none' } });
    expect(outcome.exitCode).toBe(0);
    expect(github.markedReviews()).toEqual([github.reviews[0]]);
    expect(github.reviews[0].body).toContain(`/commit/${origin.commitOf('feature')}`);
    return outcome;
  };
  const linkToHead = () =>
    `${origin.commitOf('feature')}/${PARCEL}#L${lineOf('feature', PARCEL, 'int billableKilograms')}-`;

  // Red.
  const red = await build(origin);
  await run(red);
  const comment = commentOn(github, FAULTY);
  expect(comment.line).toBe(lineOf('feature', PARCEL, BUG));

  // The same again.
  const writes = github.writes().length;
  await run(red);
  expect(github.writes()).toHaveLength(writes);

  // A push that moves the lines.
  edit(
    'feature',
    PARCEL,
    '    int billableKilograms',
    '    // Carriers charge\n    // by the kilogram.\n    int billableKilograms',
  );
  await run(await build(origin));
  expect(github.comments.filter(({ body }) => body.includes(FAULTY))).toEqual([comment]);
  expect(comment.body).toContain(linkToHead());

  // A base branch that changed the same file. The comment is posted afresh, so that its anchor is put to the test.
  edit('main', PARCEL, 'package ', `${'// Licensed under the MIT licence.\n'.repeat(12)}package `);
  github.comments.splice(github.comments.indexOf(comment), 1);
  const { result } = await run(await build(origin));
  expect(result.suspects.find(({ name }) => name === FAULTY)).toMatchObject({
    changed: true,
    line: lineOf('feature', PARCEL, BUG) + 12,
  });
  expect(commentOn(github, FAULTY).line).toBe(lineOf('feature', PARCEL, BUG));
  expect(github.reviews[0].body).toContain(linkToHead());

  // A different failure.
  edit('feature', PARCEL, `(int) ${BUG}`, `(int) ${FIX}`);
  edit('feature', PARCEL, '    // Carriers charge\n    // by the kilogram.\n', '');
  edit('feature', INVENTORY, '< line.quantity()', '<= line.quantity()');
  await run(await build(origin));
  expect(github.reviews[0].body).toContain('InventoryTest.reservesTheLastItem');
  expect(commentOn(github, FAULTY)).toBeUndefined();
  const second = commentOn(github, 'Inventory.reserve');
  expect(second).toMatchObject({ path: INVENTORY, subject_type: 'line' });

  // A reply to a comment, then green.
  const reply = github.reply(second, 'Good catch.');
  edit('feature', INVENTORY, '<= line.quantity()', '< line.quantity()');
  await run(await build(origin));
  expect(github.reviews[0].body).toContain('### All 38 tests pass');
  expect(github.comments).toEqual([second, reply]);
  expect(second.body).toContain('**Outdated:**');
  expect(github.requests.filter(({ refused }) => refused === 422)).toEqual([]);
});
