import type { GitHub } from './client.js';
import { ignoring } from './errors.js';
import { marked, readMarker, withoutMarker } from './marker.js';

const OUTDATED_NOTICE = '**Outdated:** farloc no longer flags this method.';

/** Where one job's review lives. */
export interface ReviewTarget {
  github: GitHub;
  pullNumber: number;
  /** The head commit that was tested. */
  commit: string;
  /** The hash of the comment key. */
  key: string;
}

export interface WantedComment {
  /** Stands for the method, wherever its lines move. */
  method: string;
  path: string;
  /** Without one, the comment is on the file. */
  line: number | undefined;
  body: string;
}

export interface PostedComment {
  id: number;
  login: string | undefined;
  body: string;
  method: string;
  outdated: boolean;
  hasReplies: boolean;
}

/** The comments that carry this key's marker, whoever wrote them. Those with replies come first. */
export async function markedComments({ github, pullNumber, key }: ReviewTarget): Promise<PostedComment[]> {
  const { octokit, repo } = github;
  const query = { ...repo, pull_number: pullNumber, per_page: 100 };
  const comments = await octokit.paginate(octokit.rest.pulls.listReviewComments, query);
  const answered = new Set(comments.map((comment) => comment.in_reply_to_id));
  return comments
    .flatMap(({ id, user, body, in_reply_to_id: parent }) => {
      const { method, state } = readMarker(body, 'comment', key) ?? {};
      if (method === undefined || parent) return [];
      // A deleted account is null, whatever the types say.
      const login = (user as typeof user | null)?.login;
      return [{ id, login, body, method, outdated: state === 'outdated', hasReplies: answered.has(id) }];
    })
    .sort((a, b) => Number(b.hasReplies) - Number(a.hasReplies));
}

export function commentBody({ key }: ReviewTarget, { method, body }: WantedComment): string {
  return marked({ kind: 'comment', fields: { key, method } }, body);
}

/** Brings farloc's own comments in line with `wanted`. Returns the methods that now have one. */
export async function syncComments(
  target: ReviewTarget,
  own: readonly PostedComment[],
  wanted: readonly WantedComment[],
): Promise<string[]> {
  const commented: string[] = [];
  const stale = new Set(own);
  for (const comment of wanted) {
    const posted = own.find(({ method }) => method === comment.method);
    if (posted) stale.delete(posted);
    const isThere = posted && (await edit(target, posted, commentBody(target, comment)));
    if (isThere || (await post(target, comment))) commented.push(comment.method);
  }
  for (const comment of stale) await retire(target, comment);
  return commented;
}

/** False when someone has deleted it in the meantime. */
async function edit({ github }: ReviewTarget, posted: PostedComment, body: string): Promise<boolean> {
  if (posted.body === body) return true;
  const request = { ...github.repo, comment_id: posted.id, body };
  return (await github.octokit.rest.pulls.updateReviewComment(request).catch(ignoring(404))) !== undefined;
}

/** Tries the line, then the file. False when GitHub takes neither. */
async function post(target: ReviewTarget, comment: WantedComment): Promise<boolean> {
  const { github, pullNumber, commit } = target;
  const { path, line } = comment;
  const request = { ...github.repo, pull_number: pullNumber, commit_id: commit, path };
  const onFile = { subject_type: 'file' } as const;
  for (const anchor of line === undefined ? [onFile] : [{ line, side: 'RIGHT' } as const, onFile]) {
    const created = await github.octokit.rest.pulls
      .createReviewComment({ ...request, ...anchor, body: commentBody(target, comment) })
      .catch(ignoring(422));
    if (created) return true;
  }
  return false;
}

async function retire(target: ReviewTarget, comment: PostedComment): Promise<void> {
  const { github, key } = target;
  if (!comment.hasReplies) {
    const request = { ...github.repo, comment_id: comment.id };
    await github.octokit.rest.pulls.deleteReviewComment(request).catch(ignoring(404));
  } else if (!comment.outdated) {
    const fields = { key, method: comment.method, state: 'outdated' };
    const earlier = `<details><summary>What it said</summary>\n\n${withoutMarker(comment.body)}\n\n</details>`;
    await edit(target, comment, marked({ kind: 'comment', fields }, `${OUTDATED_NOTICE}\n\n${earlier}`));
  }
}
