import { LIMITS } from '../limits.js';
import { textLines } from '../reading/text-chunks.js';
import { CoverageReport, type MeasuredFile } from './coverage-report.js';

/** What follows the path: startLine.column,endLine.column statements hits */
const BLOCK = /^:(\d+)\.\d+,(\d+)\.\d+\s+\d+\s+(\d+)$/;

export function readGoProfile(chunks: Iterable<string>): CoverageReport {
  const report = new CoverageReport();
  let file: MeasuredFile | undefined;
  let lineNumber = 0;
  let firstBadLine: number | undefined;
  for (const text of textLines(chunks)) {
    lineNumber++;
    const line = text.trim();
    // Profiles joined with `cat` repeat the header.
    if (line === '' || line.startsWith('mode:')) continue;
    const colon = line.lastIndexOf(':');
    const [, start = NaN, end = NaN, hits = 0] = BLOCK.exec(line.slice(colon))?.map(Number) ?? [];
    if (colon < 1 || !(start <= end && end <= LIMITS.lineNumber && end - start < LIMITS.blockLines)) {
      firstBadLine ??= lineNumber;
      continue;
    }
    const path = line.slice(0, colon);
    if (file?.path !== path) file = report.file(path);
    for (let covered = hits > 0 ? start : end; covered <= end; covered++)
      report.measure(file, covered, hits > 0);
  }
  if (firstBadLine !== undefined)
    report.problems.push(
      `line ${firstBadLine} is cut off or is not a block of a Go profile, which spans at most ${LIMITS.blockLines.toLocaleString('en-US')} lines`,
    );
  return report;
}
