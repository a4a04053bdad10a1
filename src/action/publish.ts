import type { WantedComment } from '../github/comments.js';
import { hasStatus, isRefusal } from '../github/errors.js';
import { MAX_BODY_BYTES, syncReview, type ReviewOutcome } from '../github/review.js';
import type { Proof, Suspect } from '../model/diagnosis.js';
import { buildHadFailures, mayBeRed, testsRan } from '../model/policy.js';
import { codeSpan } from '../render/escape.js';
import { renderMarkdown } from '../render/markdown.js';
import { shortName } from '../render/wording.js';
import { messageOf } from '../system/errors.js';
import type { ChangeSource } from './change-source.js';
import { linksOf } from './head-view.js';
import type { Job } from './job.js';
import { annotationFor, commentsFor, flaggedSuspects } from './pointers.js';
import { tellingOf, type Result } from './result.js';

/** What became of the review. */
export interface Posting {
  url?: string;
  /** The methods that have a comment. */
  commented?: readonly string[];
  /** For the summary and the log. */
  note?: string;
  /** Whether the note tells of something that should have worked. */
  failed?: boolean;
}

const SKIP_NOTES: Record<Exclude<ReviewOutcome['kind'], 'posted'>, string | undefined> = {
  'not-needed': undefined,
  'newer-commit': 'The pull request has a newer commit, so its review was left alone.',
  'merge-tested':
    'The review was left alone: it already shows this commit tested with its base branch merged in.',
};

interface Manner {
  summaryBytes?: number;
  /** A suggestion is code that one click commits. It must be farloc's own patch, and not changed by masking. */
  maySuggest?: (proof: Proof) => boolean;
}

/** Review, annotations and summary. Whatever GitHub does, the last two appear. */
export async function publish(
  job: Job,
  result: Result,
  source: ChangeSource,
  { summaryBytes = MAX_BODY_BYTES, maySuggest = () => false }: Manner,
): Promise<Posting> {
  const { options, runner, trigger } = job;
  if (options.comment === 'off') return {};
  const flagged = flaggedSuspects(result, options);
  const hasNews = testsRan(result) || buildHadFailures(result) || result.run.ranCommand;
  const wantsReview = options.comment === 'review' && hasNews;
  const posting = wantsReview
    ? await postReview(job, result, source, flagged, maySuggest).catch((error: unknown) =>
        failedPosting(error, job),
      )
    : {};
  if (posting.note) runner.log[posting.failed ? 'warn' : 'info'](posting.note);
  // The annotations of a workflow_run would land on the default branch's commit.
  if (!options.dryRun && trigger.event !== 'workflow_run') {
    for (const [method, suspect] of flagged) {
      if (!posting.commented?.includes(method)) runner.annotate(annotationFor(suspect, result));
    }
  }
  runner.appendSummary(pageOf(job, result, summaryBytes, posting.note));
  return posting;
}

async function postReview(
  job: Job,
  result: Result,
  source: ChangeSource,
  flagged: ReadonlyMap<string, Suspect>,
  maySuggest: (proof: Proof) => boolean,
): Promise<Posting> {
  const { github, options } = job;
  const pullNumber = await source.pullNumber();
  if (pullNumber === undefined) return {};
  const changed = flagged.size > 0 ? await source.files() : undefined;
  const links = linksOf(result, github.repository.url);
  const comments = changed ? commentsFor(flagged, result, changed, { links, maySuggest }) : [];
  if (options.dryRun) return { note: dryRunNote(pullNumber, comments) };
  const { key, headCommit: commit, fromPush } = result.run;
  const body = pageOf(job, result, MAX_BODY_BYTES);
  const startsReview = buildHadFailures(result);
  const isUnexplained = mayBeRed(result) && !startsReview;
  const draft = { body, comments: isUnexplained ? undefined : comments, fromPush, startsReview };
  const outcome = await syncReview({ github, pullNumber, commit, key }, draft);
  return outcome.kind === 'posted' ? outcome : { note: SKIP_NOTES[outcome.kind] };
}

function dryRunNote(pullNumber: number, comments: readonly WantedComment[]): string {
  const places = comments.map(({ path, line }) => (line === undefined ? path : `${path}:${line}`));
  const where = places.length > 0 ? ` Comments would go on ${places.join(', ')}.` : '';
  return `Dry run: nothing was posted on pull request ${pullNumber}.${where}`;
}

function failedPosting(error: unknown, { trigger, runner }: Job): Posting {
  const cause = runner.mask(messageOf(error));
  const failure = (remedy: string): Posting => ({
    note: `The review was not posted in full. ${cause}. ${remedy}`,
    failed: true,
  });
  if (hasStatus(error, 401)) return failure('Check `github-token`.');
  if (!isRefusal(error)) return failure('The next run will bring it up to date.');
  if (!trigger.fromFork) return failure('Give the job the permission `pull-requests: write`.');
  return {
    note: "No review was posted: a fork's token lacks `pull-requests: write`. A second workflow with `mode: publish` can post it.",
  };
}

function pageOf({ github, options }: Job, result: Result, maxBytes: number, note?: string): string {
  const { label, headCommit, prefix } = result.run;
  const commit = `[${headCommit.slice(0, 7)}](${github.repository.url}/commit/${headCommit})`;
  return renderMarkdown(result, {
    ...tellingOf(result, options.minConfidence),
    prefix,
    links: linksOf(result, github.repository.url),
    notes: note === undefined ? [] : [note],
    origin: [label ? `${codeSpan(shortName(label))} at ${commit}` : commit],
    maxBytes,
  });
}
