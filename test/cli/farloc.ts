import { Writable } from 'node:stream';
import { runCli } from '../../src/cli/program.js';

/** Runs the CLI in this process. */
export async function farloc(args, env = {}) {
  const printed = { stdout: '', stderr: '' };
  const stream = (name) =>
    new Writable({
      write(chunk, _, done) {
        printed[name] += chunk;
        done();
      },
    });
  const { code } = await runCli(args, { stdout: stream('stdout'), stderr: stream('stderr'), env });
  return { code, ...printed };
}
