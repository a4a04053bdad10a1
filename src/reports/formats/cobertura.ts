import { streamXml } from '../reading/xml-events.js';
import { CoverageReport, type MeasuredFile } from './coverage-report.js';

const MAX_ROOTS = 1000;

export function readCobertura(chunks: Iterable<string>): CoverageReport {
  const report = new CoverageReport();
  let file: MeasuredFile | undefined;
  let source: string | undefined;
  const problems = streamXml(chunks, {
    open(name, { filename, number, hits }) {
      // Hit counts can be fractions or overflow to below zero.
      if (name === 'line' && file) report.measure(file, Number(number), Math.abs(Number(hits)) > 0);
      else if (name === 'class') file = filename ? report.file(filename) : undefined;
      else if (name === 'source') source = '';
    },
    text(text) {
      if (source !== undefined) source = (source + text).slice(0, 4096);
    },
    close(name) {
      if (name !== 'source') return;
      if (source?.trim() && report.roots.size < MAX_ROOTS) report.roots.add(source.trim());
      source = undefined;
    },
  });
  report.problems.push(...problems);
  return report;
}
