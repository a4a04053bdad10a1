import { parseOptions } from '../src/config/parse.js';
import { gatherEvidence, type Evidence } from '../src/locate/evidence.js';
import { collectTestResults } from '../src/reports/test-results.js';
import { readDiff } from '../src/changes/diff.js';
import { silentLog } from '../src/system/log.js';
import { openWorkspace } from '../src/system/workspace.js';
import type { Case } from './cases.js';

/** The product's own first stage on a case, with the case's diff if it has one. */
export async function evidenceOf({ workspace: folder, diff }: Case): Promise<Evidence> {
  const workspace = openWorkspace(folder);
  const tests = await collectTestResults(workspace, undefined, silentLog);
  const loadChanges = () => Promise.resolve(diff ? readDiff(diff) : undefined);
  return gatherEvidence(workspace, tests, parseOptions({}), { log: silentLog, loadChanges });
}
