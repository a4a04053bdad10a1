import { describe, expect, it, vi } from 'vitest';
import { diagnosisSchema } from '../../src/model/diagnosis.js';
import { changeOf } from '../support/changes.js';
import {
  coverageReport,
  everythingRan,
  FINES,
  ISBN,
  locateIn,
  namesOf,
  passingWaiver,
  refusedIsbn,
  sources,
  suspectNamed,
  testReport,
  wrongFine,
} from '../support/lending.js';

const rateChanged = () =>
  Promise.resolve(changeOf(FINES, [{ kind: 'added', line: 7, text: '    if (daysLate > 7) return 50;' }]));

describe('a run with nothing to localise', () => {
  it('says where it looked when there is no report', async () => {
    const result = await locateIn({});
    expect(result.status).toBe('no-reports');
    expect(result.warnings.join()).toContain('surefire-reports');
  });

  it('touches neither the diff nor a model when the tests pass', async () => {
    const [loadChange, beforeEncoder, loadEncoder] = [vi.fn(), vi.fn(), vi.fn()];
    const result = await locateIn(
      testReport(passingWaiver),
      {},
      { host: { loadChange, beforeEncoder }, parts: { loadEncoder } },
    );
    expect(result).toMatchObject({ status: 'no-failures', testCount: 1, suspects: [], warnings: [] });
    for (const hook of [loadChange, beforeEncoder, loadEncoder]) expect(hook).not.toHaveBeenCalled();
  });

  it('lists the failures and says why when no production method ran', async () => {
    const result = await locateIn({ ...testReport(wrongFine), ...coverageReport({ [FINES]: [2] }) });
    expect(result).toMatchObject({ status: 'no-candidates', failures: [{ name: 'fineForAWeek' }] });
    expect(result.warnings.join()).toContain('no production method ran');
  });
});

describe('candidates', () => {
  it('are the covered production methods', async () => {
    const covered = coverageReport({ [FINES]: [4, 7], 'src/test/java/lib/FinesTest.java': [4, 7] });
    const result = await locateIn({ ...testReport(wrongFine), ...covered });
    expect(namesOf(result).sort()).toEqual(['Fines.dailyRate', 'Fines.fineFor']);
    expect(result.stages.coverage).toBe('failing-tests');
    expect(diagnosisSchema.parse(result)).toEqual(result);
  });

  it('include a method in the stack trace that coverage missed', async () => {
    const result = await locateIn({ ...testReport(refusedIsbn), ...coverageReport({ [FINES]: [4] }) });
    expect(suspectNamed(result, 'Isbn.checkLength')).toMatchObject({
      path: ISBN,
      startLine: 7,
      endLine: 9,
      line: 8,
    });
    expect(suspectNamed(result, 'Isbn.checkLength').reason).toContain('the exception starts here');
  });

  it('are every production method when there is no coverage, with advice', async () => {
    const result = await locateIn(testReport(wrongFine));
    expect(result.suspects).toHaveLength(5);
    expect(namesOf(result).slice(0, 2).sort()).toEqual(['Fines.dailyRate', 'Fines.fineFor']);
    expect(result.stages.coverage).toBe('none');
    expect(result.warnings.join()).toContain('maven.test.failure.ignore');
  });

  it("are every method when only another module's coverage was written", async () => {
    const earlier = 'core/src/main/java/core/Text.java';
    const files = { 'core/pom.xml': '<project/>', [earlier]: 'class Text { void trim() {} }' };
    const result = await locateIn({
      ...testReport(wrongFine),
      ...files,
      ...coverageReport({ [earlier]: [1] }),
    });
    expect(namesOf(result)).toEqual(expect.arrayContaining(['Fines.dailyRate', 'Text.trim']));
    expect(result.stages.coverage).toBe('none');
    expect(result.warnings.join()).toContain('No coverage was found for the failing tests');
  });

  it("are in the failing tests' own language, whatever else has coverage", async () => {
    const script = { 'tools/fines.py': 'def fine_for(days_late):\n    return 350\n' };
    for (const coverage of [{}, coverageReport({ 'tools/fines.py': [2] })]) {
      const result = await locateIn({ ...testReport(wrongFine), ...script, ...coverage });
      expect(namesOf(result)).toContain('Fines.dailyRate');
      expect(namesOf(result)).not.toContain('fine_for');
    }
  });

  it('leave out what exclude names', async () => {
    expect(namesOf(await locateIn(testReport(wrongFine), { exclude: '**/Fines.java' })).join()).not.toContain(
      'Fines',
    );
  });

  it('come from the sources that parse when another has a syntax error', async () => {
    const broken = { [ISBN]: sources[ISBN].replace('return new Isbn();', 'return new Isbn(;') };
    expect(namesOf(await locateIn({ ...testReport(wrongFine), ...broken }))).toContain('Isbn.checkLength');
  });
});

