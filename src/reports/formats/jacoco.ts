import { posix } from 'node:path';
import { streamXml } from '../reading/xml-events.js';
import { CoverageReport, type MeasuredFile } from './coverage-report.js';

export function readJacoco(chunks: Iterable<string>): CoverageReport {
  const report = new CoverageReport();
  const groups: string[] = [];
  let folder = '';
  let file: MeasuredFile | undefined;
  const problems = streamXml(chunks, {
    open(element, { name = '', nr, ci, cb }) {
      if (element === 'line' && file) report.measure(file, Number(nr), Number(ci) > 0 || Number(cb) > 0);
      else if (element === 'report') report.name = name;
      else if (element === 'group') groups.push(name);
      else if (element === 'package') folder = name;
      // Pester repeats part of the folder in the file's name.
      else if (element === 'sourcefile')
        file = report.file(posix.join(folder, posix.basename(name)), groups.at(-1));
    },
    text: () => undefined,
    close(element) {
      if (element === 'group') groups.pop();
    },
  });
  report.problems.push(...problems);
  return report;
}
