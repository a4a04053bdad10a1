import { execFileSync } from 'node:child_process';
import { folderWith, writeFiles } from './folders.js';

/** A real repository whose first commit, on main, holds `files`. */
export function repositoryWith(files) {
  const root = folderWith();
  const identity = [
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  const git = (...args) =>
    execFileSync('git', [...identity, ...args], { cwd: root, encoding: 'utf8', stdio: 'pipe' });
  const commit = (changed) => {
    writeFiles(root, changed);
    git('add', '--all');
    git('commit', '--quiet', '--message', 'Change');
  };
  git('init', '--quiet', '--initial-branch', 'main');
  commit(files);
  return { root, git, commit };
}
