import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { packageFile } from '../../src/system/package-files.js';

const GOTESTSUM = 'gotest.tools/gotestsum@v1.13.0';
const CLI = join(process.env.FARLOC_TEST_DIST ?? packageFile('dist'), 'cli', 'index.js');

const tools = realpathSync(mkdtempSync(join(tmpdir(), 'farloc-tools-')));
afterAll(() => rmSync(tools, { recursive: true, force: true }));

const env = {
  // The examples' own Vitest and Jest must not take themselves for workers of this run.
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(VITEST|GITHUB_|NODE_ENV)/.test(name)),
  ),
  PATH: [join(tools, 'venv', 'bin'), join(tools, 'bin'), process.env.PATH].join(delimiter),
  GOBIN: join(tools, 'bin'),
};

/** Runs a command whose words are separated by spaces, and checks its exit code. */
export function run(cwd, command, status = 0) {
  const [program, ...args] = Array.isArray(command) ? command : command.split(' ');
  const result = spawnSync(program, args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 26 });
  expect(result.status, `${command}\n${result.error ?? ''}${result.stdout}${result.stderr}`).toBe(status);
  return result.stdout;
}

export const locate = (root, ...flags) =>
  JSON.parse(run(root, [process.execPath, CLI, 'locate', '--encoder', 'none', '--format', 'json', ...flags]));

/** Copies an example to `folder`, with the tools that it needs. Each tool is installed once. */
export function checkOut(example, folder) {
  const original = packageFile('examples', example);
  const prepared = join(tools, example);
  if (!existsSync(prepared)) {
    cpSync(original, prepared, {
      recursive: true,
      filter: (path) => !/[\\/](node_modules|target)$/.test(path),
    });
    install(prepared);
  }
  mkdirSync(folder, { recursive: true });
  cpSync(prepared, folder, { recursive: true, verbatimSymlinks: true });
  return folder;
}

function install(folder) {
  if (existsSync(join(folder, 'package.json')))
    run(folder, 'npm install --prefer-offline --no-audit --no-fund --ignore-scripts');
  if (existsSync(join(folder, 'go.mod'))) run(folder, `go install ${GOTESTSUM}`);
  if (existsSync(join(folder, 'requirements.txt'))) {
    run(tools, 'python3 -m venv venv');
    run(folder, 'python3 -m pip install --quiet -r requirements.txt');
  }
}
