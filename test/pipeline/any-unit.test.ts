import { describe, expect, it } from 'vitest';
import { changeBetween } from '../support/changes.js';
import {
  everythingRan,
  FINES,
  locateIn,
  refusedIsbn,
  sources,
  testReport,
  wrongFine,
} from '../support/lending.js';

const TEST = 'src/test/java/lib/FinesTest.java';
const withMember = (path, member) => sources[path].replace(/\}$/, `  ${member}\n}`);

/** The library after a change that turned `from` into `to` in one of `files`. */
function locateAfter(files, path, from, to, { failure = wrongFine, others = {} } = {}) {
  const head = { ...sources, ...files, 'README.md': 'New words\n', ...others };
  expect(head[path]).toContain(to);
  const base = { ...head, [path]: head[path].replace(to, from), 'README.md': 'Old words\n' };
  return locateIn(
    { ...head, ...testReport(failure) },
    {},
    { host: { loadChange: async () => changeBetween(base, head) } },
  );
}

const withConstant = {
  [FINES]: withMember(FINES, 'static final int RATE = 20;').replace('return 20', 'return RATE'),
};

describe.each([
  ['no coverage', {}],
  ["the whole suite's coverage", everythingRan],
])('with no re-run and %s, the first suspect is', (_, others) => {
  it('the only changed method, and not its untouched caller', async () => {
    const { suspects, outcome } = await locateAfter({}, FINES, '>= 7', '> 7', { others });
    expect(suspects[0]).toMatchObject({ name: 'Fines.dailyRate', line: 7 });
    expect(outcome).toBe('likely');
    expect(suspects.reduce((sum, { confidence }) => sum + confidence, 0)).toBeLessThanOrEqual(1);
  });

  it('a changed constant', async () => {
    const { suspects } = await locateAfter(withConstant, FINES, 'RATE = 50', 'RATE = 20', { others });
    expect(suspects[0]).toMatchObject({ kind: 'field', name: 'Fines.RATE', line: 13, changed: true });
    expect(suspects[0].reason).toContain('used by Fines.dailyRate');
  });

  it('a resource that the code names', async () => {
    const path = 'src/main/resources/rates.csv';
    const files = {
      [FINES]: sources[FINES].replace('return 20', 'return read("/rates.csv")'),
      [path]: 'day,1\nweek,20\n',
    };
    const { suspects } = await locateAfter(files, path, '50', '20', { others });
    expect(suspects[0]).toMatchObject({ kind: 'resource', path, line: 2 });
  });

  it('a resource that only a framework reads', async () => {
    const path = 'src/main/resources/data.sql';
    const { suspects } = await locateAfter({ [path]: 'insert into rate values (20);\n' }, path, '50', '20', {
      others,
    });
    expect(suspects[0]).toMatchObject({ kind: 'resource', name: 'data.sql' });
  });

  it("a test's helper", async () => {
    const files = {
      [TEST]: withMember(TEST, 'int week() { return 6; }').replace('fineFor(7)', 'fineFor(week())'),
    };
    const { suspects } = await locateAfter(files, TEST, 'return 7', 'return 6', { others });
    expect(suspects[0]).toMatchObject({ kind: 'test', name: 'FinesTest.week' });
  });

  it('a dependency', async () => {
    const pom =
      '<project>\n<dependency>\n<artifactId>money</artifactId>\n<version>2.0</version>\n</dependency>\n</project>\n';
    const { suspects } = await locateAfter({ 'pom.xml': pom }, 'pom.xml', '1.0', '2.0', { others });
    expect(suspects[0]).toMatchObject({ kind: 'dependency', name: 'money', line: 4 });
  });
});

it('puts the method that throws before its caller', async () => {
  const { suspects } = await locateIn(testReport(refusedIsbn));
  expect(suspects[0].name).toBe('Isbn.checkLength');
});

it('does not blame a lone candidate that nothing ties to the failure', async () => {
  const { suspects, outcome } = await locateIn(
    { ...testReport(wrongFine), 'src/main/java/lib/Clock.java': 'class Clock {\n  void tick() { }\n}' },
    { exclude: '**/Fines.java,**/Isbn.java' },
  );
  expect(suspects.map(({ name }) => name)).toEqual(['Clock.tick']);
  expect(outcome).toBe('unsure');
});
