import { spawnSync } from 'node:child_process';
import { expect, vi } from 'vitest';

/** A zombie has ended, though nobody has collected it yet. */
export function isRunning(pid) {
  return /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout);
}

export async function expectEnded(pid) {
  expect(pid).toBeGreaterThan(0);
  await vi.waitFor(() => expect(isRunning(pid)).toBe(false), { timeout: 30_000 });
}
