import type { CoverageInspection, InspectedFailure, Inspection, TestInspection } from '../reports/inspect.js';
import { counted, singleLine, truncate } from '../system/text.js';

const MAX_ROWS = 50;
const MAX_ROW_LENGTH = 200;
const FORMAT_NAMES = {
  junit: 'JUnit XML test report',
  cobertura: 'Cobertura XML coverage',
  jacoco: 'JaCoCo XML coverage',
  lcov: 'LCOV coverage',
  go: 'Go cover profile',
};

/** Users attach an inspection to their bug reports. It is masked whole, before anything in it is cut. */
export function maskedInspection(inspection: Inspection, mask: (text: string) => string): Inspection {
  const json = JSON.stringify(inspection, (field, value: unknown) =>
    typeof value === 'string' && field !== 'kind' && field !== 'format' ? mask(value) : value,
  );
  return JSON.parse(json) as Inspection;
}

export function inspectionAsText(inspection: Inspection): string {
  const lines = [
    `${FORMAT_NAMES[inspection.format]}: ${inspection.file}`,
    ...(inspection.kind === 'tests' ? testLines(inspection) : coverageLines(inspection)),
    ...inspection.warnings.flatMap((warning) => ['', `Warning: ${warning}`]),
  ];
  return `${lines.map(inert).join('\n')}\n`;
}

function testLines({ cases, failed, flaky, skipped, failures, flakyTests }: TestInspection): string[] {
  return [
    `${counted(cases, 'test case')}: ${failed} failed, ${flaky} flaky, ${skipped} skipped`,
    ...section('Failures', failures.map(failureRow)),
    ...section('Passed on a retry', flakyTests.map(failureRow)),
  ];
}

function coverageLines({ files, coveredLines, sources }: CoverageInspection): string[] {
  const rows = sources
    .toSorted((a, b) => b.coveredLines - a.coveredLines)
    .map((source) => [`${String(source.coveredLines).padStart(6)}  ${shortened(source.path)}`]);
  return [
    `${counted(coveredLines, 'covered line')} in ${counted(files, 'file')}`,
    ...section('Covered lines', rows),
  ];
}

function failureRow({ name, className, message }: InspectedFailure): string[] {
  const title = [className, name].filter(Boolean).join(' › ') || '(unnamed)';
  return [`- ${shortened(title)}`, ...(message ? [`  | ${shortened(message)}`] : [])];
}

function section(title: string, rows: readonly string[][]): string[] {
  if (rows.length === 0) return [];
  const more =
    rows.length > MAX_ROWS ? [`… and ${rows.length - MAX_ROWS} more (--format json lists all)`] : [];
  return ['', `${title}:`, ...rows.slice(0, MAX_ROWS).flat(), ...more];
}

function shortened(text: string): string {
  return truncate(singleLine(text), MAX_ROW_LENGTH);
}

/** No line starts with a report's text, so this leaves it no way to drive a terminal or a runner. */
function inert(line: string): string {
  return line.replace(/\p{Cc}/gu, ' ').replaceAll('##[', '## [');
}
