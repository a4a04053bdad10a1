import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { packageFile } from '../../src/system/package-files.js';

const CLI = join(process.env.FARLOC_TEST_DIST ?? packageFile('dist'), 'cli', 'index.js');
const OPTIONS = ['--encoder', 'none', '--format', 'json'];
const inherited = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(VITEST|GITHUB_|VIRTUAL_ENV|PYTHON)/.test(name)),
);

const wordsOf = (command) => (Array.isArray(command) ? command : command.split(' '));

/** Runs commands, and farloc's bundle, in one folder. Each checks the exit code. */
export function terminalIn(cwd, env = {}) {
  const run = (command, status = 0) => {
    const [program, ...args] = wordsOf(command);
    const options = { cwd, env: { ...inherited, ...env }, encoding: 'utf8', maxBuffer: 2 ** 26 };
    const result = spawnSync(program, args, options);
    expect(result.status, `${command}\n${result.error ?? ''}${result.stdout}${result.stderr}`).toBe(status);
    return result;
  };
  const farloc = (words, status) => {
    const { stdout, stderr } = run([process.execPath, CLI, ...words], status);
    return { ...JSON.parse(stdout), log: stderr };
  };
  return {
    run,
    /** `farloc run` on a command that fails. */
    diagnose: (command, flags = [], status = 1) =>
      farloc(['run', ...OPTIONS, ...flags, '--', ...wordsOf(command)], status),
    /** The separate step after the tests. */
    locate: (...flags) => farloc(['locate', ...OPTIONS, '--rerun', 'auto', ...flags], 0),
  };
}

/** Every file outside .git, with its size and time. */
export function stateOf(root) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => !file.includes('/.git/'))
    .map((file) => `${file} ${statSync(file).size} ${statSync(file).mtimeMs}`);
}

/** The names of the suspects of one failure, best first. */
export function suspectsFor(result, name) {
  const failure = result.failures.findIndex((one) => one.name === name);
  return namesOf(result.suspects.filter(({ explains }) => explains.includes(failure)));
}

export const namesOf = (list) => list.map(({ name }) => name);
