import type { TestResults } from '../model/failure.js';
import type { Log } from '../system/log.js';
import type { Workspace } from '../system/workspace.js';
import { missingTestReportAdvice } from './advice.js';
import { findReports, trustedReports, type ReportFile } from './discovery.js';
import { readJunit } from './formats/junit.js';
import { ResultMerger } from './merging.js';
import { originsOf } from './origins.js';
import { readEach } from './reading/read-each.js';
import { textChunks } from './reading/text-chunks.js';
import { settleRetries } from './retries.js';

const USUAL_PLACES =
  'the XML files, such as target/surefire-reports/*.xml, build/test-results/**/*.xml and junit.xml';

/** Finds, reads and merges the test reports. Without globs it looks wherever builds put them. */
export async function collectTestResults(
  workspace: Workspace,
  globs: readonly string[] | undefined,
  log: Log,
): Promise<TestResults> {
  const results = await readReports(await findReports('tests', workspace, globs, log), workspace, log);
  if (results.reports.length === 0) {
    const places = globs?.join(', ') ?? USUAL_PLACES;
    log.warn(
      `No JUnit XML test report could be read. In ${workspace.root}, farloc looked at ${places}. ${await missingTestReportAdvice(workspace)}`,
    );
  }
  return results;
}

/** Reads reports at absolute paths that the caller trusts. */
export function readTestResults(
  files: readonly string[],
  workspace: Workspace,
  log: Log,
): Promise<TestResults> {
  return readReports(trustedReports(files, workspace), workspace, log);
}

async function readReports(
  reports: readonly ReportFile[],
  workspace: Workspace,
  log: Log,
): Promise<TestResults> {
  const origins = originsOf(
    reports.map(({ name }) => name),
    workspace,
  );
  const merger = new ResultMerger();
  await readEach(reports, log, ({ name, file, detection }) => {
    const origin = origins.get(name);
    if (detection.kind !== 'tests' || !origin) return [];
    const { cases, problems } = readJunit(textChunks(file));
    // A report that broke before its first test must not pass for a green build.
    if (cases.length > 0 || problems.length === 0) merger.add(name, origin, settleRetries(cases));
    return problems;
  });
  return merger.results();
}
