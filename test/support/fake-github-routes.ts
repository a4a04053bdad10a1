import { createHash } from 'node:crypto';
import { diffArrays } from 'diff';

const MAX_BODY_LENGTH = 65_536;
const PULL = '/repos/{owner}/{repo}/pulls/{pull_number}';
const COMMENT = '/repos/{owner}/{repo}/pulls/comments/{comment_id}';

export class Refusal extends Error {
  constructor(status, message, errors) {
    super(message);
    Object.assign(this, { status, errors });
  }
}

const unprocessable = (error) => new Refusal(422, 'Unprocessable Entity', [error]);

function found(item) {
  if (item === undefined) throw new Refusal(404, 'Not Found');
  return item;
}

function checkLength(body) {
  if (body.length > MAX_BODY_LENGTH) throw unprocessable('Body is too long (maximum is 65536 characters)');
}

function inOneHunk(patch, first, last) {
  return [...(patch ?? '').matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm)].some(
    ([, start, count = 1]) => first >= Number(start) && last < Number(start) + Number(count),
  );
}

/** Where a line of one text is in another. Null if it was edited. */
function movedLine(line, before, after) {
  let [from, to] = [1, 1];
  for (const { added, removed, count } of diffArrays(before.split('\n'), after.split('\n'))) {
    if (!added && line < from + count) return removed ? null : to + line - from;
    if (!added) from += count;
    if (!removed) to += count;
  }
  return null;
}

