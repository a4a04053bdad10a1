import { testId, type Failure, type TestResults } from '../model/failure.js';
import { kindOf, withEchoesExplained } from './failure-kinds.js';
import type { Origin } from './origins.js';
import { parseReportedPath } from './resolving/reported-path.js';
import type { SettledTest } from './retries.js';

/** All that the reports say of one name in one file of one module. */
interface Entry {
  origin: Origin;
  /** By variant, since several tests may bear the name. */
  failures?: Map<string, Failure>;
  flake?: Failure;
}

export interface ReadReport {
  name: string;
  origin: Origin;
  /** Which of TestNG's own reporters wrote it, if one did. */
  testng: string | undefined;
  tests: SettledTest[];
}

/**
 * TestNG writes two reports beside the build tool's, and the three do not name a test alike. Each class is taken
 * from the writer that tells most of its tests apart, or else from the build tool.
 */
export function withoutRetellings(reports: readonly ReadReport[]): readonly ReadReport[] {
  if (!reports.some(({ testng }) => testng)) return reports;
  const classOf = ({ origin }: ReadReport, test: SettledTest) => `${origin.module}\n${test.className}`;
  const names = new Map<string, Map<string, Set<string>>>();
  for (const report of reports) {
    const { testng: writer = '' } = report;
    for (const test of report.tests) {
      const byWriter = names.get(classOf(report, test)) ?? new Map([['', new Set<string>()]]);
      names.set(classOf(report, test), byWriter);
      byWriter.set(
        writer,
        (byWriter.get(writer) ?? new Set<string>()).add(/^\(|^$/.test(test.name) ? '' : test.name),
      );
    }
  }
  const worth = (told: Set<string>) => told.size - (told.has('') ? 0.5 : 0);
  const bestWriter = (key: string) =>
    [...(names.get(key) ?? [])].sort(([, a], [, b]) => worth(b) - worth(a))[0]?.[0];
  return reports.map((report) => ({
    ...report,
    tests: report.tests.filter((test) => bestWriter(classOf(report, test)) === (report.testng ?? '')),
  }));
}

/** Gathers the tests of many reports. The worst outcome wins: failing on one leg alone is a failure, not a flake. */
export class ResultMerger {
  private readonly reports: string[] = [];
  /** By file, then by test id. */
  private readonly files = new Map<string, Map<string, Entry[]>>();

  add(report: string, origin: Origin, tests: readonly SettledTest[]): void {
    this.reports.push(report);
    for (const test of tests) {
      const entry = this.entryFor(test, origin);
      const { name, className, file, fault, variant = '' } = test;
      if (!fault) continue;
      const fresh: Failure = {
        id: testId(test),
        kind: kindOf({ name, className, ...fault }),
        name,
        className,
        ...fault,
        file,
        report,
        legs: [],
      };
      const failures =
        test.outcome === 'failed' ? (entry.failures ??= new Map<string, Failure>()) : undefined;
      const failure = failures ? (failures.get(variant) ?? fresh) : (entry.flake ??= fresh);
      failures?.set(variant, failure);
      if (origin.leg !== undefined && !failure.legs.includes(origin.leg)) failure.legs.push(origin.leg);
    }
  }

  results(): TestResults {
    const failures: Failure[] = [];
    const flaky: Failure[] = [];
    const passed = new Set<string>();
    let testCount = 0;
    for (const tests of this.files.values()) {
      for (const [id, entries] of tests) {
        for (const entry of entries) {
          testCount += entry.failures?.size ?? 1;
          for (const failure of entry.failures?.values() ?? []) failures.push(failure);
          if (entry.flake && !entry.failures) flaky.push(entry.flake);
        }
        passed.add(id);
      }
    }
    for (const failure of failures) passed.delete(testId(failure));
    return {
      reports: this.reports,
      testCount,
      failures: numbered(withEchoesExplained(failures)),
      flaky,
      passed,
    };
  }

  private entryFor(test: SettledTest, origin: Origin): Entry {
    const file = test.file === undefined ? '' : portablePath(test.file);
    const tests = this.files.get(file) ?? new Map<string, Entry[]>();
    this.files.set(file, tests);
    const id = testId(test);
    const entries = tests.get(id);
    const known = entries?.find((entry) => isSameModule(entry.origin, origin));
    if (known) return known;
    const entry = { origin };
    if (entries) entries.push(entry);
    else tests.set(id, [entry]);
    return entry;
  }
}

/** Failures that share a name each get an id of their own. */
export function numbered(failures: readonly Failure[]): Failure[] {
  const counts = new Map<string, number>();
  return failures.map((failure) => {
    const count = (counts.get(failure.id) ?? 0) + 1;
    counts.set(failure.id, count);
    return count === 1 ? failure : { ...failure, id: `${failure.id}#${count}` };
  });
}

/** An artifact that holds a single module's reports loses the module's folder. */
function isSameModule(a: Origin, b: Origin): boolean {
  return a.module === b.module || (a.leg !== b.leg && (!a.module || !b.module));
}

/** The part of a path that is the same on every machine. */
function portablePath(file: string): string {
  const { segments, isAbsolute } = parseReportedPath(file);
  return (isAbsolute ? segments.slice(-2) : segments).join('/');
}
