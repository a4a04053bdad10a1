import { execFile } from 'node:child_process';

const MAX_OUTPUT_BYTES = 512 * 1024 * 1024;
const TIME_LIMIT_MS = 120_000;

export class OutputTooLarge extends Error {}

/** Runs git in `cwd`, with no shell, and returns its standard output. */
export async function git(cwd: string, args: readonly string[]): Promise<string> {
  return (await gitBytes(cwd, args)).toString();
}

export function gitBytes(cwd: string, args: readonly string[], maxBytes = MAX_OUTPUT_BYTES): Promise<Buffer> {
  const settings = ['-c', 'core.quotePath=false', '-c', 'core.fsmonitor=false'];
  const env = { ...process.env, GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0' };
  return new Promise((resolve, reject) => {
    execFile(
      'git',
      [...settings, ...args],
      { cwd, env, encoding: 'buffer', maxBuffer: maxBytes, timeout: TIME_LIMIT_MS },
      (error, stdout, stderr) => {
        if (!error) resolve(stdout);
        else if (error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
          reject(new OutputTooLarge('its output is too large'));
        else reject(new Error(stderr.toString().trim().split('\n')[0] || error.message));
      },
    );
  });
}
