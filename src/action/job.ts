import { existsSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { OptionsError, parseOptions } from '../config/parse.js';
import { optionsOf, type Options } from '../config/schema.js';
import type { GitHub } from '../github/client.js';
import type { Environment, Trigger } from '../github/event.js';
import type { Build } from '../pipeline/run-tests.js';
import type { Runner } from './runner.js';

export interface Inputs {
  options: Options;
  /** GITHUB_WORKSPACE, and `working-directory` within it. Both are absolute, with links resolved. */
  workspaceRoot: string;
  folder: string;
}

/** One run of the Action. */
export interface Job extends Inputs {
  runner: Runner;
  trigger: Trigger;
  github: GitHub;
  /** Undefined when the job is green so far, and farloc did not run the tests. */
  build: Build | undefined;
}

/** Throws one OptionsError that lists every bad input. */
export function readInputs(runner: Runner): Inputs {
  const given = Object.fromEntries(optionsOf('action').map(({ name }) => [name, runner.input(name)]));
  const workspaceRoot = workspaceRootOf(runner.env);
  const directory = runner.input('working-directory');
  const folder = folderWithin(workspaceRoot, directory.replaceAll('\\', '/'));
  const problems: string[] = [];
  if (folder === undefined) {
    problems.push(
      `working-directory must be a folder in the workspace, but got ${JSON.stringify(directory)}.`,
    );
  }
  if (given.mode === 'publish' && !given['result-file']) {
    problems.push('mode "publish" needs result-file: the file or folder of results to publish.');
  }
  if (given.run && given.mode === 'publish') {
    problems.push('mode "publish" runs nothing, since its job can write: give run to the first workflow.');
  }
  if (given.run) given.rerun ||= 'auto';
  try {
    const options = parseOptions(given);
    if (folder !== undefined && problems.length === 0) return { options, workspaceRoot, folder };
  } catch (error) {
    if (!(error instanceof OptionsError)) throw error;
    problems.unshift(...error.problems);
  }
  throw new OptionsError(problems);
}

function workspaceRootOf(env: Environment): string {
  return realpathSync.native(env.GITHUB_WORKSPACE ?? '.');
}

/** The real path of a folder, unless it is missing or lies outside `root`. */
export function folderWithin(root: string, path: string): string | undefined {
  const absolute = resolve(root, path);
  if (!existsSync(absolute) || !statSync(absolute).isDirectory()) return undefined;
  const real = realpathSync.native(absolute);
  const fromRoot = relative(root, real);
  return fromRoot.split(sep)[0] === '..' || isAbsolute(fromRoot) ? undefined : real;
}
