import { parseOptions } from '../src/config/parse.js';
import { gatherEvidence, type Evidence } from '../src/evidence/evidence.js';
import { testId } from '../src/model/failure.js';
import type { rerunFailures } from '../src/proof/rerun.js';
import { collectTestResults } from '../src/reports/test-results.js';
import { readDiff } from '../src/changes/diff.js';
import { silentLog } from '../src/system/log.js';
import { openWorkspace } from '../src/system/workspace.js';
import type { Case } from './cases.js';

/** The product's own first stage on a case, with the case's diff if it has one. */
export async function evidenceOf(bug: Case): Promise<Evidence> {
  const { workspace: folder, diff } = bug;
  const workspace = openWorkspace(folder);
  const tests = await collectTestResults(workspace, undefined, silentLog);
  const loadChanges = () => Promise.resolve(diff ? readDiff(diff) : undefined);
  return gatherEvidence(workspace, tests, parseOptions({}), {
    log: silentLog,
    loadChanges,
    rerun: recordedRerun(bug),
  });
}

export function recordedRerun({ rerun }: Case): typeof rerunFailures {
  return (batches) => {
    if (!rerun) return Promise.resolve(undefined);
    const failuresIn = (ids: readonly string[]) =>
      batches
        .flat()
        .map(({ failure }) => failure)
        .filter((failure) => ids.includes(testId(failure)));
    const coverageOf = (files: Record<string, number[]>) =>
      new Map(Object.entries(files).map(([path, lines]) => [path, new Set(lines)]));
    return Promise.resolve({
      tool: rerun.tool,
      failing: rerun.failing.map((run) => ({
        failures: failuresIn(run.failures),
        coverage: coverageOf(run.coverage),
      })),
      passing: rerun.passing.map(coverageOf),
      flaky: failuresIn(rerun.flaky),
    });
  };
}
