/** Where stages speak. Messages may quote untrusted text: the CLI and the Action each escape it for their own output. */
export interface Log {
  info: (message: string) => void;
  /** Something the user should act on. It names the cause and the remedy, and ends up in the result. */
  warn: (message: string) => void;
  progress: (label: string, done: number, total: number) => void;
}

export const silentLog: Log = { info: () => undefined, warn: () => undefined, progress: () => undefined };
