import { readDiff } from '../src/changes/diff.js';
import { parseOptions } from '../src/config/parse.js';
import type { Evidence } from '../src/evidence/evidence.js';
import { investigate } from '../src/pipeline/locate.js';
import { indexed } from '../src/ranking/retrieve.js';
import type { IndexedEvidence } from '../src/ranking/signals/scene.js';
import { collectTestResults } from '../src/reports/test-results.js';
import { silentLog } from '../src/system/log.js';
import { openWorkspace } from '../src/system/workspace.js';
import type { Case } from './cases.js';

/** The product's own first stage on a case, with the case's diff if it has one. */
export async function evidenceOf(bug: Case): Promise<Evidence & IndexedEvidence> {
  const { workspace: folder, diff } = bug;
  const workspace = openWorkspace(folder);
  const tests = await collectTestResults(workspace, undefined, silentLog);
  const loadChange = () => Promise.resolve(diff ? { base: undefined, files: readDiff(diff) } : undefined);
  const evidence = await investigate(
    workspace,
    tests,
    parseOptions({}),
    { log: silentLog, loadChange },
    { rerunFailures: noRerun },
  );
  return { ...evidence, ...indexed(evidence) };
}

const noRerun = () => Promise.resolve(undefined);
