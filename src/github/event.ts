import type { context } from '@actions/github';
import { z } from 'zod';
import { UserError } from '../system/errors.js';

export type Environment = Readonly<Record<string, string | undefined>>;

export type WorkflowContext = typeof context;

export interface Repository {
  owner: string;
  repo: string;
  /** Its web page. */
  url: string;
  apiUrl: string;
  graphqlUrl: string;
}

/** What started the workflow, reduced to what farloc acts on. */
export interface Trigger {
  event: string;
  /** The commit that the run is about. For a pull request that is its head, not the test merge. */
  headCommit: string;
  pullNumber?: number;
  /** `owner:branch`, to find a pull request that the event does not name. */
  headLabel?: string;
  /** What the head is compared with when there is no pull request. */
  base?: string;
  /** The branch that a pull request or a merge group goes into. */
  baseBranch?: string | undefined;
  fromFork?: boolean;
  isDefaultBranchPush?: boolean;
}

export function readRepository({ repo: { owner, repo }, serverUrl, apiUrl }: WorkflowContext): Repository {
  // Enterprise Server has /api/graphql beside /api/v3. The context's own fallback would send its token to github.com.
  const graphqlUrl = `${apiUrl.replace(/\/v3$/, '')}/graphql`;
  return { owner, repo, url: `${serverUrl}/${owner}/${repo}`, apiUrl, graphqlUrl };
}

// A deleted fork is null.
const repositorySchema = z
  .object({ full_name: z.string().optional(), default_branch: z.string().optional() })
  .nullish();

const payloadSchema = z
  .object({
    repository: repositorySchema,
    before: z.string(),
    ref: z.string(),
    pull_request: z.object({
      number: z.int(),
      head: z.object({ sha: z.string(), repo: repositorySchema }),
      base: z.object({ ref: z.string() }).partial().optional(),
    }),
    merge_group: z.object({ base_sha: z.string(), head_sha: z.string(), base_ref: z.string().optional() }),
    workflow_run: z.object({
      head_sha: z.string(),
      head_branch: z.string().nullish(),
      head_repository: repositorySchema,
    }),
  })
  .partial();

type Payload = z.infer<typeof payloadSchema>;

export function readTrigger(workflow: WorkflowContext): Trigger {
  const payload = payloadSchema.parse(workflow.payload);
  if (workflow.eventName.startsWith('pull_request') && !payload.pull_request) {
    throw new UserError(
      'The event names no pull request. Check that GITHUB_EVENT_PATH is as the runner set it.',
    );
  }
  return { event: workflow.eventName, headCommit: workflow.sha, ...detailsOf(payload, workflow) };
}

function detailsOf(payload: Payload, workflow: WorkflowContext): Partial<Trigger> {
  const { pull_request: pull, merge_group: group, workflow_run: run } = payload;
  // Review events carry a pull request too, and test its merge commit in the same way.
  if (pull) {
    const fork = pull.head.repo?.full_name;
    const fromFork = fork !== undefined && fork !== `${workflow.repo.owner}/${workflow.repo.repo}`;
    return { headCommit: pull.head.sha, pullNumber: pull.number, fromFork, baseBranch: pull.base?.ref };
  }
  if (group) {
    const baseBranch = group.base_ref?.replace(/^refs\/heads\//, '');
    return { headCommit: group.head_sha, base: group.base_sha, baseBranch };
  }
  // The run's own list of pull requests is empty for forks, and may name unrelated ones.
  if (run) {
    return { headCommit: run.head_sha, headLabel: labelOf(run.head_repository?.full_name, run.head_branch) };
  }
  return workflow.eventName === 'push' ? pushDetails(payload, workflow) : {};
}

function pushDetails({ ref, before, repository }: Payload, workflow: WorkflowContext): Partial<Trigger> {
  const branch = /^refs\/heads\/(.+)/.exec(ref ?? workflow.ref)?.[1];
  const isNewRef = before === undefined || /^0+$/.test(before);
  return {
    headLabel: labelOf(workflow.repo.owner, branch),
    base: isNewRef ? repository?.default_branch : before,
    isDefaultBranchPush: branch !== undefined && branch === repository?.default_branch,
  };
}

function labelOf(fullName: string | undefined, branch: string | null | undefined): string | undefined {
  return fullName && branch ? `${fullName.replace(/\/.*/, '')}:${branch}` : undefined;
}
