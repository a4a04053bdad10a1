import { LIMITS, overLimit } from '../limits.js';
import { detached } from '../reading/text-chunks.js';

export interface MeasuredFile {
  /** As the report spells it, with forward slashes. */
  path: string;
  /** The module, in a report that spans several. */
  module: string | undefined;
  covered: Set<number>;
  /** The highest line that was measured, run or not. */
  lastLine: number;
}

/** What one coverage report says, before its paths are resolved. Records of the same file are merged. */
export class CoverageReport {
  /** Folders that the paths may be relative to. */
  readonly roots = new Set<string>();
  readonly files = new Map<string, MeasuredFile>();
  readonly problems: string[] = [];
  /** JaCoCo names a report after its module. */
  name: string | undefined;
  coveredLines = 0;
  private records = 0;

  file(reported: string, module?: string): MeasuredFile {
    const path = detached(reported.trim().replaceAll('\\', '/').replace(/^\.\//, ''));
    const key = `${module ?? ''}\n${path}`;
    const file = this.files.get(key) ?? { path, module, covered: new Set(), lastLine: 0 };
    this.files.set(key, file);
    if (this.files.size > LIMITS.sourceFiles) throw overLimit(LIMITS.sourceFiles, 'source files');
    return file;
  }

  measure(file: MeasuredFile, line: number, hasRun: boolean): void {
    if (++this.records > LIMITS.lineRecords) throw overLimit(LIMITS.lineRecords, 'line records');
    if (!Number.isInteger(line) || line < 0 || line > LIMITS.lineNumber) return;
    if (line > file.lastLine) file.lastLine = line;
    if (!hasRun || file.covered.has(line)) return;
    file.covered.add(line);
    if (++this.coveredLines > LIMITS.coveredLines) throw overLimit(LIMITS.coveredLines, 'covered lines');
  }
}
