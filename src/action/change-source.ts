import { filesBetween, filesOfPullRequest, type ChangedFiles } from '../github/files.js';
import { findPullRequest, pullRequestState } from '../github/pull-request.js';
import type { Job } from './job.js';

/** The pull request or push under test. GitHub is asked when an answer is first needed, and only again after a failure. */
export interface ChangeSource {
  pullNumber(): Promise<number | undefined>;
  /** Undefined for an event that tests no change, such as a schedule. */
  files(): Promise<ChangedFiles | undefined>;
  /** The commit at which the head left its base. */
  mergeBase(): Promise<string | undefined>;
}

export function openChangeSource({ github, trigger }: Job, preferredPull?: number | null): ChangeSource {
  const pullNumber = remembered(() => findPullRequest(github, trigger, preferredPull));
  const files = remembered(async () => {
    const number = await pullNumber();
    if (number !== undefined) return filesOfPullRequest(github, number);
    return trigger.base === undefined ? undefined : filesBetween(github, trigger.base, trigger.headCommit);
  });
  const mergeBase = async () => {
    const number = await pullNumber();
    if (number === undefined) return (await files())?.mergeBase;
    const { baseCommit } = await pullRequestState(github, number);
    return (await filesBetween(github, baseCommit, trigger.headCommit)).mergeBase;
  };
  return { pullNumber, files, mergeBase };
}

function remembered<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let known: { value: Value } | undefined;
  return async () => (known ??= { value: await load() }).value;
}
