import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inspectionAsText } from '../../src/render/inspection.js';
import { inspectReport } from '../../src/reports/inspect.js';
import { UserError } from '../../src/system/errors.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { cobertura, failing, inspectionOf, jacoco, jacocoPackage, passing, suite } from './samples.js';

const LCOV =
  'TN:\nSF:C:\\a.c\nFN:1,2,f(a,b)\nDA:1,1,c0ffee\nDA:2,0\nend_of_record\nSF:C:\\a.c\nDA:1,4\nDA:3,18446744073709551615\nend_of_record\nSF:b.c\nDA:1,1.5e+06\nend_of_record\n';
const GO =
  'mode: atomic\nx.io/m/a.go:1.1,2.2 1 3\nmode: atomic\nx.io/m/a.go:2.3,3.2 1 1\nx.io/m/b.go:1.1,9.2 4 0\n';
const COVERAGE = [
  ['lcov', LCOV, 2, 3],
  ['go', GO, 2, 3],
  [
    'jacoco',
    jacoco(
      jacocoPackage('a', 'A.java', [1, 2]),
      `<group name="g">${jacocoPackage('b', 'A.java', [1])}</group>`,
    ),
    2,
    3,
  ],
  ['cobertura', cobertura([], 'a.py', [1, 2, 2]), 1, 2],
];
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe('encodings', () => {
  const report = suite(failing('größe'));
  const declared = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>`;

  it.each([
    ['UTF-8 with a mark and a blank line', `\uFEFF\r\n${declared('UTF-8')}${report}`],
    ['UTF-16LE', utf16(`\uFEFF${declared('UTF-8')}${report}`)],
    ['UTF-16BE', utf16(`\uFEFF${report}`).swap16()],
    ['UTF-16 without a mark', utf16(report)],
    ['declared Latin-1', Buffer.from(declared('ISO-8859-1') + report, 'latin1')],
    ['Latin-1 that claims to be UTF-8', Buffer.from(declared('UTF-8') + report, 'latin1')],
    ['UTF-8 that claims to be UTF-16', declared('utf-16') + report],
    ['UTF-8 that claims to be Latin-1', declared('ISO-8859-1') + report],
  ])('reads %s', async (_, content) => {
    expect(await inspectionOf(content)).toMatchObject({ failures: [{ name: 'größe' }], warnings: [] });
  });

  it('reads a declared multi-byte encoding', async () => {
    const content = Buffer.from(declared('Shift_JIS') + suite(failing('\x8d\x87\x8c\x76')), 'latin1');
    expect((await inspectionOf(content)).failures[0].name).toBe('合計');
  });

  it('keeps a character whole that lies across two reads', async () => {
    const [before, after] = suite('@', failing('漢')).split('@');
    const offset = Buffer.from(before + after).indexOf('漢');
    for (const bytesInFirstRead of [1, 2]) {
      const content = before + ' '.repeat(65_536 - offset - bytesInFirstRead) + after;
      expect((await inspectionOf(content)).failures[0].name).toBe('漢');
    }
  });
});

describe('coverage', () => {
  it.each(COVERAGE)(
    'tells %s by its content, however it was saved',
    async (format, text, files, coveredLines) => {
      for (const content of [text, utf16(`\uFEFF${text.replaceAll('\n', '\r\n')}`)]) {
        expect(await inspectionOf(content)).toMatchObject({
          kind: 'coverage',
          format,
          files,
          coveredLines,
          warnings: [],
        });
      }
    },
  );

  it.each(COVERAGE)('keeps what it can of %s that is cut off', async (_, text) => {
    const { coveredLines, warnings } = await inspectionOf(text.slice(0, -16));
    expect(coveredLines).toBeGreaterThan(0);
    expect(warnings).toEqual([expect.stringMatching(/report is damaged: .*cut off/)]);
  });
});

describe('what is no report', () => {
  it.each([
    ['', 'it is empty'],
    ['<project/>', 'its root element is <project>'],
    ['hello', 'it is not a test or coverage report'],
    ['SQLite format 3\0', 'coverage xml'],
    [Buffer.from([0x1f, 0x8b, 8, 0]), 'it is compressed'],
  ])('refuses %j with the file and the cause', async (content, cause) => {
    const error = await inspectionOf(content).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(/^Cannot read .*report: /);
    expect(error.message).toContain(cause);
  });

  it('refuses a folder and a missing file', async () => {
    const root = folderWith();
    await expect(inspectReport(root)).rejects.toThrow('not a regular file');
    await expect(inspectReport(join(root, 'gone.xml'))).rejects.toThrow('does not exist');
  });

  it("finds no tests in Failsafe's summary, and says what it is", async () => {
    expect(await inspectionOf('<failsafe-summary/>')).toMatchObject({
      cases: 0,
      warnings: [expect.stringContaining("Failsafe's summary")],
    });
  });

  it('answers a corrupted report with a result or a reason of its own', async () => {
    const root = folderWith();
    const sample = fc.constantFrom(suite(failing('a'), passing('b')), ...COVERAGE.map(([, text]) => text));
    const noise = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('<![CDATA[', '</a>', '<error>', '&#', '"', '<!--'),
    );
    await fc.assert(
      fc.asyncProperty(sample, fc.nat(300), fc.nat(20), noise, async (text, at, removed, inserted) => {
        writeFiles(root, { report: text.slice(0, at) + inserted + text.slice(at + removed) });
        const outcome = await inspectReport(join(root, 'report')).catch((error) => error.cause);
        expect(outcome instanceof UserError || 'kind' in outcome).toBe(true);
      }),
    );
  });
});

describe('as text', () => {
  it('shows counts, failures and flaky tests', async () => {
    const inspection = await inspectionOf(suite(failing('a'), failing('b'), passing('b')));
    expect(inspectionAsText({ ...inspection, file: 'junit.xml' }).split('\n')).toEqual([
      'JUnit XML test report: junit.xml',
      '3 test cases: 2 failed, 0 flaky, 0 skipped',
      '',
      'Failures:',
      '- shop.CartTest › a',
      '  | wrong total',
      '',
      'Passed on a retry:',
      '- shop.CartTest › b',
      '  | wrong total',
      '',
    ]);
  });

  it('shows the most covered file first', async () => {
    expect(inspectionAsText(await inspectionOf(GO))).toMatch(
      /3 covered lines in 2 files[^]*3 {2}x\.io\/m\/a\.go\n +0 /,
    );
  });

  it('lets no text of a report drive a terminal or a runner', () => {
    const text = fc
      .array(fc.constantFrom('\n', '::error::', '##[error]', '\x1b[2J', 'a'))
      .map((parts) => parts.join(''));
    fc.assert(
      fc.property(text, (value) => {
        const failures = [{ name: value, className: value, message: value }];
        const output = inspectionAsText({
          kind: 'tests',
          format: 'junit',
          file: value,
          cases: 1,
          failed: 1,
          flaky: 0,
          skipped: 0,
          failures,
          flakyTests: [],
          warnings: [value],
        });
        expect(output).not.toMatch(/^\s*::|##\[|[^\P{Cc}\n]/mu);
      }),
    );
  });
});
