import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { Refusal, routesOf } from './fake-github-routes.js';
import { specViolation } from './fake-github-spec.js';

export const TOKENS = {
  workflow: 'workflow-token-0001',
  readOnly: 'read-only-token-0002',
  app: 'app-token-0003',
  personal: 'personal-token-0004',
};

const USERS = {
  [TOKENS.workflow]: { login: 'github-actions[bot]', type: 'Bot' },
  [TOKENS.readOnly]: { login: 'github-actions[bot]', type: 'Bot' },
  [TOKENS.app]: { login: 'acme-ci[bot]', type: 'Bot' },
  [TOKENS.personal]: { login: 'acme-robot', type: 'User' },
};

const refusing = (status, message, headers) => (response) =>
  send(response, { status, data: { message }, headers });

/** Each gets the response, and a function that carries the request out and returns GitHub's answer. */
const FAULTS = {
  500: refusing(500, 'Server Error'),
  403: refusing(403, 'Resource not accessible by integration'),
  429: refusing(429, 'Too Many Requests', { 'retry-after': '0' }),
  'secondary rate limit': refusing(403, 'You have exceeded a secondary rate limit.'),
  timeout: () => undefined,
  'dropped connection': (response) => response.destroy(),
  '502 after the work': (response, perform) => perform() && refusing(502, 'Bad Gateway')(response),
  'timeout after the work': (_, perform) => perform(),
  'an HTML page': (response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end('<html>Sign in</html>'),
  'body cut short': (response, perform) => {
    response.writeHead(200, { 'content-type': 'application/json', 'content-length': 1000 });
    response.write(JSON.stringify(perform()).slice(0, 1), () => response.destroy());
  },
};

export const GITHUB_FAULTS = Object.keys(FAULTS);

/**
 * GitHub's API for the repository acme/shop, on loopback, over a real git `origin`. Pull request 7 is the branch
 * `feature`. The current test fails if a request breaks the OpenAPI description.
 *
 * Tests may set `fault(request)` to return one of GITHUB_FAULTS or `{ status, message, headers }`.
 */
export async function startFakeGitHub(origin, { apiPath = '' } = {}) {
  const github = {
    origin,
    pulls: [{ number: 7, branch: 'feature', owner: 'acme', state: 'open' }],
    reviews: [],
    comments: [],
    requests: [],
    violations: [],
    fault: () => undefined,
    listFiles: (entries) => entries,
    refusesAnchor: () => false,
    maxContentBytes: 1024 * 1024,
    writes: () =>
      github.requests.filter(({ method, route }) => method !== 'GET' && route !== 'POST /graphql'),
    markedReviews: () => github.reviews.filter(({ body }) => body.startsWith('<!-- farloc:')),
    reviewAs: (user, body) => addReview(github.pulls[0], user, { body }),
    commentAs: (user, comment) => addComment(github.reviewAs(user, ''), comment),
    /** The file as it is after someone accepts the comment's suggestion. */
    accepted: ({ body, path, line, start_line: start = line, commit_id: commit }) => {
      const [, , content] = /^(`{3,})suggestion\n([^]*?)^ {0,3}\1`* *\r?$/m.exec(body);
      const lines = origin.read(commit, path).split(/(?<=\n)/);
      const replacement = lines[line - 1].endsWith('\n') ? content : content.replace(/\n$/, '');
      return lines.toSpliced(start - 1, line - start + 1, content === '\n' ? '' : replacement).join('');
    },
    reply: ({ id, path }, body) =>
      github.commentAs({ login: 'reviewer', type: 'User' }, { path, body, in_reply_to: id }),
  };
  const { routes, addReview, addComment } = routesOf(github);
  routes['POST /graphql'] = ({ user, body }) =>
    body.query.includes('viewer') ? { data: { viewer: { login: user.login } } } : { errors: [] };

  const server = createServer(async (incoming, response) => {
    const request = await readRequest(incoming, Object.keys(routes), apiPath);
    github.requests.push(request);
    const perform = () => answer(github, routes, request);
    const fault = github.fault(request);
    if (fault === undefined) send(response, perform());
    else (FAULTS[fault] ?? refusing(fault.status, fault.message, fault.headers))(response, perform);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
    expect(github.violations).toEqual([]);
  });
  return Object.assign(github, { apiUrl: `http://127.0.0.1:${server.address().port}${apiPath}` });
}

async function readRequest(incoming, routeNames, apiPath) {
  const { method, headers } = incoming;
  const url = new URL(incoming.url, `http://${headers.host}`);
  const path =
    url.pathname === `${apiPath.replace('/v3', '')}/graphql`
      ? '/graphql'
      : url.pathname.slice(apiPath.length);
  const matches = routeNames.map((route) =>
    new RegExp(`^${route.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`).exec(`${method} ${path}`),
  );
  const index = matches.findIndex(Boolean);
  const inPath = Object.entries(matches[index]?.groups ?? {}).map(([key, value]) => [
    key,
    decodeURIComponent(value),
  ]);
  const params = Object.fromEntries([...url.searchParams, ...inPath]);
  const token = headers.authorization?.replace(/^\w+ /, '');
  const body = await text(incoming);
  return {
    method,
    url,
    route: routeNames[index],
    params,
    token,
    user: USERS[token],
    body: body ? JSON.parse(body) : undefined,
  };
}

function answer(github, routes, request) {
  const { route, params, method } = request;
  try {
    const violation = violationOf(request);
    if (violation) {
      github.violations.push(violation);
      throw new Refusal(422, violation);
    }
    if (!request.user) throw new Refusal(401, 'Bad credentials');
    if (params.owner && `${params.owner}/${params.repo}` !== 'acme/shop') throw new Refusal(404, 'Not Found');
    if (request.token === TOKENS.readOnly && method !== 'GET' && route !== 'POST /graphql') {
      throw new Refusal(403, 'Resource not accessible by integration');
    }
    const result = routes[route](request);
    if (Array.isArray(result)) return pageOf(result, request);
    return 'status' in result ? result : { status: 200, data: result };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    request.refused = error.status;
    return { status: error.status, data: { message: error.message, errors: error.errors } };
  }
}

function violationOf({ route, method, url, params, body }) {
  if (route === undefined) return `No route for ${method} ${url.pathname}`;
  return route === 'POST /graphql' ? undefined : specViolation(route, params, body);
}

function pageOf(items, { url, params }) {
  const size = Math.min(100, Number(params.per_page ?? 30));
  const page = Number(params.page ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  const headers = page * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return { status: 200, data: items.slice((page - 1) * size, page * size), headers };
}

function send(response, { status, data, headers }) {
  response.writeHead(status, { 'content-type': 'application/json; charset=utf-8', ...headers });
  response.end(JSON.stringify(data));
}
