import type { Options } from '../config/schema.js';
import type { Diagnosis } from '../model/diagnosis.js';
import { locate } from '../pipeline/locate.js';
import { runTestCommand } from '../pipeline/run-tests.js';
import type { Ending } from '../runners/process/foreground.js';
import type { Log } from '../system/log.js';
import type { Terminal } from './terminal-log.js';

interface Reporter {
  log: Log;
  show: (diagnosis: Diagnosis) => void;
  showError: (error: unknown) => void;
}

/** `farloc run`. It ends as the command did, whatever becomes of the diagnosis. */
export function runAndDiagnose(
  words: readonly string[],
  options: Options,
  { stdout, stderr, env }: Terminal,
  { log, show, showError }: Reporter,
): Promise<Ending> {
  const cwd = process.cwd();
  // Any format but text is for a program, which must find nothing else on standard output.
  const command = { words, cwd, env, stdout: options.format === 'text' ? stdout : stderr, stderr };
  return runTestCommand(command, log, async (ending, build) => {
    if (!ending.interrupted) await locate(cwd, options, { log, build }).then(show).catch(showError);
    return ending;
  });
}
