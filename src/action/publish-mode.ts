import { relative, resolve } from 'node:path';
import { MAX_BODY_BYTES } from '../github/review.js';
import { withOutcomes } from '../model/policy.js';
import { headline, type Voice } from '../render/headline.js';
import { shortName } from '../render/wording.js';
import { messageOf, UserError } from '../system/errors.js';
import { openChangeSource, type ChangeSource } from './change-source.js';
import type { Job } from './job.js';
import { setOutputs, setResultOutputs } from './outputs.js';
import { publish } from './publish.js';
import { tellingOf, withSecretsMasked, type Result } from './result.js';
import { findResultFiles, readResult } from './saved-results.js';

/** Each can become a review, so a fork must not be able to send any number. */
const MAX_RESULTS = 40;
/** The runner drops a summary over 1 MiB whole. */
const MAX_SUMMARY_BYTES = 1_000_000;

const PLAIN: Voice = { suspect: ({ name }) => shortName(name), code: String, prose: String };

/** Publishes the results that an unprivileged run saved. Returns what went wrong, for `fail-on-error`. */
export async function publishSaved(job: Job): Promise<string[]> {
  const { runner } = job;
  const { results, problems } = readResults(job);
  problems.forEach((problem) => runner.log.warn(problem));
  const featured =
    results.find(({ suspects }) => suspects.length > 0) ??
    results.find(({ outcome }) => outcome !== 'passed') ??
    results[0];
  if (!featured)
    throw new UserError('No result could be published. Use one version of farloc in both workflows.');
  setResultOutputs(runner, featured);

  const source = await sourceOf(job, featured);
  const summaryBytes = Math.min(MAX_BODY_BYTES, MAX_SUMMARY_BYTES / results.length);
  for (const result of results) {
    const title = headline(result, tellingOf(result, job.options.minConfidence), PLAIN);
    runner.log.info(`${shortName(result.run.label)}: ${title}`);
    const posting = await publish(job, result, source, { summaryBytes });
    if (result === featured) setOutputs(runner, { 'review-url': posting.url });
    if (posting.failed && posting.note) problems.push(posting.note);
  }
  return problems;
}

function readResults({ options, workspaceRoot, trigger, runner }: Job): {
  results: Result[];
  problems: string[];
} {
  const path = resolve(workspaceRoot, options.resultFile ?? '');
  const files = findResultFiles(path);
  if (files.length === 0) {
    throw new UserError(
      `There is no result at ${path}. Upload the first workflow's result-file, and download it there.`,
    );
  }
  const problems =
    files.length > MAX_RESULTS ? [`Only ${MAX_RESULTS} of ${files.length} results were read.`] : [];
  const results = files.slice(0, MAX_RESULTS).flatMap((file) => {
    try {
      const result = withOutcomes(readResult(file, trigger.headCommit), options.minConfidence);
      return [withSecretsMasked(result, runner.mask)];
    } catch (error) {
      problems.push(`${shortName(relative(workspaceRoot, file))} was not published: ${messageOf(error)}.`);
      return [];
    }
  });
  return { results, problems };
}

// The result may only choose among the open pull requests whose head is the commit that GitHub says was run.
async function sourceOf(job: Job, result: Result): Promise<ChangeSource> {
  const source = openChangeSource(job, result.run.pullNumber);
  const hasNone = await source.pullNumber().then(
    (number) => number === undefined,
    () => false,
  );
  if (hasNone) job.runner.log.info(`No open pull request has ${job.trigger.headCommit} as its head.`);
  return source;
}
