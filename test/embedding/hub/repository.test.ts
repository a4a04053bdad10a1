import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fetchFile } from '../../../src/embedding/hub/repository.js';
import { fakeHub } from '../../support/fake-hub.js';
import { folderWith } from '../../support/folders.js';
import { recordingLog } from '../../support/log.js';

const files = { 'config.json': '{"a":1}', 'model.safetensors': Buffer.alloc(3_000_000, 1) };
const hubWith = (settings = {}) => fakeHub({ 'acme/model': { files, ...settings } });
const get = (name, log = recordingLog()) => fetchFile({ id: 'acme/model' }, name, folderWith(), log);

async function listening(server) {
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return `http://127.0.0.1:${server.address().port}`;
}

test('shows progress in megabytes, and reaches the total once', async () => {
  await hubWith();
  const log = recordingLog();
  await get('model.safetensors', log);
  expect(log.progressCalls.map(({ done, total }) => `${done}/${total}`)).toEqual([
    '0/3',
    '1/3',
    '2/3',
    '3/3',
  ]);
});

test.each([503, 429, 'cut', 'stall'])('gets the whole file after a %s', async (fault) => {
  const hub = await hubWith();
  vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', fault === 'stall' ? '2' : '30');
  hub.faults['model.safetensors'] = [fault];
  expect(readFileSync(await get('model.safetensors')).equals(files['model.safetensors'])).toBe(true);
  expect(hub.requests).toHaveLength(2);
});

test('gives up after four attempts, with the remedy', async () => {
  const hub = await hubWith();
  hub.faults['config.json'] = Array(9).fill(429);
  await expect(get('config.json')).rejects.toThrow(/HTTP 429\)\. Set HF_TOKEN/);
  expect(hub.requests).toHaveLength(4);
});

test.each([
  [429, { ratelimit: '"resolvers";r=0;t=1' }],
  [503, { 'retry-after': '1', ratelimit: '"resolvers";r=2900;t=200' }],
])('waits as long as a %i asks, and says so', async (status, headers) => {
  const [hub, log, started] = [await hubWith(), recordingLog(), Date.now()];
  hub.faults['config.json'] = [[status, headers]];
  expect(readFileSync(await get('config.json', log), 'utf8')).toBe(files['config.json']);
  expect(Date.now() - started).toBeGreaterThanOrEqual(1000);
  expect(log.infos).toEqual([expect.stringContaining('Waiting 1 s')]);
});

test('gives up at once when the wait is longer than five minutes', async () => {
  const hub = await hubWith();
  hub.faults['config.json'] = [[429, { ratelimit: '"resolvers";r=0;t=3600' }]];
  await expect(get('config.json')).rejects.toThrow(/HTTP 429\)\. Set HF_TOKEN/);
  expect(hub.requests).toHaveLength(1);
});

test('takes a missing optional file as an answer', async () => {
  await hubWith();
  expect(await get('tokenizer.json')).toBeUndefined();
});

test('sends HF_TOKEN to the hub, but not to the host it redirects to', async () => {
  await hubWith({ token: 'hf_secret' });
  await expect(get('config.json')).rejects.toThrow(/HTTP 401.*HF_TOKEN/);
  vi.stubEnv('HF_TOKEN', 'hf_secret\n');
  expect(readFileSync(await get('model.safetensors')).length).toBe(3_000_000);
});

test('never quotes a malformed token', async () => {
  await hubWith();
  vi.stubEnv('HF_TOKEN', 'hf_secret\nmore');
  const { message } = await get('config.json').catch((error) => error);
  expect(message).toContain('token is malformed');
  expect(message).not.toContain('hf_secret');
});

test('names the cause when the hub cannot be reached', async () => {
  await hubWith();
  const stopped = createServer();
  vi.stubEnv('HF_ENDPOINT', await listening(stopped));
  stopped.close();
  await expect(get('config.json')).rejects.toThrow(/ECONNREFUSED.*Check the network/);
});

test('refuses an HF_ENDPOINT that is no URL', async () => {
  await hubWith();
  vi.stubEnv('HF_ENDPOINT', 'mirror');
  await expect(get('config.json')).rejects.toThrow('HF_ENDPOINT is not an http or https URL');
});

test('goes through the proxy in HTTP_PROXY', async () => {
  const { host, port } = new URL((await hubWith()).url);
  const tunnels = [];
  const proxy = createServer().on('connect', (request, client) => {
    tunnels.push(request.url);
    const upstream = connect(Number(port), '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    for (const socket of [client, upstream]) socket.on('error', () => undefined);
    client.pipe(upstream).pipe(client);
  });
  onTestFinished(() => void proxy.close());
  vi.stubEnv('HTTP_PROXY', await listening(proxy));
  for (const name of ['NO_PROXY', 'no_proxy']) vi.stubEnv(name, undefined);
  expect(readFileSync(await get('config.json'), 'utf8')).toBe('{"a":1}');
  expect(tunnels).toContain(host);
});
