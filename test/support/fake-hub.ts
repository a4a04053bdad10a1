import { createServer } from 'node:http';
import { onTestFinished, vi } from 'vitest';

/**
 * A loopback Hugging Face hub, set as HF_ENDPOINT until the test ends. `repositories` maps an id to
 * `{ files, revisions?, token? }`. Like the real one it answers 401 for a repository that is unknown or private,
 * 404 for an unknown file or revision, and sends weights from a second host that refuses the token.
 *
 * `faults[file]` lists what the next requests for that file get instead: a status, a `[status, headers]`, 'cut' or
 * 'stall'.
 */
export async function fakeHub(repositories = {}) {
  const hub = { url: '', requests: [], faults: {} };
  const parse = (request) => /^\/(.+?)\/resolve\/([^/]+)\/(.+)$/.exec(request.url)?.slice(1) ?? [];

  const storage = await listen((request, response) => {
    const [id, , file] = parse(request);
    if (request.headers.authorization) response.writeHead(400).end();
    else send(response, repositories[id].files[file], hub.faults[file]?.shift());
  });

  hub.url = await listen((request, response) => {
    const [id, revision, file] = parse(request);
    hub.requests.push({ id, revision, file });
    const { files, revisions = [], token } = repositories[id] ?? {};
    if (!files || (token && request.headers.authorization !== `Bearer ${token}`))
      response.writeHead(401).end();
    else if (!['main', ...revisions].includes(revision) || !(file in files)) response.writeHead(404).end();
    else if (/\.(bin|safetensors|onnx)$/.test(file))
      response.writeHead(302, { location: storage + request.url }).end();
    else send(response, files[file], hub.faults[file]?.shift());
  });

  vi.stubEnv('HF_ENDPOINT', hub.url);
  for (const name of ['HF_TOKEN', 'HTTP_PROXY', 'http_proxy', 'HTTPS_PROXY', 'https_proxy'])
    vi.stubEnv(name, undefined);
  onTestFinished(() => void vi.unstubAllEnvs());
  return hub;
}

function send(response, content, fault) {
  if (typeof fault === 'number') return response.writeHead(fault).end();
  if (Array.isArray(fault)) return response.writeHead(...fault).end();
  const bytes = Buffer.from(content);
  response.writeHead(200, { 'content-length': bytes.length });
  if (!fault) return response.end(bytes);
  response.write(bytes.subarray(0, bytes.length >> 1), () => fault === 'cut' && response.destroy());
}

async function listen(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}
