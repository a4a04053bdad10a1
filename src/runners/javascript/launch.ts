import { delimiter, join, posix } from 'node:path';
import { movedInward } from '../launches.js';
import type { FileTree, RunContext, SelectedTest } from '../tool.js';
import { packageIn, packagesAbove } from './packages.js';
import { commandsOf, type ScriptCommand } from './scripts.js';
import type { NodeToolName } from './selection.js';

/** Node's options whose value may be the next word. */
const TAKES_VALUE =
  /^(-r|-C|--(require|import|(experimental-)?loader|conditions|env-file(-if-exists)?|disable-warning|test-(reporter(-destination)?|\w+-pattern|concurrency|timeout|shard|coverage-\w+)))$/;

/** How to start a tool in the sandbox. The program is Node. */
export interface Launch {
  program: string;
  folder: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  /** Where this was learned, for the log. */
  origin: string;
}

/** What sets one of the JavaScript tools apart. */
export interface NodeTool {
  name: NodeToolName;
  remedy: string;
  /** Whether a command's word starts this tool. */
  isCommand(word: string, next: string | undefined): boolean;
  /** Node's arguments for such a word and those after it. With no word, for the tool's defaults. */
  argumentsOf(words: readonly string[], folder: string): string[];
  /** Given a launch's arguments, those of each process that it takes to run these files. By default, one of the same. */
  processes?(args: readonly string[], files: readonly string[]): string[][];
  /** The words that run one file, and in it the tests that match a pattern, after those of a script's command. */
  reproduce(words: readonly string[], file: string, pattern: string | undefined): string[];
}

/** As the build started the test's file; else as a package.json script would; else with the tool's defaults. */
export function launchOf(tool: NodeTool, test: SelectedTest, context: RunContext): Launch {
  const { sandbox, folder, env: outer } = context;
  const seen = context.invocations.find(({ files }) => files?.includes(test.path));
  if (seen) {
    const args = seen.args.map((word) => sandbox.inward(word));
    const env = movedInward(seen.env, context);
    return {
      program: seen.program,
      folder: sandbox.inward(seen.folder),
      args,
      env,
      origin: 'as the build started it',
    };
  }
  const command = scriptFor(tool, test, context, outer);
  const words = command?.words ?? [];
  const start = startOf(tool, words);
  const bins = packagesAbove(test.path, context).map((it) =>
    join(sandbox.root, it.folder, 'node_modules/.bin'),
  );
  return {
    program: 'node',
    folder,
    args: [...nodeOptions(words.slice(0, start)), ...tool.argumentsOf(words.slice(start), folder)],
    env: { PATH: [...bins, outer.PATH].join(delimiter), ...command?.env },
    origin: command ? `as the script "${command.script}" does` : 'with its defaults',
  };
}

/** Of the commands in the project's scripts that start the tool, the one that most likely wrote the test's report. */
export function scriptFor(
  tool: NodeTool,
  { project, path, report }: SelectedTest,
  tree: FileTree,
  env: NodeJS.ProcessEnv,
): ScriptCommand | undefined {
  const own = packageIn(project, tree);
  if (!own) return undefined;
  const inProject = posix.relative(`/${project}`, `/${path}`);
  const fit = ({ script, words, env: variables }: ScriptCommand): number => {
    const text = [...words, ...Object.values(variables)].join(' ');
    const places = words.map((word) => word.replace(/^\.\//, '').split(/[*{]/, 1)[0] ?? '');
    const kinds = script.split(/[:-]/).slice(1);
    const signs = [
      [8, text.includes(posix.basename(report))],
      [4, places.some((place) => place.length > 2 && inProject.startsWith(place))],
      [4, kinds.some((kind) => inProject.split(/[/.]/).includes(kind))],
      [2, /[jx]unit/.test(text)],
      [1, script === 'test' || /\bci\b/.test(script)],
      [-16, /--(watch|inspect|ui\b|update)/.test(text) && !text.includes('=false')],
    ] as const;
    return signs.reduce((sum, [weight, holds]) => sum + (holds ? weight : 0), 0);
  };
  return Object.keys(own.scripts)
    .flatMap((script) => commandsOf(script, own, env))
    .filter(({ words }) => startOf(tool, words) >= 0)
    .sort((a, b) => fit(b) - fit(a))[0];
}

function startOf(tool: NodeTool, words: readonly string[]): number {
  return words.findIndex((word, index) => tool.isCommand(word, words[index + 1]));
}

/** The options among these words that follow `node` or `tsx`, without the files. */
export function nodeOptions(words: readonly string[]): string[] {
  const start = words.findLastIndex((word) => word === 'node' || word === 'tsx');
  if (start < 0) return [];
  const rest = words.slice(start + 1);
  const options = rest.flatMap((word, index) => {
    if (!word.startsWith('-')) return [];
    return TAKES_VALUE.test(word) ? [word, rest[index + 1] ?? ''] : word;
  });
  return words[start] === 'tsx' ? ['--import', 'tsx', ...options] : options;
}
