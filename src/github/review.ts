import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_ATTEMPTS } from './client.js';
import {
  formsOf,
  requestFor,
  markedComments,
  syncComments,
  type ReviewTarget,
  type WantedComment,
} from './comments.js';
import { hasStatus, UnconfirmedWrite } from './errors.js';
import { ownLogin } from './identity.js';
import { marked, readMarker } from './marker.js';
import { allPages } from './pages.js';
import { pullRequestState } from './pull-request.js';

/** GitHub's limit is 65,536 characters. Bytes are never fewer, and the marker needs room. */
export const MAX_BODY_BYTES = 65_000;

export interface ReviewDraft {
  body: string;
  /** Undefined leaves them as they are, for a run that has not shown them to be wrong. */
  comments: readonly WantedComment[] | undefined;
  /** Good news updates a review, but does not start one. */
  startsReview: boolean;
  /** A push tests the head alone, so it gives way to a run that tested the same head merged. */
  fromPush: boolean;
}

export type ReviewOutcome =
  | { kind: 'posted'; url: string; commented: string[] }
  | { kind: 'not-needed' | 'newer-commit' | 'merge-tested' };

interface PostedReview {
  id: number;
  url: string;
  body: string;
  login: string | undefined;
  commit: string | undefined;
  fromPush: boolean;
}

/** Leaves the pull request with one review for this key, and one comment for each wanted method. */
export async function syncReview(target: ReviewTarget, draft: ReviewDraft): Promise<ReviewOutcome> {
  let login: Promise<string> | undefined;
  const whoAmI = (): Promise<string> => (login ??= ownLogin(target.github));
  let bundled = (draft.comments ?? []).filter((comment) => formsOf(comment).length > 1);
  // A write that failed may have taken effect, so each attempt starts from what GitHub now holds.
  for (let attempt = 1; ; attempt++) {
    try {
      return await reconcile(target, draft, bundled, whoAmI);
    } catch (error) {
      // A 422 does not say which anchor is bad. Sent one by one, each comment can fall back alone.
      if (hasStatus(error, 422) && bundled.length > 0) bundled = [];
      else if (!(error instanceof UnconfirmedWrite) || attempt >= MAX_ATTEMPTS) throw error;
      await sleep(target.github.patience.retry * attempt);
    }
  }
}

async function reconcile(
  target: ReviewTarget,
  draft: ReviewDraft,
  bundled: readonly WantedComment[],
  whoAmI: () => Promise<string>,
): Promise<ReviewOutcome> {
  const [review, ...duplicates] = await writtenBy(whoAmI, await markedReviews(target));
  if (!review && !draft.startsReview) return { kind: 'not-needed' };
  const comments = await writtenBy(whoAmI, await markedComments(target));
  // Asked last, so that a push has the least time to slip in before the first write.
  const pull = await pullRequestState(target.github, target.pullNumber);
  if (pull.headCommit !== target.commit) return { kind: 'newer-commit' };
  if (!review && pull.closed) return { kind: 'not-needed' };
  if (draft.fromPush && review?.commit === target.commit && !review.fromPush) return { kind: 'merge-tested' };

  const fields = { key: target.key, commit: target.commit, event: draft.fromPush ? 'push' : undefined };
  const body = marked({ kind: 'review', fields }, draft.body);
  const sentAlong = review
    ? []
    : bundled.filter(({ method }) => !comments.some((own) => own.method === method));
  const url = review ? await update(target, review, body) : await create(target, body, sentAlong);
  // Two runs at once can each create a review, and a submitted review cannot be deleted.
  for (const duplicate of duplicates) await update(target, duplicate, `See [farloc's review](${url}).`);
  if (!draft.comments) return { kind: 'posted', url, commented: [] };
  const others = draft.comments.filter((comment) => !sentAlong.includes(comment));
  const commented = await syncComments(target, comments, pull.closed ? [] : others);
  return { kind: 'posted', url, commented: [...sentAlong.map(({ method }) => method), ...commented] };
}

async function writtenBy<Item extends { login: string | undefined }>(
  whoAmI: () => Promise<string>,
  items: readonly Item[],
): Promise<Item[]> {
  if (items.length === 0) return [];
  const login = await whoAmI();
  return items.filter((item) => item.login === login);
}

async function markedReviews({ github, pullNumber, key }: ReviewTarget): Promise<PostedReview[]> {
  const query = { ...github.repo, pull_number: pullNumber };
  const reviews = await allPages((paging) => github.octokit.rest.pulls.listReviews({ ...query, ...paging }));
  return reviews.flatMap(({ id, html_url: url, body, user }) => {
    const fields = readMarker(body, 'review', key);
    if (!fields) return [];
    return [{ id, url, body, login: user?.login, commit: fields.commit, fromPush: fields.event === 'push' }];
  });
}

async function create(
  target: ReviewTarget,
  body: string,
  comments: readonly WantedComment[],
): Promise<string> {
  const { data } = await target.github.octokit.rest.pulls.createReview({
    ...target.github.repo,
    pull_number: target.pullNumber,
    commit_id: target.commit,
    event: 'COMMENT',
    body,
    comments: comments.map((comment) => requestFor(target, comment, formsOf(comment)[0])),
  });
  return data.html_url;
}

async function update(
  { github, pullNumber }: ReviewTarget,
  review: PostedReview,
  body: string,
): Promise<string> {
  const request = { ...github.repo, pull_number: pullNumber, review_id: review.id, body };
  if (review.body !== body) await github.octokit.rest.pulls.updateReview(request);
  return review.url;
}
