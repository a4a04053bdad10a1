import { cpSync, existsSync } from 'node:fs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { cachedParts, modelFolder } from '../../src/embedding/cache-folder.js';
import { pinnedModels } from '../../src/embedding/hub/manifest.js';
import { hashOf } from '../../src/github/marker.js';
import { aPass } from '../support/diagnoses.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { events } from '../support/workflow-events.js';
import { blaming, inHunk, startProject } from './project.js';

const [UNIXCODER, MINILM] = pinnedModels().map(({ id }) => id);

afterEach(() => vi.unstubAllEnvs());

/** Each run gets a new machine, and shares only the cache service. */
async function startWithCache() {
  const project = await startProject();
  const entries = new Map();
  const service = {
    isFeatureAvailable: () => true,
    restoreCache: async ([folder], _key, prefixes, { lookupOnly } = {}) => {
      const newest = (prefix) => [...entries.keys()].findLast((stored) => stored.startsWith(prefix));
      const key = prefixes.map(newest).find(Boolean);
      if (key && !lookupOnly) cpSync(entries.get(key), folder, { recursive: true });
      return key;
    },
    saveCache: async ([folder], key) => {
      if (entries.has(key)) throw new Error(`${key} exists`);
      entries.set(key, folderWith());
      cpSync(folder, entries.get(key), { recursive: true });
    },
  };
  async function run(
    diagnosis,
    { vectors = 'v', model = UNIXCODER, cacheDir = folderWith(), inputs, event } = {},
  ) {
    const seen = { found: [], warmed: false, loaded: false };
    const useEncoder = () => {
      const folders = cachedParts(cacheDir);
      seen.found = Object.keys(folders).filter((part) => existsSync(folders[part]));
      const ready = modelFolder(model, { cacheDir, encoderPrecision: 'int8' });
      seen.downloaded = !existsSync(ready);
      writeFiles(ready, { 'card.json': '{}' });
      writeFiles(folders.runtime, { data: 'runtime' });
      writeFiles(folders.vectors, { data: vectors });
    };
    const services = {
      loadCacheService: async () => ((seen.loaded = true), service),
      warm: async () => ((seen.warmed = true), useEncoder(), { encoder: 'model', methods: 3 }),
      locate: async (_folder, _options, host) => {
        if (diagnosis.failures.length > 0) await host.beforeEncoder().then(useEncoder);
        return diagnosis;
      },
    };
    return Object.assign(
      await project.run(diagnosis, { event, services, inputs: { 'cache-dir': cacheDir, ...inputs } }),
      seen,
    );
  }
  const savedParts = () => [...entries.keys()].map((key) => key.split('-')[2]);
  return {
    ...project,
    run,
    service,
    entries,
    savedParts,
    greenMain: { event: events.push(project.origin, 'main') },
  };
}

const red = blaming(inHunk);

describe('the Actions cache', () => {
  it('is saved by a failing run and restored by the next, which saves only what grew', async () => {
    const { run, savedParts } = await startWithCache();
    expect((await run(red)).found).toEqual([]);
    expect((await run(red, { vectors: 'more vectors' })).found).toEqual(['runtime', 'models', 'vectors']);
    expect(savedParts()).toEqual(['runtime', 'model', 'vectors', 'vectors']);
  });

  it('shares only the runtime between encoders', async () => {
    const { run } = await startWithCache();
    await run(red);
    expect((await run(red, { inputs: { encoder: 'acme/other' } })).found).toEqual(['runtime']);
  });

  it('is filled by a green push to the default branch, only while it is missing', async () => {
    const { run, savedParts, greenMain } = await startWithCache();
    expect((await run(aPass(), greenMain)).warmed).toBe(true);
    expect(await run(aPass(), greenMain)).toMatchObject({ warmed: false });
    expect(savedParts()).toEqual(['runtime', 'model', 'vectors']);
  });

  it('is filled again by each green push until auto gets its first choice', async () => {
    const { run, savedParts, greenMain } = await startWithCache();
    await run(aPass(), { ...greenMain, model: MINILM });
    const again = await run(aPass(), { ...greenMain, model: MINILM });
    expect(again).toMatchObject({ warmed: true, downloaded: false, log: { warnings: [] } });
    expect(await run(aPass(), greenMain)).toMatchObject({ warmed: true, downloaded: true });
    expect(await run(aPass(), greenMain)).toMatchObject({ warmed: false });
    expect(await run(red)).toMatchObject({ downloaded: false });
    expect(savedParts()).toEqual(['runtime', 'model', 'vectors', 'model']);
  });

  it('restores a model that release 0.1.0 saved', async () => {
    const { run, entries } = await startWithCache();
    const cacheDir = folderWith();
    await run(red, { cacheDir, inputs: { cache: 'false' } });
    entries.set(`farloc-v1-model-${hashOf('0.1.0', 'auto', 'int8')}-0123`, cachedParts(cacheDir).models);
    expect(await run(red)).toMatchObject({ found: ['models'], downloaded: false });
  });

  it.each(['read', 'none'])('is neither filled nor saved when ACTIONS_CACHE_MODE is %s', async (mode) => {
    const { run, savedParts, greenMain } = await startWithCache();
    vi.stubEnv('ACTIONS_CACHE_MODE', mode);
    expect((await run(aPass(), greenMain)).warmed).toBe(false);
    await run(red);
    expect(savedParts()).toEqual([]);
  });

  it('is filled from a runner that has kept its own folder', async () => {
    const { run, savedParts, greenMain } = await startWithCache();
    const cacheDir = folderWith();
    await run(red, { cacheDir, inputs: { cache: 'false' } });
    await run(aPass(), { ...greenMain, cacheDir });
    expect(savedParts()).toEqual(['runtime', 'model', 'vectors']);
  });

  it('is not even loaded by any other green run, or when it is turned off', async () => {
    const { run, origin, greenMain } = await startWithCache();
    const turnedOff = [{ 'warm-cache': 'false' }, { cache: 'false' }, { encoder: 'none' }];
    const jobs = [
      {},
      { event: events.push(origin, 'feature') },
      ...turnedOff.map((inputs) => ({ ...greenMain, inputs })),
    ];
    for (const job of jobs) expect(await run(aPass(), job)).toMatchObject({ warmed: false, loaded: false });
  });

  it('is not filled where there is no cache service', async () => {
    const { run, service, greenMain } = await startWithCache();
    service.isFeatureAvailable = () => false;
    expect((await run(aPass(), greenMain)).warmed).toBe(false);
  });

  it('is not saved under workflow_run, unless its cache-mode allows that', async () => {
    const { run, origin, savedParts } = await startWithCache();
    await run(red, { event: events.workflowRun(origin, 'acme/shop') });
    expect(savedParts()).toEqual([]);
    vi.stubEnv('ACTIONS_CACHE_MODE', 'write');
    await run(red, { event: events.workflowRun(origin, 'acme/shop') });
    expect(savedParts()).toHaveLength(3);
  });

  it('costs only a warning when it is broken', async () => {
    const { run, service, github } = await startWithCache();
    service.saveCache = () => Promise.reject(new Error('quota'));
    const { log, failure } = await run(red, { inputs: { 'fail-on-error': 'true' } });
    expect(log.warnings[0]).toContain('Cannot save the cached runtime: quota');
    expect(failure).toBeUndefined();
    expect(github.markedReviews()).toHaveLength(1);
  });
});
