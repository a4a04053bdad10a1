import { AsyncLocalStorage } from 'node:async_hooks';

/** What asks farloc to stop: Ctrl-C, a cancelled job, a closed terminal and Ctrl-\. */
export const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

const cleanUps = new AsyncLocalStorage<(() => void)[]>();

/** Holds back Ctrl-C and a cancelled job until `work`, which `signal` aborts, has cleaned up. */
export async function deferringInterrupts<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const received: NodeJS.Signals[] = [];
  const onSignal = (name: NodeJS.Signals) => {
    received.push(name);
    controller.abort(new Error(`it was interrupted by ${name}.`));
  };
  const pending: (() => void)[] = [];
  for (const name of INTERRUPTS) process.on(name, onSignal);
  try {
    return await cleanUps.run(pending, () => work(controller.signal));
  } finally {
    for (const cleanUp of pending) cleanUp();
    for (const name of INTERRUPTS) process.off(name, onSignal);
    if (received[0]) raise(received[0]);
  }
}

/** Puts `cleanUp` off until the enclosing `deferringInterrupts` ends. Outside one it runs at once. */
export function whenWorkEnds(cleanUp: () => void): void {
  const pending = cleanUps.getStore();
  if (pending) pending.push(cleanUp);
  else cleanUp();
}

/** Runs `cleanUp` if farloc is interrupted during `work`, without holding the signal back. */
export async function cleaningUpOnInterrupt<T>(cleanUp: () => void, work: () => Promise<T>): Promise<T> {
  const stopListening = () => {
    for (const name of INTERRUPTS) process.off(name, onSignal);
  };
  const onSignal = (name: NodeJS.Signals) => {
    stopListening();
    cleanUp();
    // Any other listener raises it once that has cleaned up too.
    if (process.listenerCount(name) === 0) raise(name);
  };
  for (const name of INTERRUPTS) process.on(name, onSignal);
  try {
    return await work();
  } finally {
    stopListening();
  }
}

/** Sends this process a signal. Windows delivers SIGHUP but cannot send it. */
export function raise(signal: NodeJS.Signals): void {
  process.kill(process.pid, process.platform === 'win32' ? 'SIGTERM' : signal);
}
