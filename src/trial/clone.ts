import {
  appendFileSync,
  constants,
  cpSync,
  existsSync,
  lstatSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import { basename, delimiter, dirname, join, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { createPathResolver } from '../reports/paths.js';
import { linkModules } from '../runners/javascript/modules.js';
import { openSandbox } from '../runners/sandbox.js';
import { git } from '../system/git.js';
import { literalPattern } from '../system/text.js';
import type { Workspace } from '../system/workspace.js';

/** The files of a Python environment that name its own folder, or that of a package installed as editable. */
const PATH_HOLDERS = [
  '{bin,Scripts}/*',
  '**/site-packages/{*.pth,*.egg-link,__editable__*.py,*.dist-info/direct_url.json}',
];
const LONGEST_SCRIPT = 1024 * 1024;
const PYTHON_PROJECT = /(^|\/)(pyproject\.toml|setup\.py|setup\.cfg)$/;

/** A copy of the repository with the checkout's dependencies, in which any command can run. */
export interface Clone {
  /** Stands for the workspace's root. */
  root: string;
  /** The user's command and environment, with the checkout's paths leading into the copy. */
  words: string[];
  env: NodeJS.ProcessEnv;
  /** Gives every tracked file this commit's content. What git ignores stays, so that builds are incremental. */
  checkOut(commit: string): Promise<void>;
}

export async function withClone<Value>(
  workspace: Workspace,
  command: { words: readonly string[]; env: NodeJS.ProcessEnv },
  work: (clone: Clone) => Promise<Value>,
): Promise<Value> {
  const sandbox = await openSandbox(workspace.root);
  try {
    const { root, top, checkoutTop, leftOut } = sandbox;
    const inCheckout = new RegExp(`(?<![\\w.-])${literalPattern(checkoutTop)}(?![\\w.-])`, 'g');
    const moved = (text: string) => text.replace(inCheckout, () => top);
    const files = new Set(await workspace.listFiles());
    linkModules({ workspace, sandbox, files, resolve: await createPathResolver(workspace) });
    for (const path of leftOut.filter((one) => basename(one) !== 'node_modules'))
      copyEnvironment(join(workspace.root, path), join(root, path), moved);
    const excluded = leftOut.map((path) => `\n/${relative(top, join(root, path)).replaceAll('\\', '/')}`);
    appendFileSync(join(top, '.git', 'info', 'exclude'), excluded.join(''));

    const inherited = Object.entries(command.env).filter(
      ([name]) => !/^GIT_(DIR|WORK_TREE|INDEX_FILE)$/.test(name),
    );
    // CI keeps test tools from watching for edits, and from rewriting snapshots.
    const env: NodeJS.ProcessEnv = {
      ...Object.fromEntries(inherited.map(([name, value]) => [name, value && moved(value)])),
      CI: 'true',
    };
    const hasOwnPython = leftOut.some((path) => basename(path) !== 'node_modules');
    const importRoots = hasOwnPython ? [] : pythonRoots(files, root);
    if (importRoots.length > 0)
      env.PYTHONPATH = [...importRoots, env.PYTHONPATH ?? []].flat().join(delimiter);
    const checkOut = async (commit: string) => {
      await git(top, ['checkout', '--quiet', '--force', '--detach', commit]);
      await git(top, ['clean', '--quiet', '--force', '-d']);
    };
    return await work({ root, words: command.words.map(moved), env, checkOut });
  } finally {
    sandbox.remove();
  }
}

/** A link would not do: `uv run` and tox install the project into the environment, which must not be the user's. */
function copyEnvironment(from: string, to: string, moved: (text: string) => string): void {
  cpSync(realpathSync(from), to, {
    recursive: true,
    verbatimSymlinks: true,
    preserveTimestamps: true,
    mode: constants.COPYFILE_FICLONE,
  });
  for (const file of globSync(PATH_HOLDERS, { cwd: to, absolute: true, followSymbolicLinks: false })) {
    const stats = lstatSync(file);
    if (!stats.isFile() || stats.size > LONGEST_SCRIPT) continue;
    const text = readFileSync(file, 'utf8');
    if (!text.includes('\0') && moved(text) !== text) writeFileSync(file, moved(text));
  }
}

/** An environment outside the checkout may have the project as editable, and would import the checkout's code. */
function pythonRoots(files: ReadonlySet<string>, root: string): string[] {
  const projects = new Set(
    [...files].filter((path) => PYTHON_PROJECT.test(path)).map((path) => join(root, dirname(path))),
  );
  return [...projects].map((folder) => (existsSync(join(folder, 'src')) ? join(folder, 'src') : folder));
}
