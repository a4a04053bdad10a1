import { readPatch } from '../changes/patch.js';
import type { FileChange, Hunk } from '../model/change.js';
import { decodeText } from '../system/text-decoding.js';
import type { GitHub } from './client.js';
import { ignoring } from './errors.js';
import { allPages } from './pages.js';

const PULL_REQUEST_FILE_LIMIT = 3000;
const COMPARISON_FILE_LIMIT = 300;

export interface ChangedFiles {
  /** With their paths in the repository, and the head commit's lines. */
  files: FileChange[];
  /** The hunks as GitHub spells them, by path. */
  patches: ReadonlyMap<string, string>;
  /** The commit that they are compared with, when GitHub says. */
  mergeBase?: string;
  /** GitHub's limit, when the list reached it. */
  cutAt: number | undefined;
}

interface DiffEntry {
  filename: string;
  previous_filename?: string;
  status: string;
  changes: number;
  patch?: string;
}

export async function filesOfPullRequest(
  { octokit, repo }: GitHub,
  pullNumber: number,
): Promise<ChangedFiles> {
  const query = { ...repo, pull_number: pullNumber };
  const entries = await allPages((paging) => octokit.rest.pulls.listFiles({ ...query, ...paging }));
  return changedFiles(entries, PULL_REQUEST_FILE_LIMIT);
}

export async function filesBetween(
  { octokit, repo }: GitHub,
  base: string,
  head: string,
): Promise<ChangedFiles> {
  // Paging applies to the commits. The first page has all the files.
  const query = { ...repo, basehead: `${base}...${head}`, per_page: 1 };
  const { data } = await octokit.rest.repos.compareCommitsWithBasehead(query);
  return { ...changedFiles(data.files ?? [], COMPARISON_FILE_LIMIT), mergeBase: data.merge_base_commit.sha };
}

function changedFiles(entries: readonly DiffEntry[], limit: number): ChangedFiles {
  const files = entries.map((entry): FileChange => ({
    status:
      entry.status === 'removed'
        ? 'deleted'
        : ['added', 'copied'].includes(entry.status)
          ? 'added'
          : 'modified',
    path: entry.filename,
    oldPath: (entry.status === 'renamed' && entry.previous_filename) || entry.filename,
    hunks: hunksOf(entry),
  }));
  const patches = new Map(entries.map(({ filename, patch = '' }) => [filename, patch]));
  return { files, patches, cutAt: entries.length >= limit ? limit : undefined };
}

/** GitHub gives no patch for a binary or very large file. */
function hunksOf({ patch, status, changes }: DiffEntry): Hunk[] | undefined {
  if (patch !== undefined) return readPatch(patch);
  return status === 'renamed' && changes === 0 ? [] : undefined;
}

/** Undefined when the commit lacks the file, or it is over this endpoint's limit of 1 MB. */
export async function fileText(
  { octokit, repo }: GitHub,
  commit: string,
  path: string,
): Promise<string | undefined> {
  const response = await octokit.rest.repos.getContent({ ...repo, path, ref: commit }).catch(ignoring(404));
  const file = response?.data;
  if (!file || !('encoding' in file) || file.encoding !== 'base64') return undefined;
  return decodeText(Buffer.from(file.content, 'base64'));
}

/** A file's very bytes, whatever its size. Undefined when the commit lacks it. */
export async function fileBytes(
  { octokit, repo }: GitHub,
  commit: string,
  path: string,
): Promise<Buffer | undefined> {
  const response = await octokit.rest.repos.getContent({ ...repo, path, ref: commit }).catch(ignoring(404));
  const file = response?.data;
  if (!file || !('encoding' in file)) return undefined;
  const blob =
    file.encoding === 'base64'
      ? file
      : (await octokit.rest.git.getBlob({ ...repo, file_sha: file.sha })).data;
  return Buffer.from(blob.content, 'base64');
}
