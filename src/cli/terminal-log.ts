import { SingleBar } from 'cli-progress';
import { terminalText } from '../render/escape.js';
import type { Log } from '../system/log.js';

const STEPS_WITHOUT_TERMINAL = 4;

export type Output = NodeJS.WritableStream & { isTTY?: boolean };

export interface Terminal {
  stdout: Output;
  stderr: Output;
  env: NodeJS.ProcessEnv;
}

/** Progress and warnings for standard error: a bar in a terminal, a few plain lines in a CI log. */
export function terminalLog(stream: Output): Log & { close(): void } {
  let bar: SingleBar | undefined;
  const stepsShown = new Map<string, number>();
  const close = () => {
    bar?.stop();
    bar = undefined;
  };
  const print = (message: string) => {
    close();
    stream.write(`${terminalText(message)}\n`);
  };
  const progress = (label: string, done: number, total: number) => {
    const share = total > 0 ? Math.min(1, done / total) : 0;
    if (stream.isTTY) {
      if (!bar) {
        bar = new SingleBar({ stream, format: '{label} [{bar}] {percentage}%', clearOnComplete: true });
        bar.start(1, share, { label: terminalText(label) });
      }
      bar.update(share, { label: terminalText(label) });
      if (share === 1) close();
      return;
    }
    const step = Math.floor(share * STEPS_WITHOUT_TERMINAL);
    if (step > (stepsShown.get(label) ?? 0)) print(`${label}: ${Math.floor(share * 100)}%`);
    stepsShown.set(label, step);
  };
  return { info: print, warn: (message) => print(`Warning: ${message}`), progress, close };
}
