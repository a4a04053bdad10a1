import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  utimesSync,
  type Stats,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { detectReport } from '../reports/reading/detect.js';
import { walk } from '../reports/reading/walk.js';
import { messageOf, UserError } from '../system/errors.js';
import { firstFew } from '../system/text.js';

const RAW_COVERAGE = /\.exec$|(^|\/)\.coverage(\.[^/]+\.\w+)?$/;
const IN_REPORT_FOLDER =
  /(^|\/)((surefire|failsafe)-reports|site\/jacoco[\w-]*|build\/(test-results|reports\/(tests|jacoco)))\//;
const MAY_BE_REPORT = /\.(xml|info|lcov|out|cov|coverprofile)$|(^|\/)(cover[^/]*\.txt|lcov\.dat)$/;
/** Sources, dependencies and compiler output: large, and no test run reports to them. */
const NO_REPORTS_HERE =
  /(^|\/)(src\/(main|test)|site-packages|\.(gradle|m2)|target\/(test-)?classes|build\/(classes|resources))$/;

/** Keeps the user's reports and coverage data across a run. Not every tool can be told to write elsewhere. */
export class ReportGuard {
  private readonly saved = new Map<string, { copy: string; stats: Stats }>();
  private readonly vault = mkdtempSync(join(tmpdir(), 'farloc-reports-'));

  /** Copies the reports under `root` to a folder of its own. */
  constructor(private readonly root: string) {
    for (const [file, stats] of this.reports()) {
      const copy = join(this.vault, String(this.saved.size));
      copyFileSync(file, copy, constants.COPYFILE_FICLONE);
      this.saved.set(file, { copy, stats });
    }
  }

  hideRawCoverage(): void {
    for (const file of this.saved.keys()) if (RAW_COVERAGE.test(basename(file))) rmSync(file);
  }

  /** The reports that are new or changed. */
  written(): string[] {
    return [...this.reports()].map(([file]) => file).filter((file) => !this.isUntouched(file));
  }

  /** Puts every report back and removes the new ones. The copies stay if that fails. */
  restore(): void {
    const problems: string[] = [];
    for (const file of new Set([...this.written(), ...this.saved.keys()])) {
      try {
        if (!this.isUntouched(file)) this.restoreFile(file);
      } catch (error) {
        problems.push(messageOf(error));
      }
    }
    if (problems.length > 0) {
      throw new UserError(
        `some reports could not be put back (${firstFew(problems)}). Their copies are in ${this.vault}.`,
      );
    }
    rmSync(this.vault, { recursive: true });
  }

  private restoreFile(file: string): void {
    rmSync(file, { force: true });
    const saved = this.saved.get(file);
    if (!saved) return;
    mkdirSync(dirname(file), { recursive: true });
    copyFileSync(saved.copy, file);
    utimesSync(file, saved.stats.atimeMs / 1000, saved.stats.mtimeMs / 1000);
  }

  private isUntouched(file: string): boolean {
    const before = this.saved.get(file)?.stats;
    const now = lstatSync(file, { throwIfNoEntry: false });
    if (!before || !now) return false;
    return now.size === before.size && now.mtimeMs === before.mtimeMs && now.ctimeMs === before.ctimeMs;
  }

  private *reports(): Generator<[file: string, stats: Stats]> {
    for (const path of walk(this.root, '', (folder) => NO_REPORTS_HERE.test(folder))) {
      const file = join(this.root, path);
      const isReport =
        RAW_COVERAGE.test(path) ||
        IN_REPORT_FOLDER.test(path) ||
        (MAY_BE_REPORT.test(path) && ['tests', 'coverage'].includes(detectReport(file).kind));
      const stats = isReport ? lstatSync(file, { throwIfNoEntry: false }) : undefined;
      if (stats?.isFile()) yield [file, stats];
    }
  }
}
