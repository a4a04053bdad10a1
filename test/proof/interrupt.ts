import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { folderWith } from '../support/folders.js';

/** Re-runs a test that hangs, and sends farloc `signal` once the test has written its process id. */
export async function interruptRerun(root, options, testName, signal) {
  const pidFile = join(folderWith(), 'pid');
  const script = join(import.meta.dirname, 'rerun-process.ts');
  const farloc = spawn(
    process.execPath,
    ['--import', 'tsx', script, root, JSON.stringify(options), testName],
    {
      env: { ...process.env, HANG_AND_WRITE_PID_TO: pidFile },
      stdio: 'inherit',
    },
  );
  onTestFinished(() => void farloc.kill());
  const exited = once(farloc, 'exit');
  await vi.waitFor(() => expect(readFileSync(pidFile, 'utf8')).toMatch(/^\d+$/), {
    timeout: 400_000,
    interval: 100,
  });
  farloc.kill(signal);
  const [, endedBy] = await exited;
  return { endedBy, testPid: Number(readFileSync(pidFile, 'utf8')) };
}
