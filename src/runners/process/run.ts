import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import type { Command, Exit } from '../tool.js';
import { Family } from './family.js';
import { whenWorkEnds } from './interrupts.js';
import { findProgram, launchOf } from './launch.js';
import { drain, readWholeLines } from './output.js';

const KEPT_CHARACTERS = 64 * 1024;

export interface Setting {
  cwd: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

// execa does not fit: it ends only the child itself, waits for pipes that an orphan holds open, and passes a test's
// name to a batch file that reads it twice. What is left for it to do is the one call of spawn.

/** Runs a command with no shell and no terminal, and leaves no process behind. On abort it throws the reason. */
export async function runCommand(command: Command, { cwd, env: inherited, signal }: Setting): Promise<Exit> {
  const family = new Family();
  const env = { ...inherited, ...command.env, ...family.env };
  const program = await findProgram(command.program, cwd, env);
  const { file, args, windowsVerbatimArguments } = launchOf(program, command.args, process.platform);
  signal.throwIfAborted();
  const child = spawn(file, args, {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
    windowsHide: true,
    windowsVerbatimArguments,
  });
  family.adopt(child);
  const finishOutput = captureOutput(child, command);
  const end = () => family.end();
  signal.addEventListener('abort', end);
  try {
    await once(child, 'exit');
  } finally {
    signal.removeEventListener('abort', end);
    family.endGroup();
    if (command.keepsDaemon) whenWorkEnds(end);
    else end();
  }
  const output = await finishOutput();
  signal.throwIfAborted();
  return { code: child.exitCode, output };
}

function captureOutput(
  child: Record<'stdout' | 'stderr', Readable>,
  command: Command,
): () => Promise<string> {
  let output = '';
  let isCut = false;
  let fault: { error: unknown } | undefined;
  const endLines = (['stdout', 'stderr'] as const).map((stream) =>
    readWholeLines(child[stream], (bytes) => {
      const text = bytes.toString();
      isCut ||= output.length + text.length > KEPT_CHARACTERS;
      output = (output + text).slice(-KEPT_CHARACTERS);
      if (!command.onLine || fault) return;
      try {
        for (const line of text.split(/\r?\n/).slice(0, -1)) command.onLine(line, stream);
      } catch (error) {
        // Thrown from a stream's event, it would end farloc.
        fault = { error };
      }
    }),
  );
  return async () => {
    await drain([child.stdout, child.stderr]);
    for (const endLine of endLines) endLine();
    if (fault) throw fault.error;
    // The cut may have halved a secret, which could then not be masked.
    return isCut ? output.replace(/^.*/, '') : output;
  };
}
