import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import which from 'which';
import { UserError } from '../../system/errors.js';
import type { Command, Exit } from '../tool.js';
import { killGroup, killTree } from './kill-tree.js';
import { launchOf } from './launch.js';

const KEPT_CHARACTERS = 64 * 1024;
/** A process that outlives the build may hold its pipes open. */
const DRAIN_MS = 1000;

export interface Setting {
  cwd: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

/** Runs a command with no shell and no terminal. On abort it ends the whole process tree, then throws the reason. */
export async function runCommand(command: Command, { cwd, env, signal }: Setting): Promise<Exit> {
  const program = await findProgram(command.program, cwd);
  const { file, args, windowsVerbatimArguments } = launchOf(program, command.args, process.platform);
  signal.throwIfAborted();
  const child = spawn(file, args, {
    cwd,
    env: { ...env, ...command.env },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
    windowsHide: true,
    windowsVerbatimArguments,
  });
  const output = captureOutput(child);
  const code = await exitOf(child, signal);
  const exit = { code, output: await output() };
  signal.throwIfAborted();
  return exit;
}

async function findProgram(program: string, cwd: string): Promise<string> {
  const isPath = /[\\/]/.test(program);
  const found = await which(isPath ? resolve(cwd, program) : program, { nothrow: true });
  if (found !== null) return resolve(found);
  throw new UserError(
    isPath
      ? `${program} is missing or not executable. Check its path and its mode.`
      : `${program} is not on the PATH. Run farloc in the job that ran the tests.`,
  );
}

async function exitOf(child: ChildProcess, signal: AbortSignal): Promise<number | null> {
  const { pid } = child;
  const end = () => pid !== undefined && killTree(pid);
  signal.addEventListener('abort', end);
  try {
    await once(child, 'exit');
    if (pid !== undefined) killGroup(pid);
    return child.exitCode;
  } finally {
    signal.removeEventListener('abort', end);
  }
}

function captureOutput(child: ChildProcess): () => Promise<string> {
  const streams = [child.stdout, child.stderr];
  const closed = new Promise((done) => child.once('close', done));
  let output = '';
  let isCut = false;
  for (const stream of streams) {
    stream?.setEncoding('utf8').on('data', (chunk: string) => {
      isCut ||= output.length + chunk.length > KEPT_CHARACTERS;
      output = (output + chunk).slice(-KEPT_CHARACTERS);
    });
  }
  return async () => {
    await Promise.race([closed, setTimeout(DRAIN_MS, undefined, { ref: false })]);
    for (const stream of streams) stream?.destroy();
    // The cut may have halved a secret, which could then not be masked.
    return isCut ? output.replace(/^.*/, '') : output;
  };
}
