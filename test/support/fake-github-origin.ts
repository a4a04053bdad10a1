import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { folderWith, writeFiles } from './folders.js';

const SETTINGS = [
  'user.name=test',
  'user.email=test@example.com',
  'commit.gpgsign=false',
  'core.autocrlf=false',
  'maintenance.auto=false',
];
const STATUSES = { A: 'added', D: 'removed', M: 'modified', R: 'renamed' };

function git(cwd, ...args) {
  const settings = SETTINGS.flatMap((setting) => ['-c', setting]);
  return execFileSync('git', [...settings, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });
}

/** The real git repository behind the fake GitHub. `files` is the first commit of `main`. */
export function createOrigin(files) {
  const folder = folderWith();
  const branches = {};
  const known = new Map();
  const once = (key, compute) => (known.has(key) ? known : known.set(key, compute())).get(key);
  const commitOf = (ref) => branches[ref] ?? ref;
  const head = () => git(folder, 'rev-parse', 'HEAD').trim();
  git(folder, 'init', '-q', '--template=');

  const origin = {
    commitOf,
    /** Commits `changes` (path to content, or to null to delete). A new branch starts from `main`. */
    push(branch, changes) {
      const parent = branches[branch] ?? branches.main;
      if (parent) git(folder, 'checkout', '-q', '--detach', parent);
      for (const [path, content] of Object.entries(changes)) {
        if (content === null) rmSync(join(folder, path));
        else writeFiles(folder, { [path]: content });
      }
      git(folder, 'add', '-A');
      git(folder, 'commit', '-q', '--allow-empty', '-m', `Change ${branch}`);
      return (branches[branch] = head());
    },
    /** The test merge that GitHub makes for a pull request into `main`. */
    merge: (branch) =>
      once(`merge ${branches.main} ${branches[branch]}`, () => {
        git(folder, 'checkout', '-q', '--detach', branches.main);
        git(folder, 'merge', '-q', '--no-ff', '-m', 'Test merge', branches[branch]);
        return head();
      }),
    /** One commit and no history, as actions/checkout leaves it. */
    checkout: (commit, path = '.') =>
      once(`checkout ${commit} ${path}`, () => {
        const workspace = folderWith();
        const remote = [
          '--upload-pack=git -c uploadpack.allowAnySHA1InWant=true upload-pack',
          pathToFileURL(folder).href,
        ];
        git(workspace, 'init', '-q', '--template=', path);
        git(join(workspace, path), 'fetch', '-q', '--depth=1', ...remote, commit);
        git(join(workspace, path), 'checkout', '-q', commit);
        return workspace;
      }),
    /** Undefined when the commit lacks the file. */
    read(ref, path) {
      try {
        return git(folder, 'show', `${commitOf(ref)}:${path}`);
      } catch {
        return undefined;
      }
    },
    mergeBase: (one, other) => git(folder, 'merge-base', commitOf(one), commitOf(other)).trim(),
    /** The entries of GitHub's three-dot comparison. */
    diff(base, branch) {
      const range = `${commitOf(base)}...${commitOf(branch)}`;
      return once(range, () => diffEntries(folder, range));
    },
  };
  origin.push('main', files);
  return origin;
}

function diffEntries(folder, range) {
  const listing = git(folder, '-c', 'core.quotePath=false', 'diff', '-M', '--name-status', range);
  return listing
    .split('\n')
    .filter(Boolean)
    .map((row) => {
      const [letters, ...paths] = row.split('\t');
      const patch = /^@@[^]*/m.exec(git(folder, 'diff', '-M', range, '--', ...paths))?.[0].replace(/\n$/, '');
      const changes = patch?.match(/^[-+]/gm).length ?? 0;
      const previous = paths.length > 1 ? paths[0] : undefined;
      return {
        filename: paths.at(-1),
        previous_filename: previous,
        status: STATUSES[letters[0]],
        changes,
        patch,
      };
    });
}
