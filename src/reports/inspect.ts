import { UserError } from '../system/errors.js';
import { coverageReaders } from './formats/coverage-formats.js';
import type { CoverageReport } from './formats/coverage-report.js';
import { readJunit, type JunitReport, type TestCase } from './formats/junit.js';
import { damageWarning, detectReport, readNamed, type CoverageFormat } from './reading/detect.js';
import { textChunks } from './reading/text-chunks.js';
import { settleRetries } from './retries.js';

export interface InspectedFailure {
  name: string;
  className: string;
  message: string;
}

/** The counts are of `testcase` elements. The lists are after retries are merged, and include suites that failed. */
export type TestInspection = JunitReport['counts'] & {
  kind: 'tests';
  format: 'junit';
  failures: InspectedFailure[];
  flakyTests: InspectedFailure[];
};

export interface CoverageInspection {
  kind: 'coverage';
  format: CoverageFormat;
  files: number;
  coveredLines: number;
  sources: { path: string; coveredLines: number }[];
}

export type Inspection = (TestInspection | CoverageInspection) & { file: string; warnings: string[] };

/** What farloc reads from one report. Rejects with a UserError for a file that is unreadable or is no report. */
export function inspectReport(file: string): Promise<Inspection> {
  return new Promise((resolve) => resolve(readNamed(file, () => inspect(file))));
}

function inspect(file: string): Inspection {
  const detection = detectReport(file);
  const warningsOf = (problems: string[]): string[] =>
    problems.length > 0 ? [damageWarning(file, problems)] : [];
  if (detection.kind === 'tests') {
    const report = readJunit(textChunks(file));
    return { file, ...describeTests(report), warnings: warningsOf(report.problems) };
  }
  if (detection.kind === 'coverage') {
    const report = coverageReaders[detection.format](textChunks(file));
    return { file, ...describeCoverage(report, detection.format), warnings: warningsOf(report.problems) };
  }
  if (detection.kind === 'other' && detection.root === 'failsafe-summary') {
    const warning = `${file} holds no tests: ${detection.reason}`;
    return { file, ...describeTests(readJunit([])), warnings: [warning] };
  }
  throw new UserError(detection.reason);
}

function describeTests({ cases, counts }: JunitReport): TestInspection {
  const tests = settleRetries(cases);
  const listOf = (wanted: TestCase['outcome']): InspectedFailure[] =>
    tests
      .filter(({ outcome }) => outcome === wanted)
      .map(({ name, className, fault }) => ({ name, className, message: fault?.message ?? '' }));
  return {
    kind: 'tests',
    format: 'junit',
    ...counts,
    failures: listOf('failed'),
    flakyTests: listOf('flaky'),
  };
}

function describeCoverage(
  { files, coveredLines }: CoverageReport,
  format: CoverageFormat,
): CoverageInspection {
  const sources = [...files.values()].map(({ path, covered }) => ({ path, coveredLines: covered.size }));
  return { kind: 'coverage', format, files: files.size, coveredLines, sources };
}
