import type { TestResults } from '../model/failure.js';
import type { Log } from '../system/log.js';
import { createMasker, type Mask } from '../system/secrets.js';
import type { Workspace } from '../system/workspace.js';
import { findReports, trustedReports, type ReportFile } from './discovery.js';
import { readJunit, type TestCase } from './formats/junit.js';
import { ResultMerger, withoutRetellings, type ReadReport } from './merging.js';
import { originsOf } from './origins.js';
import { readEach } from './reading/read-each.js';
import { textChunks } from './reading/text-chunks.js';
import { settleRetries } from './retries.js';

const UNFINISHED = /^it is (empty|cut off)/;

/** Finds, reads and merges the test reports. Without globs it looks wherever builds put them. */
export async function collectTestResults(
  workspace: Workspace,
  globs: readonly string[] | undefined,
  log: Log,
  mask = createMasker([]),
): Promise<TestResults> {
  return readReports(await findReports('tests', workspace, globs, log), workspace, log, mask);
}

/** Reads reports at absolute paths that the caller trusts. */
export function readTestResults(
  files: readonly string[],
  workspace: Workspace,
  log: Log,
  mask = createMasker([]),
): Promise<TestResults> {
  return readReports(trustedReports(files, workspace), workspace, log, mask);
}

async function readReports(
  reports: readonly ReportFile[],
  workspace: Workspace,
  log: Log,
  mask: Mask,
): Promise<TestResults> {
  const origins = originsOf(
    reports.map(({ name }) => name),
    workspace,
  );
  const read: ReadReport[] = [];
  const unfinished = reports.flatMap(({ name, detection }) =>
    detection.kind === 'unreadable' && UNFINISHED.test(detection.reason) ? name : [],
  );
  await readEach(reports, log, ({ name, file, detection }) => {
    const origin = origins.get(name);
    if (detection.kind !== 'tests' || !origin) return [];
    const { cases: all, problems } = readJunit(textChunks(file), mask);
    const cases = all.filter((one) => !wasInterrupted(one));
    // A report that broke before its first test must not pass for a green build.
    if (cases.length > 0 || problems.length === 0)
      read.push({ name, origin, testng: detection.testng, tests: settleRetries(cases) });
    if (cases.length < all.length || problems.some((problem) => UNFINISHED.test(problem)))
      unfinished.push(name);
    return problems;
  });
  const merger = new ResultMerger();
  for (const { name, origin, tests } of withoutRetellings(read)) merger.add(name, origin, tests);
  return { ...merger.results(), ...(unfinished.length > 0 && { unfinished }) };
}

/** pytest writes the test that was running when it was stopped with no name and no result. */
function wasInterrupted({ name, className, outcome }: TestCase): boolean {
  return name === '' && className === 'pytest' && outcome === 'passed';
}
