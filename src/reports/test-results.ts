import type { TestResults } from '../model/failure.js';
import type { Log } from '../system/log.js';
import { createMasker, type Mask } from '../system/secrets.js';
import type { Workspace } from '../system/workspace.js';
import { findReports, trustedReports, type ReportFile } from './discovery.js';
import { readJunit } from './formats/junit.js';
import { ResultMerger, withoutRetellings, type ReadReport } from './merging.js';
import { originsOf } from './origins.js';
import { readEach } from './reading/read-each.js';
import { textChunks } from './reading/text-chunks.js';
import { settleRetries } from './retries.js';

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
  await readEach(reports, log, ({ name, file, detection }) => {
    const origin = origins.get(name);
    if (detection.kind !== 'tests' || !origin) return [];
    const { cases, problems } = readJunit(textChunks(file), mask);
    // A report that broke before its first test must not pass for a green build.
    if (cases.length > 0 || problems.length === 0)
      read.push({ name, origin, testng: detection.testng, tests: settleRetries(cases) });
    return problems;
  });
  const merger = new ResultMerger();
  for (const { name, origin, tests } of withoutRetellings(read)) merger.add(name, origin, tests);
  return merger.results();
}