describe('the ranking', () => {
  const files = { ...testReport(wrongFine, passingWaiver), ...everythingRan };

  it('is in order of confidence, no longer than top, with a reason for each', async () => {
    const { suspects, stages } = await locateIn(files, { top: '4' });
    expect(stages.coverage).toBe('whole-suite');
    expect(suspects.map(({ rank }) => rank)).toEqual([1, 2, 3, 4]);
    expect(suspects).toEqual(suspects.toSorted((a, b) => b.confidence - a.confidence));
    for (const { reason } of suspects) expect(reason).toMatch(/\w+ \w+/);
  });

  it('says how the test reaches a suspect', async () => {
    const result = await locateIn(files);
    expect(suspectNamed(result, 'Fines.fineFor').reason).toContain('called on the failing line');
    expect(suspectNamed(result, 'Fines.dailyRate').reason).toContain('through Fines.fineFor');
  });

  it('raises a changed method and points at its changed line, but keeps the others', async () => {
    const [before, after] = [
      await locateIn(files),
      await locateIn(files, {}, { host: { loadChange: rateChanged } }),
    ];
    const changed = suspectNamed(after, 'Fines.dailyRate');
    expect(changed).toMatchObject({
      changed: true,
      line: 7,
      reason: expect.stringContaining('touched by this change'),
    });
    expect(changed.confidence).toBeGreaterThan(suspectNamed(before, 'Fines.dailyRate').confidence);
    expect(namesOf(after).sort()).toEqual(namesOf(before).sort());
  });

  it('goes on with a warning when the diff cannot be had', async () => {
    const result = await locateIn(
      files,
      {},
      { host: { loadChange: () => Promise.reject(new Error('Offline.')) } },
    );
    expect(result).toMatchObject({ status: 'located', stages: { diff: false } });
    expect(result.warnings).toEqual(['Ranking without the change under test. Offline.']);
  });

  it('follows a description given in words', async () => {
    const result = await locateIn(files, {
      description: 'Fines.dailyRate gives the low daily rate on day seven.',
    });
    expect(result.suspects[0]).toMatchObject({ name: 'Fines.dailyRate' });
    expect(result.stages).toMatchObject({ llm: null, described: false });
  });

  it('masks a secret that a test printed', async () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const result = await locateIn(testReport({ ...wrongFine, message: `bad token ${token}` }));
    expect(result.failures[0].message).toContain('bad token');
    expect(JSON.stringify(result)).not.toContain(token);
  });
});

