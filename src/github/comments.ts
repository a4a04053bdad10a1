import type { GitHub } from './client.js';
import { ignoring } from './errors.js';
import { marked, readMarker, withoutMarker } from './marker.js';
import { allPages } from './pages.js';

const OUTDATED_NOTICE = "**Outdated:** farloc's review no longer says this here.";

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
  /** Preferred, but right only on exactly these lines. */
  suggestion?: Form | undefined;
}

/** One way to post a comment. With no line it is on the file. */
interface Form {
  startLine?: number | undefined;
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
  /** Where GitHub now shows it. */
  path: string;
  startLine: number | undefined;
  line: number | undefined;
  /** A later commit edited its line, so GitHub no longer shows it in the diff. */
  isHidden: boolean;
}

/** The comments that carry this key's marker, whoever wrote them. Those with replies come first. */
export async function markedComments({ github, pullNumber, key }: ReviewTarget): Promise<PostedComment[]> {
  const { octokit, repo } = github;
  const query = { ...repo, pull_number: pullNumber };
  const comments = await allPages((paging) => octokit.rest.pulls.listReviewComments({ ...query, ...paging }));
  const answered = new Set(comments.map((comment) => comment.in_reply_to_id));
  return comments
    .flatMap(({ id, user, body, in_reply_to_id: parent, path, ...anchor }) => {
      const { method, state } = readMarker(body, 'comment', key) ?? {};
      if (method === undefined || parent) return [];
      // A deleted account is null, whatever the types say.
      const login = (user as typeof user | null)?.login;
      const isOnFile = anchor.subject_type === 'file';
      const line = isOnFile ? undefined : (anchor.line ?? undefined);
      const place = {
        path,
        startLine: anchor.start_line ?? line,
        line,
        isHidden: !isOnFile && line === undefined,
      };
      return [
        { id, login, body, method, outdated: state === 'outdated', hasReplies: answered.has(id), ...place },
      ];
    })
    .sort((a, b) => Number(b.hasReplies) - Number(a.hasReplies));
}

/** From the best to the last resort, which is on the file. */
export function formsOf({ suggestion, line, body }: WantedComment): [Form, ...Form[]] {
  const onFile = { line: undefined, body };
  const plain: [Form, ...Form[]] = line === undefined ? [onFile] : [{ line, body }, onFile];
  return suggestion ? [suggestion, ...plain] : plain;
}

export function requestFor({ key }: ReviewTarget, { method, path }: WantedComment, form: Form) {
  const { startLine = form.line, line } = form;
  const body = marked({ kind: 'comment', fields: { key, method } }, form.body);
  if (line === undefined) return { path, body, subject_type: 'file' } as const;
  const range = startLine === line ? {} : ({ start_line: startLine, start_side: 'RIGHT' } as const);
  return { path, body, line, side: 'RIGHT', ...range } as const;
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
    const visible = own.filter(
      ({ method, path, isHidden }) => method === comment.method && path === comment.path && !isHidden,
    );
    for (const form of formsOf(comment)) {
      // A comment cannot be moved, so a suggestion can take over only one that stands on its own lines.
      const posted = visible.find(
        ({ startLine, line }) =>
          form !== comment.suggestion || (startLine === form.startLine && line === form.line),
      );
      if (posted) stale.delete(posted);
      const request = requestFor(target, comment, form);
      if (!(posted && (await edit(target, posted, request.body))) && !(await post(target, request))) continue;
      commented.push(comment.method);
      break;
    }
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

/** False when GitHub refuses the anchor. */
async function post(
  { github, pullNumber, commit }: ReviewTarget,
  comment: ReturnType<typeof requestFor>,
): Promise<boolean> {
  const request = { ...github.repo, pull_number: pullNumber, commit_id: commit, ...comment };
  return (await github.octokit.rest.pulls.createReviewComment(request).catch(ignoring(422))) !== undefined;
}

async function retire(target: ReviewTarget, comment: PostedComment): Promise<void> {
  const { github, key } = target;
  if (!comment.hasReplies) {
    const request = { ...github.repo, comment_id: comment.id };
    await github.octokit.rest.pulls.deleteReviewComment(request).catch(ignoring(404));
  } else if (!comment.outdated) {
    const fields = { key, method: comment.method, state: 'outdated' };
    // Nobody should be offered a patch that no longer holds.
    const said = withoutMarker(comment.body).replace(/^(`{3,})suggestion$/m, '$1text');
    const earlier = `<details><summary>What it said</summary>\n\n${said}\n\n</details>`;
    await edit(target, comment, marked({ kind: 'comment', fields }, `${OUTDATED_NOTICE}\n\n${earlier}`));
  }
}
