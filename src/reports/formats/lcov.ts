import { textLines } from '../reading/text-chunks.js';
import { CoverageReport, type MeasuredFile } from './coverage-report.js';

/** The line, its hits, and perhaps a checksum. Hits can be fractions, use exponents or overflow to below zero. */
const LINE_DATA = /^DA:\s*(-?\d+)\s*,\s*(-?[\d.]+(?:e[+-]?\d+)?|NaN|undefined|-)\s*(?:,|$)/i;

export function readLcov(chunks: Iterable<string>): CoverageReport {
  const report = new CoverageReport();
  let file: MeasuredFile | undefined;
  let lineNumber = 0;
  let firstBadLine: number | undefined;
  for (const text of textLines(chunks)) {
    lineNumber++;
    // Reports joined with `cat` can lack a line break between them.
    const line = text.trim().replace(/^end_of_record(?=SF:)/, '');
    if (line.startsWith('SF:')) file = report.file(line.slice(3));
    else if (line.startsWith('end_of_record')) file = undefined;
    else if (line.startsWith('DA:')) {
      const data = LINE_DATA.exec(line);
      if (data && file) report.measure(file, Number(data[1]), Math.abs(Number(data[2])) > 0);
      else firstBadLine ??= lineNumber;
    }
  }
  if (firstBadLine !== undefined) report.problems.push(`line ${firstBadLine} is not valid LCOV`);
  if (file) report.problems.push(`it is cut off at line ${lineNumber}, before end_of_record`);
  return report;
}
