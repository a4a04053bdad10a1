import { testId, type TestFailure, type TestResults } from './evidence.js';
import type { Origin } from './origins.js';
import type { SettledTest } from './retries.js';

interface Entry {
  origin: Origin;
  variant: string;
  file: string | undefined;
  outcome: SettledTest['outcome'];
  failure: TestFailure | undefined;
}

const SEVERITY = { skipped: 0, passed: 1, flaky: 2, failed: 3 };

/** Gathers the tests of many reports. The worst outcome wins: failing on one leg alone is a failure, not a flake. */
export class ResultMerger {
  private readonly reports: string[] = [];
  private readonly entries = new Map<string, Entry[]>();

  add(report: string, origin: Origin, tests: readonly SettledTest[]): void {
    this.reports.push(report);
    for (const test of tests) {
      const entry = this.entryFor(test, origin);
      if (test.fault && SEVERITY[test.outcome] > SEVERITY[entry.outcome]) {
        const { name, className, file } = test;
        entry.outcome = test.outcome;
        entry.failure = { name, className, ...test.fault, file, report, legs: [] };
      }
      const legs = test.outcome === entry.outcome ? entry.failure?.legs : undefined;
      if (origin.leg !== undefined && legs?.includes(origin.leg) === false) legs.push(origin.leg);
    }
  }

  results(): TestResults {
    const results = { reports: this.reports, testCount: 0, passed: new Set<string>() };
    const failures: TestFailure[] = [];
    const flaky: TestFailure[] = [];
    for (const [id, entries] of this.entries) {
      for (const { outcome, failure } of entries) {
        if (failure) (outcome === 'failed' ? failures : flaky).push(failure);
      }
      // A pass has no trace to tell which of the failures with its name it belongs to.
      const failed = entries.filter(({ outcome }) => outcome === 'failed');
      results.testCount += entries.filter(
        (entry) => entry.failure ?? !failed.some((other) => isSamePlace(entry, other)),
      ).length;
      if (failed.length === 0) results.passed.add(id);
    }
    return { ...results, failures, flaky };
  }

  private entryFor(test: SettledTest, origin: Origin): Entry {
    const fresh: Entry = {
      origin,
      variant: test.variant,
      file: test.file,
      outcome: 'passed',
      failure: undefined,
    };
    const id = testId(test);
    const entries = this.entries.get(id);
    const known = entries?.find((entry) => entry.variant === test.variant && isSamePlace(entry, fresh));
    if (!entries) this.entries.set(id, [fresh]);
    else if (!known) entries.push(fresh);
    return known ?? fresh;
  }
}

function isSamePlace(a: Entry, b: Entry): boolean {
  // Machines spell one file in different ways, and an artifact of a single module loses the module's folder.
  if (a.origin.leg !== b.origin.leg) {
    return (
      (a.origin.module === b.origin.module || !a.origin.module || !b.origin.module) &&
      baseName(a.file) === baseName(b.file)
    );
  }
  return a.origin.module === b.origin.module && a.file === b.file;
}

function baseName(file: string | undefined): string | undefined {
  return file?.split(/[\\/]/).at(-1);
}
