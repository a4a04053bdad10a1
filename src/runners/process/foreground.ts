import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, openSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants as system } from 'node:os';
import type { Readable } from 'node:stream';
import { isatty } from 'node:tty';
import { Family } from './family.js';
import { INTERRUPTS } from './interrupts.js';
import { findProgram, launchOf } from './launch.js';
import { drain, readWholeLines } from './output.js';

/** The first error is near the start of a log, and the summary at its end. */
export const LOG_LIMITS = { headBytes: 64 * 1024 * 1024, tailBytes: 8 * 1024 * 1024 };
/** For a command to clean up after a signal. A runner that cancels a job allows 7.5 seconds. */
const GRACE_MS = 7000;

export interface Stage {
  cwd: string;
  env: NodeJS.ProcessEnv;
  stdout: NodeJS.WritableStream;
  stderr: NodeJS.WritableStream;
  /** Gets both streams. Its folder must be farloc's own. */
  logFile: string;
  /** Ends the command, and all that it started. */
  signal?: AbortSignal;
}

export interface Ending {
  /** As a shell gives it: 128 and the signal's number, for a command that a signal ended. */
  code: number;
  signal: NodeJS.Signals | null;
  /** Whether farloc itself was asked to stop meanwhile. */
  interrupted: boolean;
}

/** Runs the user's own command as a shell would, and keeps its output. What it leaves running is its own business. */
export async function runInForeground(
  [name = '', ...words]: readonly string[],
  stage: Stage,
): Promise<Ending> {
  const family = new Family();
  const program = await findProgram(name, stage.cwd, stage.env);
  const { file, args, windowsVerbatimArguments } = launchOf(program, words, process.platform);
  const log = openLog(stage.logFile);
  const pipes = namedPipes(stage.logFile);
  const child = spawn(file, args, {
    cwd: stage.cwd,
    env: { ...stage.env, ...family.env },
    stdio: ['inherit', pipes[0]?.writer ?? 'pipe', pipes[1]?.writer ?? 'pipe'],
    windowsVerbatimArguments,
  });
  for (const { writer } of pipes) closeSync(writer);
  family.adopt(child);
  const sources = pipes.length > 0 ? pipes.map(({ reader }) => reader) : [child.stdout, child.stderr];
  const streams = sources.filter((source) => source !== null);
  const endings = streams.flatMap((stream, index) => [
    forward(stream, index === 0 ? stage.stdout : stage.stderr, child),
    readWholeLines(stream, log.add),
  ]);
  const endFamily = () => family.end();
  stage.signal?.addEventListener('abort', endFamily);
  if (stage.signal?.aborted) endFamily();
  try {
    return await endingOf(child, family);
  } finally {
    stage.signal?.removeEventListener('abort', endFamily);
    await drain(streams);
    for (const end of [...endings, log.close]) end();
  }
}

async function endingOf(child: ChildProcess, family: Family): Promise<Ending> {
  const received: NodeJS.Signals[] = [];
  const onSignal = (name: NodeJS.Signals) => {
    received.push(name);
    // A terminal has sent these to the command too, and a debugger may take one and carry on.
    const isFromKeyboard = (name === 'SIGINT' || name === 'SIGQUIT') && [0, 1, 2].some(isatty);
    if (isFromKeyboard && !process.env.CI) return;
    family.signal(name);
    setTimeout(() => family.end(), GRACE_MS).unref();
  };
  for (const name of INTERRUPTS) process.on(name, onSignal);
  try {
    await once(child, 'exit');
  } finally {
    for (const name of INTERRUPTS) process.off(name, onSignal);
    if (received.length > 0) family.end();
    else family.release();
  }
  const { exitCode, signalCode: signal } = child;
  const code = exitCode ?? 128 + (signal ? system.signals[signal] : 0);
  return { code, signal, interrupted: received.length > 0 };
}

/** Node's own pipes are sockets, and on Linux a script that writes to /dev/stderr cannot open one. */
function namedPipes(prefix: string): { reader: Readable; writer: number }[] {
  const paths = [`${prefix}.stdout`, `${prefix}.stderr`];
  if (process.platform !== 'linux' || spawnSync('mkfifo', paths).status !== 0) return [];
  return paths.map((path) => ({
    reader: new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false }),
    writer: openSync(path, constants.O_WRONLY),
  }));
}

/** A slow reader holds the command up, but one that has gone does not. Returns what ends the last line. */
function forward(source: Readable, target: NodeJS.WritableStream, child: ChildProcess): () => void {
  let isOpen = true;
  let isMidLine = false;
  const resume = () => source.resume();
  const onError = () => void ((isOpen = false), resume());
  target.on('drain', resume).on('error', onError);
  source.on('data', (chunk: Buffer) => {
    isMidLine = chunk.at(-1) !== 0x0a;
    const isRunning = child.exitCode === null && child.signalCode === null;
    if (isOpen && !target.write(chunk) && isRunning) source.pause();
  });
  return () => {
    if (isOpen && isMidLine) target.write('\n');
    target.off('drain', resume).off('error', onError);
  };
}

/** Keeps the head and the tail of an output that is too long, in whole lines. */
function openLog(path: string): { add: (lines: Buffer) => void; close: () => void } {
  const file = openSync(path, 'a');
  const write = (bytes: Buffer) => {
    try {
      writeSync(file, bytes);
    } catch {
      // A full disk must not end the user's build.
    }
  };
  let headBytes = 0;
  // The tail is in two halves, so that dropping the older one costs nothing.
  let [older, newer, newerBytes]: [Buffer[], Buffer[], number] = [[], [], 0];
  return {
    add: (lines) => {
      if (headBytes < LOG_LIMITS.headBytes) {
        headBytes += lines.length;
        write(lines);
        return;
      }
      if (newerBytes >= LOG_LIMITS.tailBytes / 2) [older, newer, newerBytes] = [newer, [], 0];
      newer.push(lines);
      newerBytes += lines.length;
    },
    close: () => {
      write(Buffer.concat([...older, ...newer]));
      closeSync(file);
    },
  };
}
