import { readDiff } from '../src/changes/diff.js';
import { parseOptions } from '../src/config/parse.js';
import type { Evidence } from '../src/evidence/evidence.js';
import { investigate, survey } from '../src/pipeline/investigate.js';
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
  const sources = await survey(workspace, parseOptions({}), { log: silentLog, loadChange });
  const evidence = await investigate(tests, sources, () => Promise.resolve(undefined));
  return { ...evidence, ...indexed(evidence) };
}
