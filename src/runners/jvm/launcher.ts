import { existsSync, statSync } from 'node:fs';
import { isAbsolute, join, posix, relative, resolve } from 'node:path';
import { splitWords } from '../../config/command-line.js';
import { foldersWith } from '../folders.js';
import type { Command, FileTree, Invocation, RunContext, Watch, WatchContext } from '../tool.js';

const OPERATOR = /^(&&?|\|\|?|;|\d?>.*|<)$/;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const SHELL_SCRIPT_FLAG = /^-[a-z]*c$/;

export interface Launchers {
  tool: string;
  wrapper: string;
  windowsWrapper: string;
  installed: string;
}

/** How to read a tool's command line. */
export interface Syntax {
  /** The options that take a value, each with its short form if it has one. */
  valued: readonly (readonly [long: string, short?: string])[];
}

/** An option under its long name, or a word that is no option. */
export interface Argument {
  name: string;
  value?: string;
}

/** Finds the tool's calls in the user's command. It writes reports by itself, so nothing is added. */
export function watchFor(launchers: Launchers, { command, workspace }: WatchContext): Watch | undefined {
  const invocations = invocationsIn(command, launchers, workspace.root);
  if (invocations.length === 0) return undefined;
  return { env: {}, finish: () => Promise.resolve({ results: undefined, invocations }) };
}

function invocationsIn(command: readonly string[], launchers: Launchers, root: string): Invocation[] {
  const words = command
    .flatMap((word, at) => (SHELL_SCRIPT_FLAG.test(command[at - 1] ?? '') && splitWords(word)) || word)
    .flatMap((word) => (/.;$/.test(word) ? [word.slice(0, -1), ';'] : word));
  const invocations: Invocation[] = [];
  const env: NodeJS.ProcessEnv = {};
  let folder = root;
  let args: string[] | undefined;
  words.forEach((word, at) => {
    const before = words[at - 1];
    const [, variable, value = ''] = ASSIGNMENT.exec(word) ?? [];
    if (OPERATOR.test(word) || word === 'cd' || word === 'export') args = undefined;
    else if (before === 'cd') folder = resolve(folder, word);
    else if (isLauncher(word, launchers) && before !== '+x') {
      invocations.push({ tool: launchers.tool, program: word, args: (args = []), env: { ...env }, folder });
    } else if (args) args.push(word);
    else if (variable && !/\$\(|`/.test(value)) env[variable] = unquoted(value);
  });
  return invocations;
}

function isLauncher(word: string, { wrapper, installed }: Launchers): boolean {
  const name = posix.basename(word.replaceAll('\\', '/')).replace(/\.(cmd|bat)$/i, '');
  return name === wrapper || name === installed;
}

/** A script's words keep the quotes that start in their middle. */
function unquoted(value: string): string {
  return value.replace(/^([\w.-]+=)?(["'])(.*)\2$/s, '$1$3');
}

/** The user's own launcher where known, else the project's wrapper, else the installed tool. */
export function launcherOf(
  launchers: Launchers,
  project: string,
  context: RunContext,
  seen?: Invocation,
): Command {
  const env = Object.fromEntries(
    Object.entries(seen?.env ?? {}).map(([name, value = '']) => [name, expanded(value, context)]),
  );
  const program = seen && expanded(seen.program, context);
  if (program !== undefined && !/[\\/]/.test(program) && !program.startsWith(launchers.wrapper)) {
    return { program, args: [], env };
  }
  const named = seen && program !== undefined ? pathInSandbox(program, seen, context) : undefined;
  const wrapper = wrapperOf(launchers, project, context);
  const isUsable = named !== undefined && process.platform !== 'win32' && existsSync(named);
  const script = isUsable ? named : wrapper && join(context.sandbox.root, wrapper);
  if (script === undefined) return { program: launchers.installed, args: [], env };
  return canRun(script) ? { program: script, args: [], env } : { program: 'sh', args: [script], env };
}

/** The launcher as a person would type it in the project's folder: the wrapper, unless the build did without. */
export function typedLauncher(
  launchers: Launchers,
  project: string,
  tree: FileTree,
  invocations: readonly Invocation[],
): string[] {
  const wrapper = wrapperOf(launchers, project, tree);
  const seen = invocations.filter(({ tool }) => tool === launchers.tool);
  const isUnused = seen.length > 0 && !seen.some(({ program }) => program.includes(launchers.wrapper));
  if (wrapper === undefined || isUnused) return [launchers.installed];
  const path = posix.relative(`/${project}`, `/${wrapper}`).replace(/^(?!\.)/, './');
  return canRun(join(tree.workspace.root, wrapper)) ? [path] : ['sh', path];
}

function wrapperOf({ wrapper, windowsWrapper }: Launchers, project: string, { files }: FileTree) {
  const name = process.platform === 'win32' ? windowsWrapper : wrapper;
  const [folder] = foldersWith([name], posix.join(project, name), files);
  return folder === undefined ? undefined : posix.join(folder, name);
}

/** A wrapper that was committed on Windows is not executable. */
function canRun(script: string): boolean {
  return (
    process.platform === 'win32' || ((statSync(script, { throwIfNoEntry: false })?.mode ?? 0) & 0o100) !== 0
  );
}

/** A path from the user's command, as its copy if the sandbox has one. */
export function pathInSandbox(path: string, { folder }: Invocation, { sandbox }: RunContext): string {
  const absolute = resolve(folder, path);
  const within = relative(sandbox.checkoutTop, absolute);
  const copy = join(sandbox.top, within);
  return !within.startsWith('..') && !isAbsolute(within) && existsSync(copy) ? copy : absolute;
}

/** Variables come from the re-run's environment, so a script cannot hand back a secret that it lacks. */
function expanded(word: string, { env, sandbox }: RunContext): string {
  return word
    .replaceAll(`${sandbox.checkoutTop}/`, () => `${sandbox.top}/`)
    .replace(/^~(?=\/)/, () => env.HOME ?? '~')
    .replace(
      /\$(\w+)|\$\{(\w+)\}/g,
      (text, bare?: string, braced?: string) => env[bare ?? braced ?? ''] ?? text,
    );
}

/** The arguments of the user's call, with its variables filled in. */
export function argumentsOf({ args }: Invocation, syntax: Syntax, context: RunContext): Argument[] {
  const words = args.flatMap((word) => {
    const text = expanded(word, context);
    return text !== word && /^\$\{?\w+\}?$/.test(word) ? (splitWords(text) ?? []) : text;
  });
  return parseArguments(words, syntax);
}

export function parseArguments(words: readonly string[], { valued }: Syntax): Argument[] {
  const queue = [...words];
  const parsed: Argument[] = [];
  for (let word; (word = queue.shift()) !== undefined;) {
    const text = word;
    const apart = valued.find((names) => names.includes(text));
    const joined = valued.find(
      ([long, short = `${long}=`]) =>
        text.startsWith(`${long}=`) ||
        text.startsWith(`${short}=`) ||
        (/^-[DP]$/.test(short) && text.startsWith(short)),
    );
    const value = apart ? queue.shift() : text.replace(/^-[DP]=?|^[^=]*=/, '');
    const name = (apart ?? joined)?.[0];
    parsed.push(name === undefined ? { name: text } : { name, value: unquoted(value ?? '') });
  }
  return parsed;
}
