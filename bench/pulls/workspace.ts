import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { collectTestResults } from '../../src/reports/test-results.js';
import { git } from '../../src/system/git.js';
import { silentLog } from '../../src/system/log.js';
import { openWorkspace } from '../../src/system/workspace.js';
import { cachedFolder, toolchains } from './ecosystems.js';
import type { Package } from './packages.js';
import { readTree, writeTree, type Tree } from './tree.js';

/** For a run that waits for ever, and so never reaches its limit of processor time. */
const WALL_LIMIT_SECONDS = 400;
const IGNORED = [
  '.venv',
  'node_modules',
  'target',
  '__pycache__',
  '.pytest_cache',
  'junit.xml',
  'coverage',
  '.coverage',
];
/** Made when the archive was, and in no repository. */
const PACKAGING = /(^|\/)(PKG-INFO|\.gitignore|\.gitattributes)$|\.egg-info\//;
const KILLED =
  /signal: (killed|CPU time)|forked VM terminated|SIGKILL|SIGXCPU|heap out of memory|OutOfMemoryError|MemoryError|out of memory/;
const BROKEN =
  /COMPILATION ERROR|\[(build|setup) failed\]|errors? during collection|while loading conftest|Test suite failed to run|Failed Suites|Exception during run|^(# )?\s*SyntaxError|Cannot find module/m;

export interface SuiteRun {
  /** `broken`: something did not compile or load. `endless`: it was stopped. */
  status: 'green' | 'red' | 'broken' | 'endless';
  /** Test ids, with their messages. */
  failed: Map<string, string>;
  passed: ReadonlySet<string>;
  log: string;
}

export async function releaseOf(subject: Package, version: string): Promise<Tree> {
  const toolchain = toolchains[subject.ecosystem];
  const tree = readTree(
    await cachedFolder(['releases', subject.name, version], (folder) =>
      toolchain.fetch(subject, version, folder),
    ),
  );
  for (const path of tree.keys()) if (PACKAGING.test(path) || subject.drop?.test(path)) tree.delete(path);
  return new Map([
    ...tree,
    ...Object.entries(toolchain.setUp(subject, tree)),
    ['.gitignore', `${IGNORED.join('\n')}\n`],
  ]);
}

/** Makes `folder` a repository with `base` on `main`, and `head` on the branch that is checked out. */
export async function checkOut(subject: Package, folder: string, base: Tree, head: Tree): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const commit = async (message: string) => {
    await git(folder, ['add', '--all', '--force']);
    const author = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];
    await git(folder, [
      ...author,
      'commit',
      '--quiet',
      '--allow-empty',
      '--no-gpg-sign',
      '--message',
      message,
    ]);
  };
  await git(folder, ['init', '--quiet', '--initial-branch=main']);
  writeTree(folder, base);
  await commit('Base');
  await git(folder, ['switch', '--quiet', '--create', 'change']);
  for (const path of base.keys()) if (!head.has(path)) rmSync(join(folder, path));
  writeTree(folder, head, base);
  await commit('Change');
  await toolchains[subject.ecosystem].link(subject, folder);
}

/** Runs the package's tests as a plain CI step would. The reports stay in the folder. */
export async function runSuite(subject: Package, folder: string, withCoverage = false): Promise<SuiteRun> {
  const toolchain = toolchains[subject.ecosystem];
  const command = await toolchain.reporting(subject, withCoverage);
  const limit = toolchain.cpuLimit * (withCoverage ? 5 : 1);
  // A limit on processor time gives the same cases on a busy machine as on an idle one.
  const script = `ulimit -t ${limit}; exec timeout --signal=KILL ${WALL_LIMIT_SECONDS} "$@"`;
  const { exitCode, all: log } = await execa('sh', ['-c', script, 'sh', ...command], {
    cwd: folder,
    all: true,
    reject: false,
    stdin: 'ignore',
    env: { NO_COLOR: '1' },
  });
  const { failures, passed } = await collectTestResults(openWorkspace(folder), undefined, silentLog);
  const failed = new Map(failures.map(({ className, name, message }) => [`${className}#${name}`, message]));
  return { status: statusOf(exitCode, log, failed.size), failed, passed, log };
}

function statusOf(exitCode: number | undefined, log: string, failureCount: number): SuiteRun['status'] {
  if (exitCode === 0) return 'green';
  if (exitCode === undefined || exitCode === 137 || KILLED.test(log)) return 'endless';
  return BROKEN.test(log) || failureCount === 0 ? 'broken' : 'red';
}
