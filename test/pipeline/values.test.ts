import { describe, expect, it } from 'vitest';
import { fromReports } from '../evidence/recorded.js';
import { changeBetween } from '../support/changes.js';
import { FINES, ISBN, locateIn, sources, testReport, wrongFine } from '../support/lending.js';

describe('beside harmless edits to the functions that the test calls, the first suspect is', () => {
  it.each([
    ['jinja.template', { name: 'slip.html', line: 3 }, 'the failure names a changed line'],
    [
      'jinja.fixture',
      { name: 'big_parcel' },
      'the failure asks for "heavy_parcel", which this change takes away',
    ],
    ['jinja.datum', { name: 'heavy_parcel', line: 6 }, 'this change replaces "30" with "35"'],
  ])('the cause in %s', async (name, suspect, reason) => {
    const { suspects } = await fromReports(name);
    expect(suspects[0]).toMatchObject({ ...suspect, reason: expect.stringContaining(reason) });
  });
});

it.each([
  ['depot.annotation', { kind: 'field', name: 'Desk.fee', line: 13 }],
  ['depot.regex', { kind: 'field', name: 'Desk.CODE', line: 11 }],
  ['depot.data', { kind: 'resource', name: 'data.sql', line: 1 }],
  ['depot.version', { kind: 'dependency', name: 'h2' }],
])("blames no untouched method in Spring's report of %s", async (name, suspect) => {
  const { suspects, outcome } = await fromReports(name);
  expect([outcome, suspects[0]]).toMatchObject(['likely', suspect]);
});

const withMembers = (path, members) => sources[path].replace(/\}$/, `${members.join('\n')}\n}`);

/** The library, after each of `edits` turned a text of a file into the one that it now has. */
async function suspectsAfter(files, edits, failure = wrongFine) {
  const head = { ...sources, ...files };
  const base = { ...head };
  for (const [path, was, is] of edits) {
    expect(base[path]).toContain(is);
    base[path] = base[path].replace(is, was);
  }
  const host = { loadChange: async () => changeBetween(base, head) };
  return (await locateIn({ ...head, ...testReport(failure) }, {}, { host })).suspects;
}

it('puts the constant that the test depends on before a refactoring and a new version', async () => {
  const files = {
    [FINES]: withMembers(FINES, ['static final int RATE = 20;']).replace('return 20', 'return RATE'),
    [ISBN]: withMembers(ISBN, ['static final String EDITION = "2.0";']),
  };
  const suspects = await suspectsAfter(files, [
    [FINES, 'RATE = 50', 'RATE = 20'],
    [FINES, 'rate(daysLate) *', 'dailyRate(daysLate) *'],
    [FINES, 'int rate(', 'int dailyRate('],
    [ISBN, '"1.0"', '"2.0"'],
  ]);
  expect(suspects[0].name).toBe('Fines.RATE');
});

it('follows a value through the constants that are worked out from it', async () => {
  const chain = ['CENTS = 20', 'HOURLY = CENTS', 'DAILY = HOURLY', 'RATE = DAILY'].map(
    (one) => `static final int ${one};`,
  );
  const files = { [FINES]: withMembers(FINES, chain).replace('return 20', 'return RATE') };
  const [first] = await suspectsAfter(files, [[FINES, 'CENTS = 50', 'CENTS = 20']]);
  expect(first).toMatchObject({
    name: 'Fines.CENTS',
    reason: expect.stringContaining('used by Fines.dailyRate'),
  });
});

it('suspects a constant that only the test reads, beside a changed method', async () => {
  const test = 'src/test/java/lib/FinesTest.java';
  const files = {
    [ISBN]: withMembers(ISBN, ['static final int WEEK = 6;']),
    [test]: sources[test].replace('fineFor(7)', 'fineFor(Isbn.WEEK)'),
  };
  const suspects = await suspectsAfter(files, [
    [ISBN, 'WEEK = 7', 'WEEK = 6'],
    [FINES, 'return fine - fine;\n  }\n}', 'return 0;\n  }\n}'],
  ]);
  expect(suspects[0].name).toBe('Isbn.WEEK');
});

it('does not put a value that nothing ties to the test before the changed method that it calls', async () => {
  const files = {
    [ISBN]: withMembers(ISBN, ['static final String EDITION = "2.0";']),
    'lint.yml': 'width: 90\n',
  };
  const suspects = await suspectsAfter(files, [
    [FINES, 'if (isLate(daysLate))', 'if (daysLate > 7)'],
    [ISBN, '"1.0"', '"2.0"'],
    ['lint.yml', '80', '90'],
  ]);
  expect(suspects[0].name).toBe('Fines.dailyRate');
});

it('points at the entry of a table that the failure quotes', async () => {
  const table = ['static final String[] TIERS = {', '"gold",', '"silver",', '"bronse",', '};'];
  const suspects = await suspectsAfter(
    { [FINES]: withMembers(FINES, table).replace('return 20', 'return rateOf(TIERS)') },
    [
      [FINES, '"golden"', '"gold"'],
      [FINES, '"bronze"', '"bronse"'],
    ],
    { ...wrongFine, message: 'no such tier: bronse' },
  );
  expect(suspects[0]).toMatchObject({ name: 'Fines.TIERS', line: 16 });
  expect(suspects[0].reason.match(/mentions "\w+"/g)).toEqual(['mentions "bronse"']);
});

it.each([
  ['(template: "loans/fine" - line 2, col 4)', true],
  ['File "templates/loans/fine.html", line 2, in top-level template code', true],
  ['loans/fine.html:2:4: no such field', true],
  ['loans/fine.html:1:4: no such field', false],
  ['loans/refine.html:2:4: no such field', false],
  ['loans/fine.js:2:4: no such field', false],
])('finds a changed line of a template in %j: %s', async (message, isNamed) => {
  const path = 'src/main/resources/templates/loans/fine.html';
  const suspects = await suspectsAfter(
    { [path]: '<h1>Fine</h1>\n<p>{sum}</p>\n' },
    [[path, '', '<p>{sum}</p>\n']],
    { ...wrongFine, message },
  );
  expect(suspects.find((suspect) => suspect.path === path).reason.includes('names a changed line')).toBe(
    isNamed,
  );
});
