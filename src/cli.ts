#!/usr/bin/env node
import { runCli } from './cli/program.js';
import { raise } from './runners/process/interrupts.js';

// A reader such as `head` may close the pipe early, and a terminal may hang up. Neither is an error of ours.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (!['EPIPE', 'EIO', 'ECONNRESET'].includes(error.code ?? '')) throw error;
  });
}

const { code, signal } = await runCli(process.argv.slice(2), process);
process.exitCode = code;
// Only once the output has been written. Node takes SIGUSR1 as a call for its debugger.
if (signal && signal !== 'SIGUSR1') process.once('beforeExit', () => raise(signal));
