#!/usr/bin/env node
import { runCli } from './cli/program.js';

// A reader such as `head` may close the pipe early, which is no error of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

process.exitCode = await runCli(process.argv.slice(2), process);
