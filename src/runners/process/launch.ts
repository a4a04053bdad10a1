import { resolve } from 'node:path';
import which from 'which';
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

/** The absolute path of a program, as a shell in `cwd` with this environment would find it. */
export async function findProgram(program: string, cwd: string, env: NodeJS.ProcessEnv): Promise<string> {
  const isPath = /[\\/]/.test(program);
  const path = Object.entries(env).findLast(([name]) => name.toUpperCase() === 'PATH')?.[1];
  const found = await which(isPath ? resolve(cwd, program) : program, { nothrow: true, path });
  if (found !== null) return resolve(found);
  throw new UserError(
    isPath
      ? `${program} is missing or not executable. Check its path and its mode.`
      : `${program} is not on the PATH. Run farloc where the tests can run.`,
  );
}
