import { posix } from 'node:path';
import { parseArgsStringToArgv } from 'string-argv';
import type { Package } from './packages.js';

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const VARIABLE = /\$(?:\{(\w+)(?::?-([^{}]*))?\}|(\w+))/g;
const QUOTED = /"([^"]*)"|'([^']*)'/g;
const SEPARATORS = new Set(['&&', '||', ';', '|', '&']);
const MANAGERS = new Set(['npm', 'pnpm', 'yarn']);
const MAX_DEPTH = 5;

/** One simple command of a script, with the variables that it or the scripts around it set. */
export interface ScriptCommand {
  /** The outermost script. */
  script: string;
  words: string[];
  env: Record<string, string>;
}

/** What a package's script runs, through the other scripts that it calls. `outer` fills in variables. */
export function commandsOf(script: string, { scripts }: Package, outer: NodeJS.ProcessEnv): ScriptCommand[] {
  const expand = (
    name: string,
    extra: string[],
    given: Record<string, string>,
    depth: number,
  ): ScriptCommand[] => {
    const exported = { ...given };
    const simple = split(scripts[name] ?? '');
    return simple.flatMap((raw, index) => {
      const env = raw[0] === 'export' ? exported : { ...exported };
      const words = raw.flatMap((word, position) => {
        const text = unquoted(word, { ...outer, ...env });
        const [, variable, value = ''] = ASSIGNMENT.exec(text) ?? [];
        // After an option it is that option's value.
        if (variable === undefined || /^--?\w/.test(raw[position - 1] ?? '')) return text;
        env[variable] = value;
        return [];
      });
      const all = index === simple.length - 1 ? [...words, ...extra] : words;
      const call = depth < MAX_DEPTH ? scriptCall(all, scripts) : undefined;
      return call ? expand(call.name, call.extra, env, depth + 1) : { script, words: all, env };
    });
  };
  return expand(script, [], {}, 0);
}

/** The words of each command, without redirections. */
function split(script: string): string[][] {
  const commands: string[][] = [[]];
  let isRedirected = false;
  for (const word of parseArgsStringToArgv(script).flatMap((it) =>
    /.;$/.test(it) ? [it.slice(0, -1), ';'] : it,
  )) {
    if (SEPARATORS.has(word)) commands.push([]);
    isRedirected = !SEPARATORS.has(word) && (isRedirected || /^\d?[<>]/.test(word));
    if (!SEPARATORS.has(word) && !isRedirected) commands.at(-1)?.push(word);
  }
  return commands;
}

function unquoted(word: string, env: NodeJS.ProcessEnv): string {
  return word
    .replace(QUOTED, '$1$2')
    .replace(
      VARIABLE,
      (_, braced?: string, fallback?: string, bare?: string) => env[braced ?? bare ?? ''] ?? fallback ?? '',
    );
}

/** `npm run unit -- --ci`, `yarn unit --ci` or `nyc npm test`. */
function scriptCall(
  words: string[],
  scripts: Package['scripts'],
): { name: string; extra: string[] } | undefined {
  const manager = words.findIndex((word) => MANAGERS.has(posix.basename(word)));
  const position = words.findIndex((word, index) => index > manager && !/^(-|run$|run-script$)/.test(word));
  const name = words[position];
  if (manager < 0 || name === undefined || !Object.hasOwn(scripts, name)) return undefined;
  return { name, extra: words.slice(position + 1).filter((word) => word !== '--') };
}

/** The options with these names, each with its value, from a command's words. */
export function optionsAmong(words: readonly string[], names: readonly string[]): string[] {
  return words.flatMap((word, index) => {
    if (names.includes(word)) return words.slice(index, index + 2);
    return names.some((name) => word.startsWith(`${name}=`)) ? word : [];
  });
}