/** GitHub's behaviour, by route. A handler returns a list (which is paged), a body, or `{ status, data }`. */
export function routesOf(github) {
  const { origin } = github;
  let lastId = 100;
  const blobs = new Map();
  const pullOf = (params) => found(github.pulls.find(({ number }) => number === Number(params.pull_number)));
  const on = (pull, items) => items.filter((item) => item.pull === pull.number);
  const filesOf = (pull, commit = pull.branch) => github.listFiles(origin.diff('main', commit));
  const shown = ({ number, state, branch, owner }) => ({
    number,
    state,
    base: { sha: origin.commitOf('main'), ref: 'main' },
    head: { sha: origin.commitOf(branch), ref: branch, label: `${owner}:${branch}` },
  });

  /** GitHub moves a comment with its lines, and outdates it when a later commit edits one of them. */
  function asShown(pull, comment) {
    const { line, start_line: start = line, commit_id: commit, path } = comment;
    if (!line || !commit || commit === origin.commitOf(pull.branch)) return comment;
    const texts = [commit, pull.branch].map((ref) => origin.read(ref, path) ?? '');
    const lines = Array.from({ length: line - start + 1 }, (_, index) => movedLine(start + index, ...texts));
    if (lines.includes(null)) return { ...comment, line: null, start_line: null };
    return { ...comment, line: lines.at(-1), start_line: start === line ? null : lines[0] };
  }

  function checkComment(pull, commit, comment) {
    const { path, line, side, start_line: start = line, subject_type: subject, body } = comment;
    if ('start_line' in comment && (start >= line || comment.start_side !== side))
      throw unprocessable('Start line must precede the end line');
    checkLength(body);
    const file = filesOf(pull, commit).find(({ filename }) => filename === path);
    if (!file) throw unprocessable('Path could not be resolved');
    if (subject !== undefined && line !== undefined)
      throw unprocessable('subject_type is not permitted with line');
    const isAnchored = subject === 'file' || (side === 'RIGHT' && inOneHunk(file.patch, start, line));
    if (!isAnchored || github.refusesAnchor({ path, line }))
      throw unprocessable('Line could not be resolved');
  }

  function addReview(pull, user, { body = '', event = 'COMMENT', commit_id }) {
    const id = ++lastId;
    const state = event === 'COMMENT' ? 'COMMENTED' : event;
    const html_url = `https://github.com/acme/shop/pull/${pull.number}#pullrequestreview-${id}`;
    github.reviews.push({ id, pull: pull.number, user, body, state, commit_id, html_url });
    return github.reviews.at(-1);
  }

  function addComment(review, { in_reply_to, ...comment }) {
    const { id: pull_request_review_id, pull, user, commit_id } = review;
    const defaults = { subject_type: 'line', commit_id, in_reply_to_id: in_reply_to };
    github.comments.push({ id: ++lastId, pull, user, pull_request_review_id, ...defaults, ...comment });
    return github.comments.at(-1);
  }

  // Write access lets a token change anyone's comment, so only farloc's own care protects them.
  function rewrite(items, id, { body }) {
    checkLength(body);
    return Object.assign(found(items.find((item) => item.id === Number(id))), { body });
  }

  const routes = {
    'GET /user': ({ user }) => {
      if (user.type === 'Bot') throw new Refusal(403, 'Resource not accessible by integration');
      return user;
    },
    'GET /repos/{owner}/{repo}/pulls': ({ params: { state = 'open', head } }) =>
      github.pulls.map(shown).filter((pull) => pull.state === state && (!head || pull.head.label === head)),
    [`PATCH ${COMMENT}`]: ({ params, body }) => rewrite(github.comments, params.comment_id, body),
    [`DELETE ${COMMENT}`]: ({ params }) => {
      const comment = found(github.comments.find(({ id }) => id === Number(params.comment_id)));
      github.comments.splice(github.comments.indexOf(comment), 1);
      return { status: 204, data: undefined };
    },
    [`GET ${PULL}`]: ({ params }) => shown(pullOf(params)),
    [`GET ${PULL}/files`]: ({ params }) => filesOf(pullOf(params)).slice(0, 3000),
    [`GET ${PULL}/reviews`]: ({ params }) => on(pullOf(params), github.reviews),
    [`GET ${PULL}/comments`]: ({ params }) =>
      on(pullOf(params), github.comments).map((comment) => asShown(pullOf(params), comment)),
    [`POST ${PULL}/reviews`]: ({ params, user, body: { comments = [], event = 'PENDING', ...review } }) => {
      const pull = pullOf(params);
      if (!review.body) throw unprocessable('Body is required');
      checkLength(review.body);
      comments.forEach((comment) => checkComment(pull, review.commit_id, comment));
      const created = addReview(pull, user, { ...review, event });
      comments.forEach((comment) => addComment(created, comment));
      return created;
    },
    [`PUT ${PULL}/reviews/{review_id}`]: ({ params, body }) =>
      rewrite(github.reviews, params.review_id, body),
    [`POST ${PULL}/comments`]: ({ params, user, body }) => {
      const pull = pullOf(params);
      checkComment(pull, body.commit_id, body);
      // A submitted review cannot gain comments, so each later one gets an empty review of its own.
      return { status: 201, data: addComment(addReview(pull, user, { commit_id: body.commit_id }), body) };
    },
    'GET /repos/{owner}/{repo}/compare/{basehead}': ({ params }) => ({
      merge_base_commit: { sha: origin.mergeBase(...params.basehead.split('...')) },
      files: github.listFiles(origin.diff(...params.basehead.split('...'))).slice(0, 300),
    }),
    'GET /repos/{owner}/{repo}/git/blobs/{file_sha}': ({ params }) => ({
      encoding: 'base64',
      content: found(blobs.get(params.file_sha)).toString('base64'),
    }),
    'GET /repos/{owner}/{repo}/contents/{path}': ({ params }) => {
      const content = Buffer.from(found(origin.read(params.ref ?? 'main', params.path)));
      const sha = createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex');
      blobs.set(sha, content);
      if (content.length > github.maxContentBytes)
        return { type: 'file', sha, encoding: 'none', content: '' };
      return {
        type: 'file',
        encoding: 'base64',
        content: content.toString('base64').replace(/.{60}/g, '$&\n'),
      };
    },
  };
  return { routes, addReview, addComment };
}
