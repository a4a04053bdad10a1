import type { outputOptions } from './config/options/output.js';
import type { runOptions } from './config/options/run.js';
import { OptionsError, parseOptions } from './config/parse.js';
import { optionsOf, type Options } from './config/schema.js';
import type { Diagnosis } from './model/diagnosis.js';
import { locate as locateWith } from './pipeline/locate.js';
import { silentLog, type Log } from './system/log.js';

export type { Diagnosis, Log };

/** The CLI's options in camel case, without those that only shape its output. */
export type Settings = Partial<
  Omit<Options, keyof typeof outputOptions | keyof typeof runOptions | 'rerunCommand' | 'rerunArgs'> & {
    rerunCommand: string;
    rerunArgs: string;
  }
>;

/** Ranks the suspects for the failing tests in `workspace`. Rejects on bad settings or a missing folder. */
export async function locate(
  workspace: string,
  settings: Settings = {},
  log: Partial<Log> = {},
): Promise<Diagnosis> {
  const names = new Map(optionsOf('cli').map(({ key, name }) => [key, name]));
  const given = Object.entries<Settings[keyof Settings]>(settings);
  const unknown = given.filter(([key]) => !names.has(key));
  if (unknown.length > 0) throw new OptionsError(unknown.map(([key]) => `${key} is not a setting.`));
  const texts = given.map(
    ([key, value]) => [names.get(key) ?? key, [value ?? []].flat().join('\n')] as const,
  );

  return locateWith(workspace, parseOptions(Object.fromEntries(texts)), { log: { ...silentLog, ...log } });
}
