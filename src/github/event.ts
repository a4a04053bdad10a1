import { readFileSync } from 'node:fs';
import { z } from 'zod';

export type Environment = Readonly<Record<string, string | undefined>>;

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
  fromFork?: boolean;
  isDefaultBranchPush?: boolean;
}

export function readRepository(env: Environment): Repository {
  const [owner = '', repo = ''] = (env.GITHUB_REPOSITORY ?? '').split('/');
  const apiUrl = env.GITHUB_API_URL ?? 'https://api.github.com';
  return {
    owner,
    repo,
    url: `${env.GITHUB_SERVER_URL ?? 'https://github.com'}/${owner}/${repo}`,
    apiUrl,
    // Enterprise Server has /api/graphql beside /api/v3.
    graphqlUrl: env.GITHUB_GRAPHQL_URL ?? `${apiUrl.replace(/\/v3$/, '')}/graphql`,
  };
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
    pull_request: z.object({ number: z.int(), head: z.object({ sha: z.string(), repo: repositorySchema }) }),
    merge_group: z.object({ base_sha: z.string(), head_sha: z.string() }),
    workflow_run: z.object({
      head_sha: z.string(),
      head_branch: z.string().nullish(),
      head_repository: repositorySchema,
    }),
  })
  .partial();

type Payload = z.infer<typeof payloadSchema>;

export function readTrigger(env: Environment): Trigger {
  const path = env.GITHUB_EVENT_PATH;
  const payload = payloadSchema.parse(path ? JSON.parse(readFileSync(path, 'utf8')) : {});
  const event = env.GITHUB_EVENT_NAME ?? '';
  return { event, headCommit: env.GITHUB_SHA ?? '', ...detailsOf(event, payload, env) };
}

function detailsOf(event: string, payload: Payload, env: Environment): Partial<Trigger> {
  const { pull_request: pull, merge_group: group, workflow_run: run } = payload;
  // Review events carry a pull request too, and test its merge commit in the same way.
  if (pull) {
    const fork = pull.head.repo?.full_name;
    const fromFork = fork !== undefined && fork !== env.GITHUB_REPOSITORY;
    return { headCommit: pull.head.sha, pullNumber: pull.number, fromFork };
  }
  if (group) return { headCommit: group.head_sha, base: group.base_sha };
  // The run's own list of pull requests is empty for forks, and may name unrelated ones.
  if (run) {
    return { headCommit: run.head_sha, headLabel: labelOf(run.head_repository?.full_name, run.head_branch) };
  }
  return event === 'push' ? pushDetails(payload, env) : {};
}

function pushDetails({ ref, before, repository }: Payload, env: Environment): Partial<Trigger> {
  const branch = /^refs\/heads\/(.+)/.exec(ref ?? env.GITHUB_REF ?? '')?.[1];
  const isNewRef = before === undefined || /^0+$/.test(before);
  return {
    headLabel: labelOf(env.GITHUB_REPOSITORY, branch),
    base: isNewRef ? repository?.default_branch : before,
    isDefaultBranchPush: branch !== undefined && branch === repository?.default_branch,
  };
}

function labelOf(fullName: string | undefined, branch: string | null | undefined): string | undefined {
  return fullName && branch ? `${fullName.replace(/\/.*/, '')}:${branch}` : undefined;
}
