import { existsSync, readdirSync, statSync } from 'node:fs';
import { delimiter, dirname, join, posix, resolve } from 'node:path';
import { UserError } from '../../system/errors.js';
import { foldersWith } from '../folders.js';
import type { RunContext, SelectedTest } from '../tool.js';

const IS_WINDOWS = process.platform === 'win32';
const PROGRAM = IS_WINDOWS ? 'Scripts/python.exe' : 'bin/python';
/** What follows an environment's folder in the path of an installed file. */
const INSTALLED = /[\\/][Ll]ib(?:64)?[\\/](?:(?:python|pypy)[\d.t]+[\\/])?site-packages[\\/]/;
/** Tools that keep a project's environment elsewhere, by the file that marks their projects. */
const MANAGERS = [
  { marker: 'poetry.lock', program: 'poetry', args: ['env', 'info', '--path'] },
  { marker: 'Pipfile', program: 'pipenv', args: ['--venv'] },
];

export interface Environment {
  program: string;
  env: NodeJS.ProcessEnv;
  /** How it was found, for the log. */
  reason: string;
}

export const ON_THE_PATH: Environment = {
  program: IS_WINDOWS ? 'python' : 'python3',
  env: {},
  reason: 'on the PATH',
};

/** The environments that may have run these tests, the likeliest first. Each is looked for only when it is needed. */
export async function* likelyEnvironments(
  tests: readonly [SelectedTest, ...SelectedTest[]],
  context: RunContext,
): AsyncGenerator<Environment> {
  const seen = new Set<string>();
  for await (const [folder, reason] of places(tests, context)) {
    const program = join(folder, PROGRAM);
    if (!seen.has(program) && existsSync(program))
      yield { program, env: activation(program, context), reason };
    seen.add(program);
  }
  yield ON_THE_PATH;
}

/** The option may name the interpreter, its environment's folder, or a program on the PATH. */
export function namedEnvironment(python: string, context: RunContext): Environment {
  const path = resolve(context.workspace.root, python);
  const reason = 'named by the python option';
  const program = [join(path, PROGRAM), path].find((file) => existsSync(file) && statSync(file).isFile());
  if (program) return { program, env: activation(program, context), reason };
  if (!/[\\/]/.test(python)) return { program: python, env: {}, reason };
  throw new UserError(
    `The python option names ${python}, which is no interpreter and no virtual environment. Give its path from the workspace's root.`,
  );
}

/** Tests may start `python` or the project's own scripts by name. */
function activation(program: string, { env }: RunContext): NodeJS.ProcessEnv {
  const name = Object.keys(env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH';
  return { [name]: [dirname(program), env[name]].filter(Boolean).join(delimiter) };
}

async function* places(
  tests: readonly [SelectedTest, ...SelectedTest[]],
  context: RunContext,
): AsyncGenerator<[folder: string, reason: string]> {
  const { workspace, env, files } = context;
  const [{ project, report, path }] = tests;
  const above = foldersUp(project).map((folder) => join(workspace.root, folder));
  const within = (names: readonly string[]) =>
    above.flatMap((folder) => names.map((name) => resolve(folder, name)));
  // A report is untrusted, so it can only choose among the environments that are found without it.
  const trusted = [
    ...[env.VIRTUAL_ENV ?? []].flat().map((folder): [string, string] => [folder, 'the active environment']),
    ...within([env.UV_PROJECT_ENVIRONMENT ?? '.venv', '.venv', 'venv', 'env', '.env']).map(
      (folder): [string, string] => [folder, "the project's environment"],
    ),
    ...within(['.tox', '.nox'])
      .flatMap(newestFirst)
      .map((folder): [string, string] => [folder, 'made by tox or nox']),
    ...context.sandbox.leftOut.map((path): [string, string] => [
      resolve(workspace.root, path),
      'found in the workspace',
    ]),
  ];
  const traced = tests.flatMap(({ trace = '' }) => environmentsIn(trace));
  const isTraced = (folder: string) =>
    traced.some((text) => above.some((base) => resolve(base, text) === folder));
  const reportWords = `/${report}`.replace(/\.xml$/, '/');
  const isReported = (folder: string) =>
    /[\\/]\.[tn]ox$/.test(dirname(folder)) &&
    ['/', '.', '-', '_'].some((mark) =>
      reportWords.includes(`${mark}${folder.slice(dirname(folder).length + 1)}/`),
    );
  for (const [folder] of trusted) if (isTraced(folder)) yield [folder, 'named in the stack traces'];
  for (const [folder] of trusted) if (isReported(folder)) yield [folder, "named in the report's path"];
  for (const { marker, program, args } of MANAGERS) {
    const [owner] = foldersWith([marker], path, files);
    if (owner === undefined) continue;
    const asked = context.run({ program, args, folder: join(workspace.root, owner) });
    const { output = '' } = (await asked.catch(unlessMissing)) ?? {};
    yield [resolve(workspace.root, output.trim().split('\n').at(-1) ?? ''), `named by ${program}`];
  }
  yield* trusted;
}

function unlessMissing(error: unknown): undefined {
  if (error instanceof UserError) return undefined;
  throw error;
}

/** The folders, as a trace spells them, in which its installed files lie. */
function environmentsIn(trace: string): string[] {
  return trace.split('\n').flatMap((line) => {
    const end = line.search(INSTALLED);
    return end < 0 ? [] : line.slice(line.lastIndexOf('"', end) + 1, end).trim();
  });
}

function foldersUp(folder: string): string[] {
  return folder === '.' ? ['.'] : [folder, ...foldersUp(posix.dirname(folder))];
}

/** Without those in which tox builds packages. */
function newestFirst(parent: string): string[] {
  if (!statSync(parent, { throwIfNoEntry: false })?.isDirectory()) return [];
  const folders = readdirSync(parent, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => join(parent, name));
  return folders.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
}
