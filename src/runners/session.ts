import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { TestRun } from '../model/test-run.js';
import { walk } from '../reports/reading/walk.js';
import { runCommand } from './process/run.js';
import { ReportGuard } from './report-guard.js';
import type { RunContext, SelectedTest, TestTool } from './tool.js';

/** What stays the same for all runs of a project. */
export interface Session extends Omit<RunContext, 'scratch' | 'apart' | 'run' | 'written' | 'hideOldData'> {
  tool: TestTool;
}

/** Runs the tests once. Whatever happens, the user's reports are back afterwards. */
export async function runTests(
  tests: readonly SelectedTest[],
  session: Session,
  { apart, signal }: { apart: boolean; signal: AbortSignal },
): Promise<TestRun> {
  const { tool, sandbox, folder, env } = session;
  const scratch = mkdtempSync(join(session.shared, 'run-'));
  const guard = new ReportGuard(sandbox.root);
  try {
    return await tool.run(tests, {
      ...session,
      scratch,
      apart,
      run: (command) => runCommand(command, { cwd: folder, env, signal }),
      written: () => [
        ...guard.written(),
        ...[...walk(scratch, '', () => false)].map((path) => join(scratch, path)),
      ],
      hideOldData: () => guard.hideRawCoverage(),
    });
  } finally {
    guard.restore();
  }
}
