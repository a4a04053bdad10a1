import { describe, expect, it, vi } from 'vitest';
import { deferringInterrupts } from '../../../src/runners/process/interrupts.js';
import { runCommand } from '../../../src/runners/process/run.js';
import { folderWith } from '../../support/folders.js';
import { expectEnded, isRunning } from '../../support/processes.js';

/** Prints the id of an orphan that has a session of its own. */
const ESCAPE = `(setsid sh -c 'echo $$ > pid; exec sleep 600' >/dev/null 2>&1 &); until [ -s pid ]; do sleep 0.05; done; cat pid`;

const shell = (script, { signal = new AbortController().signal, ...more } = {}) =>
  runCommand(
    { program: 'sh', args: ['-c', script], ...more },
    { cwd: folderWith(), env: process.env, signal },
  );

describe('a command', () => {
  it('hands on every line of a long output, and keeps only its end', async () => {
    const lines = { stdout: [], stderr: [] };
    const onLine = (line, stream) => lines[stream].push(line);
    const exit = await shell('seq 50000; printf "é\\r\\nlast" >&2; exit 3', { onLine });
    expect(lines.stdout).toEqual(Array.from({ length: 50_000 }, (_, index) => String(index + 1)));
    expect(lines.stderr).toEqual(['é', 'last']);
    expect(exit.code).toBe(3);
    expect(exit.output.length).toBeLessThanOrEqual(65_536);
  });

  it("rejects with its reader's error", async () => {
    await expect(shell('echo {', { onLine: (line) => JSON.parse(line) })).rejects.toThrow(SyntaxError);
  });

  it('leaves no process behind, even one that called setsid', async () => {
    await expectEnded(Number((await shell(ESCAPE)).output));
  });

  it('ends such a process when time is up', async () => {
    const clock = new AbortController();
    const onLine = vi.fn(() => clock.abort(new Error('time is up')));
    await expect(shell(`${ESCAPE}; sleep 600`, { signal: clock.signal, onLine })).rejects.toThrow(
      'time is up',
    );
    await expectEnded(Number(onLine.mock.calls[0][0]));
  });

  it('keeps a daemon until the work ends', async () => {
    const pid = await deferringInterrupts(async () => {
      const daemon = Number((await shell(ESCAPE, { keepsDaemon: true })).output);
      await shell('sleep 0.2');
      expect(isRunning(daemon)).toBe(true);
      return daemon;
    });
    await expectEnded(pid);
  });
});
