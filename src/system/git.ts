import { execFile } from 'node:child_process';

const MAX_OUTPUT_BYTES = 512 * 1024 * 1024;
const TIME_LIMIT_MS = 120_000;

/** Runs git in `cwd`, with no shell, and returns its standard output. */
export function git(cwd: string, args: readonly string[]): Promise<string> {
  const settings = ['-c', 'core.quotePath=false', '-c', 'core.fsmonitor=false'];
  const env = { ...process.env, GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0' };
  return new Promise((resolve, reject) => {
    execFile(
      'git',
      [...settings, ...args],
      { cwd, env, maxBuffer: MAX_OUTPUT_BYTES, timeout: TIME_LIMIT_MS },
      (error, stdout, stderr) => {
        if (error) reject(new Error(stderr.trim().split('\n')[0] || error.message));
        else resolve(stdout);
      },
    );
  });
}
