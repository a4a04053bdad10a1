import { spawnSync } from 'node:child_process';
import { jest } from '../../../src/runners/jest/jest.js';
import { openWorkspace } from '../../../src/system/workspace.js';
import { folderWith } from '../../support/folders.js';

/** The tools under test must not take themselves for workers of this run. */
export const plainEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(VITEST|GITHUB_|NODE_ENV|npm_)/.test(name)),
);

/** Runs a command as `farloc run` does, and gives what it printed and what the tools told. */
export async function watched(root, command, env = plainEnv) {
  const watch = jest.watch({
    workspace: openWorkspace(root),
    command,
    env,
    scratch: folderWith({ 'x/.keep': '' }) + '/x',
  });
  const options = { cwd: root, env: { ...env, ...watch.env }, encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync(command[0], command.slice(1), options);
  return { status, stdout, stderr, ...(await watch.finish('')) };
}

/** Each test's lines in one file, by its id. */
export function linesIn(run, path) {
  const sorted = (lines = []) => [...lines].sort((a, b) => a - b);
  return Object.fromEntries(run.coverage.map(({ tests, lines }) => [tests[0], sorted(lines.get(path))]));
}

export const resultsById = (run) => Object.fromEntries(run.tests.map(({ id, result }) => [id, result]));

export const SHOP = `function net() {
  return 1;
}
function gross() {
  return 3;
}
function price(taxed) {
  if (taxed) {
    return gross();
  }
  return net();
}
module.exports = { price };
`;
export const RIGHT_SHOP = SHOP.replace('return 3', 'return 2');