describe('several causes', () => {
  const files = {
    ...testReport(wrongFine, refusedIsbn, { ...wrongFine, name: 'fineForAWeek[2]' }),
    ...everythingRan,
  };

  it('are localised apart and merged into one list', async () => {
    const result = await locateIn(files, { top: '2' });
    const groupNames = result.groups.map((group) =>
      group.failures.map((index) => result.failures[index].className),
    );
    expect(groupNames).toEqual([['lib.FinesTest', 'lib.FinesTest'], ['lib.IsbnTest']]);
    const explained = Object.fromEntries(result.suspects.map(({ path, explains }) => [path, explains]));
    expect(explained).toEqual({ [FINES]: result.groups[0].failures, [ISBN]: result.groups[1].failures });
  });

  it('are one when different symptoms point at the same methods', async () => {
    const overflow = {
      ...wrongFine,
      name: 'fineForAWeek[2]',
      type: 'java.lang.ArithmeticException',
      frames: ['lib.Fines.fineFor(Fines.java:4)', 'lib.FinesTest.fineForAWeek(FinesTest.java:4)'],
    };
    expect((await locateIn({ ...testReport(wrongFine, overflow), ...everythingRan })).groups).toHaveLength(1);
  });

  it('past max-groups are named as left out', async () => {
    const result = await locateIn(files, { 'max-groups': '1' });
    expect(result.groups.map(({ verdict }) => verdict)).toEqual(['code', 'not-analysed']);
    expect(result.warnings.join()).toContain('Left out 1 failure');
  });

  it('outside the code leave no suspect confident', async () => {
    const refused = { ...refusedIsbn, type: 'java.net.ConnectException', message: 'Connection refused' };
    const result = await locateIn({ ...testReport(refused), ...everythingRan });
    expect(result.groups).toMatchObject([
      { verdict: 'environment', verdictReason: expect.stringContaining('service') },
    ]);
    expect(result.suspects[0].confidence).toBeLessThanOrEqual(0.25);
  });
});

describe('a re-run', () => {
  const files = { ...testReport(wrongFine, refusedIsbn, passingWaiver), ...everythingRan };
  const linesRan = (...lines) => new Map([[FINES, new Set(lines)]]);
  const rerunWhere = (findings) => ({
    parts: {
      rerunFailures: (batches) => {
        const failureOf = (test) =>
          batches.flat().find(({ failure }) => failure.name === test.name).failure.id;
        return Promise.resolve({
          tool: 'maven',
          failing: [],
          passing: [],
          flaky: [],
          ...findings(failureOf),
        });
      },
    },
  });

  it("narrows the candidates to the failing tests' own, and blames nobody for a flaky test", async () => {
    const result = await locateIn(
      files,
      {},
      rerunWhere((of) => ({
        failing: [{ tests: [of(wrongFine)], lines: linesRan(4, 7, 8) }],
        flaky: [of(refusedIsbn)],
      })),
    );
    expect(namesOf(result).sort()).toEqual(['Fines.dailyRate', 'Fines.fineFor']);
    expect(result).toMatchObject({
      failures: [{ name: wrongFine.name }],
      flaky: [{ name: refusedIsbn.name, passedOn: 'rerun' }],
      stages: { coverage: 'failing-tests', rerun: 'maven' },
    });
  });

  it('raises a method with a line that only the failing tests ran', async () => {
    const confidenceWith = async (passing) => {
      const result = await locateIn(
        { ...testReport(wrongFine, passingWaiver) },
        {},
        rerunWhere((of) => ({
          failing: [{ tests: [of(wrongFine)], lines: linesRan(4, 7, 8) }],
          passing: [{ tests: [], lines: passing }],
        })),
      );
      return suspectNamed(result, 'Fines.dailyRate').confidence;
    };
    expect(await confidenceWith(linesRan(4, 7))).toBeGreaterThan(await confidenceWith(linesRan(4, 7, 8)));
  });

  it("keeps the build's coverage for a failure that was not re-run", async () => {
    const result = await locateIn(
      files,
      {},
      rerunWhere((of) => ({ failing: [{ tests: [of(wrongFine)], lines: linesRan(4) }] })),
    );
    expect(result.stages.coverage).toBe('whole-suite');
    expect(namesOf(result)).toContain('Fines.waive');
  });

  it('lets a sample of the failures with one symptom speak for the rest', async () => {
    const alike = testReport(wrongFine, { ...wrongFine, name: 'fineForAWeek[2]' }, passingWaiver);
    const sampled = rerunWhere((of) => ({ failing: [{ tests: [of(wrongFine)], lines: linesRan(4) }] }));
    expect(namesOf(await locateIn(alike, {}, sampled))).toEqual(['Fines.fineFor']);
  });

  it('has no suspect when every failure was flaky', async () => {
    const result = await locateIn(
      files,
      {},
      rerunWhere((of) => ({ flaky: [of(wrongFine), of(refusedIsbn)] })),
    );
    expect(result).toMatchObject({ status: 'no-failures', suspects: [], warnings: [] });
    expect(result.flaky).toHaveLength(2);
  });
});
