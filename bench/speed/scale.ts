import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { markdownTable } from '../table.js';
import { generateProject, METHODS_PER_FILE, type Shape } from './generated-project.js';
import { timedLocate } from './timed.js';

const LARGE_REPORT_BYTES = 300e6;

const WORK: Record<string, Shape> = {
  '10,000 covered methods': { files: 10_000 / METHODS_PER_FILE, failures: 3 },
  '100,000 covered methods in 5,000 files': { files: 100_000 / METHODS_PER_FILE, failures: 3 },
  '5,000 failures, 10,000 methods': { files: 500, failures: 5000 },
  'A 300 MB test report, mostly output': { files: 500, failures: 100, outputBytes: LARGE_REPORT_BYTES },
  'A 300 MB coverage report': { files: 500, failures: 3, coverageBytes: LARGE_REPORT_BYTES },
};

export function scaleTable(): string {
  const rows = Object.entries(WORK).map(([title, shape]) => {
    const root = mkdtempSync(join(tmpdir(), 'farloc-bench-'));
    try {
      generateProject(root, shape);
      const { seconds, megabytes, diagnosis } = timedLocate(root, ['--encoder', 'none']);
      if (diagnosis.failures.length !== shape.failures || diagnosis.stages.coverage === 'none') {
        throw new Error(`${title}: a report was not read whole. ${diagnosis.warnings.join(' ')}`);
      }
      return [title, seconds.toFixed(1), megabytes.toFixed(0)];
    } finally {
      rmSync(root, { recursive: true });
    }
  });
  return markdownTable(['Work, with no encoder', 'Seconds', 'Peak MB'], rows);
}
