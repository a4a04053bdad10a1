import { appendFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { logLines } from '../../src/reports/build-log/lines.js';
import { readLogFile } from '../../src/reports/build-log/log-file.js';
import { readBuildLog } from '../../src/reports/build-log/read.js';
import { recording } from '../evidence/recorded.js';
import { folderWith } from '../support/folders.js';
import { recordingLog } from '../support/log.js';

vi.mock('../../src/reports/limits.js', async (original) => {
  const real = await original();
  return { ...real, LIMITS: { ...real.LIMITS, logBytes: 1024 ** 2 } };
});

const same = (text) => text;
const read = (chunks) => readBuildLog(logLines(chunks), 'log', same);
const logs = [
  'maven.renamed',
  'gradle.dependency',
  'go.json',
  'pytest.module',
  'jest.moved',
  'node.moved',
].map((name) => recording(name)['build.log']);

it('reads a log alike however it is cut into chunks, and whatever ends its lines', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...logs),
      fc.integer({ min: 1, max: 300 }),
      fc.constantFrom('\n', '\r\n'),
      (log, size, end) => {
        const chunks = log.replaceAll('\n', end).match(new RegExp(`[^]{1,${size}}`, 'g'));
        expect(read([log]).errors).not.toEqual([]);
        expect(read(chunks)).toEqual(read([log]));
      },
    ),
    { numRuns: 30 },
  );
});

it('is sure of no error in any lines after which the build passed', () => {
  const lines = logs.filter((log) => !log.includes('"Action"')).flatMap((log) => log.split('\n'));
  fc.assert(
    fc.property(
      fc.array(fc.oneof(fc.constantFrom(...lines), fc.string()), { maxLength: 60, size: 'max' }),
      (quoted) => {
        const { errors, endsInFailure } = read([[...quoted, '[INFO] BUILD SUCCESS'].join('\n')]);
        return !endsInFailure && errors.every(({ standing }) => standing === 'possible');
      },
    ),
  );
});

it('drops a line that is too long, and keeps the next', () => {
  expect([...logLines(['a\n', 'x'.repeat(60_000), 'x'.repeat(60_000), '\nb'])]).toEqual(['a', 'b']);
});

it('reads both ends of a log that is over the limit, and says so', () => {
  const file = join(folderWith({ log: recording('gradle.renamed')['build.log'] }), 'log');
  truncateSync(file, 3 * 1024 ** 2);
  appendFileSync(file, `\n${recording('gradle.exit')['build.log']}`);
  const log = recordingLog();
  expect(readLogFile(file, 'log', same, log).errors.map(({ failure }) => failure.kind)).toEqual([
    'build',
    'crash',
  ]);
  expect(log.warnings).toEqual([expect.stringContaining('over the limit of 1 MiB')]);
});
