import { z } from 'zod';
import type { GitHub } from './client.js';
import { GitHubError } from './errors.js';

const WORKFLOW_LOGIN = 'github-actions[bot]';

const viewerSchema = z.object({ data: z.object({ viewer: z.object({ login: z.string() }) }) });

/** The login that this token writes as. An outage is passed on: a wrong guess would post a second review. */
export async function ownLogin(github: GitHub): Promise<string> {
  return (
    (await personLogin(github).catch(unlessRefused)) ??
    (await appLogin(github).catch(unlessRefused)) ??
    WORKFLOW_LOGIN
  );
}

async function personLogin({ octokit }: GitHub): Promise<string> {
  return (await octokit.rest.users.getAuthenticated()).data.login;
}

// GITHUB_TOKEN and other app tokens may not call GET /user, but GraphQL tells them who they are.
async function appLogin({ octokit, repository }: GitHub): Promise<string | undefined> {
  const response = await octokit.request({
    method: 'POST',
    url: repository.graphqlUrl,
    query: '{ viewer { login } }',
  });
  return viewerSchema.safeParse(response.data).data?.data.viewer.login.replace(/(\[bot\])?$/, '[bot]');
}

function unlessRefused(error: unknown): undefined {
  if (!(error instanceof GitHubError) || error.isTransient || error.isRateLimit) throw error;
  return undefined;
}
