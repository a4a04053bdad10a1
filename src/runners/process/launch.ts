import { UserError } from '../../system/errors.js';
import { truncate } from '../../system/text.js';

/** cmd.exe acts on these even between quotes, and a batch file reads its arguments twice. */
const UNQUOTABLE = /["%!\r\n]/;

export interface Launch {
  file: string;
  args: readonly string[];
  windowsVerbatimArguments: boolean;
}

/** How to start a program. Windows starts a batch file such as mvnw.cmd only through cmd.exe. */
export function launchOf(program: string, args: readonly string[], platform: NodeJS.Platform): Launch {
  if (platform !== 'win32' || !/\.(cmd|bat)$/i.test(program)) {
    return { file: program, args, windowsVerbatimArguments: false };
  }
  const words = [program, ...args];
  const unsafe = words.find((word) => UNQUOTABLE.test(word));
  if (unsafe !== undefined) {
    throw new UserError(
      `${JSON.stringify(truncate(unsafe, 80))} cannot be passed safely to the batch file ${program}. Name the program that the batch file starts.`,
    );
  }
  const line = words.map((word) => `"${word.replace(/\\+$/, '$&$&')}"`).join(' ');
  return {
    file: process.env.ComSpec ?? 'cmd.exe',
    args: ['/d', '/s', '/v:off', '/c', `"${line}"`],
    windowsVerbatimArguments: true,
  };
}
