import { relative, sep } from 'node:path';
import { git } from '../system/git.js';
import { openWorkspace } from '../system/workspace.js';
import { folderWithin, type Job } from './job.js';

/** The tested code on this runner. Paths are relative to `working-directory`, as in a diagnosis. */
export interface Checkout {
  commit: string;
  /** What makes a path relative to the repository: empty, or ending in a slash. */
  prefix: string;
  /** Their names are known even where a shallow checkout lacks the commits. */
  parents(): Promise<string[]>;
  /** Undefined for a file that cannot be read. */
  text(path: string): string | undefined;
  /** Undefined when git lacks that commit, as it does in a shallow checkout, or that file. */
  textAt(commit: string, path: string): Promise<string | undefined>;
}

export async function openCheckout({ workspaceRoot, folder, runner }: Job): Promise<Checkout> {
  const answer = await git(folder, ['rev-parse', '--show-toplevel', 'HEAD']).catch(() => '');
  const [top, head] = answer.split('\n');
  // actions/checkout may have put the repository in a subfolder, or have downloaded it without git.
  const root = top ? folderWithin(workspaceRoot, top) : undefined;
  const segments = relative(root ?? workspaceRoot, folder)
    .split(sep)
    .filter(Boolean);
  const workspace = openWorkspace(folder);
  return {
    commit: (root && head) ?? runner.context.sha,
    prefix: segments.map((segment) => `${segment}/`).join(''),
    parents: () =>
      git(folder, ['cat-file', 'commit', 'HEAD']).then(
        (commit) => commit.split('\n\n')[0]?.match(/(?<=^parent )\w+/gm) ?? [],
        () => [],
      ),
    text: (path) => {
      try {
        return workspace.readText(path);
      } catch {
        return undefined;
      }
    },
    textAt: (commit, path) =>
      git(folder, ['cat-file', 'blob', `${commit}:./${path}`]).then(
        (text) => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'),
        () => undefined,
      ),
  };
}
