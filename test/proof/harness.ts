import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseOptions } from '../../src/config/parse.js';
import { withLab } from '../../src/proof/lab.js';
import { rerunFailures } from '../../src/proof/rerun.js';
import { createPathResolver } from '../../src/reports/paths.js';
import { collectTestResults } from '../../src/reports/test-results.js';
import { silentLog } from '../../src/system/log.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { recordingLog } from '../support/log.js';

/** Re-runs the failures that the reports in `root` hold. `toBatches` makes batches of targets from them. */
export async function rerunIn(root, options, toBatches = oneBatch) {
  const workspace = openWorkspace(root);
  const { failures, passed } = await collectTestResults(workspace, undefined, silentLog);
  const log = recordingLog();
  const resolve = await createPathResolver(workspace);
  const tree = { workspace, resolve, files: new Set(await workspace.listFiles()) };
  const setting = { options: parseOptions(options), log, invocations: [] };
  const rerun = await withLab(setting, (lab) =>
    rerunFailures(toBatches(failures), { ...setting, lab, tree, passed, suspicious: [] }),
  );
  return { rerun, failures, log };
}

export const targetOf = (failure) => ({ failure, test: undefined });

export const oneBatch = (failures) => [failures.map(targetOf)];

/** A checksum of each file under `root` whose path matches. */
export function checksums(root, pattern = /./) {
  const files = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => pattern.test(file));
  return Object.fromEntries(
    files.map((file) => [file, createHash('sha1').update(readFileSync(file)).digest('hex')]),
  );
}

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // In a container, nobody may collect an orphan that has ended.
    return !existsSync('/proc/self') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
