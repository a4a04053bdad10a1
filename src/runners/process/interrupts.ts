const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Holds back Ctrl-C and a cancelled job until `work`, which `signal` aborts, has cleaned up. */
export async function deferringInterrupts<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const received: NodeJS.Signals[] = [];
  const onSignal = (name: NodeJS.Signals) => {
    received.push(name);
    controller.abort(new Error(`it was interrupted by ${name}.`));
  };
  for (const name of SIGNALS) process.on(name, onSignal);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, onSignal);
    // Windows delivers SIGHUP but cannot send it.
    if (received[0]) process.kill(process.pid, process.platform === 'win32' ? 'SIGTERM' : received[0]);
  }
}
