import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const TOKEN = 'cache-service-token';

/** GitHub's cache service (version 2) and its blob store, on loopback. `env` points a step at it. */
export async function startFakeCache() {
  const entries = [];
  const calls = {
    CreateCacheEntry: ({ key, version }) => {
      if (entries.some((entry) => entry.key === key && entry.version === version)) return { ok: false };
      const id = entries.push({ key, version, blocks: new Map() }) - 1;
      return { ok: true, signed_upload_url: `${url}/account/container/${id}` };
    },
    FinalizeCacheEntryUpload: ({ key, size_bytes: size }) => {
      const entry = entries.findLast((one) => one.key === key);
      entry.ready = entry.archive.length === Number(size);
      return { ok: entry.ready, entry_id: '1' };
    },
    GetCacheEntryDownloadURL: ({ key, restore_keys: prefixes = [], version }) => {
      const matches = (entry) => entry.key === key || prefixes.some((prefix) => entry.key.startsWith(prefix));
      const id = entries.findLastIndex((entry) => entry.ready && entry.version === version && matches(entry));
      return id < 0
        ? { ok: false }
        : { ok: true, matched_key: entries[id].key, signed_download_url: `${url}/account/container/${id}` };
    },
  };
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, url);
    const [name, body] = [pathname.split('/').at(-1), await buffer(request)];
    if (request.method === 'GET') return response.end(entries[name].archive);
    if (request.method === 'PUT')
      return (store(entries[name], searchParams, body), response.writeHead(201).end());
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end('{}');
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify(calls[name](JSON.parse(body))));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    entries,
    env: { ACTIONS_CACHE_SERVICE_V2: 'true', ACTIONS_RESULTS_URL: url, ACTIONS_RUNTIME_TOKEN: TOKEN },
  };
}

// A large archive comes in blocks, and then a list of their ids.
function store(entry, query, body) {
  if (query.has('blockid')) return entry.blocks.set(query.get('blockid'), body);
  const ids = query.has('comp') && [...String(body).matchAll(/<Latest>(.*?)</g)].map(([, id]) => id);
  entry.archive = ids ? Buffer.concat(ids.map((id) => entry.blocks.get(id))) : body;
}
