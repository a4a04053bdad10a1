import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cachedParts } from '../../src/embedding/cache-folder.js';
import { aPass } from '../support/diagnoses.js';
import { folderWith, writeFiles } from '../support/folders.js';
import { events } from '../support/workflow-events.js';
import { blaming, inHunk, startProject } from './project.js';

/** Each run gets a new machine, and shares only the cache service. Every part is one file, named `data`. */
async function startWithCache() {
  const project = await startProject();
  const entries = new Map();
  const service = {
    isFeatureAvailable: () => true,
    restoreCache: async ([folder], _key, [prefix], { lookupOnly } = {}) => {
      const key = [...entries.keys()].findLast((stored) => stored.startsWith(prefix));
      if (key && !lookupOnly) writeFiles(folder, { data: entries.get(key) });
      return key;
    },
    saveCache: async ([folder], key) => entries.set(key, readFileSync(join(folder, 'data'), 'utf8')),
  };
  async function run(diagnosis, { vectors = 'v', cacheDir = folderWith(), inputs, event } = {}) {
    const seen = { found: [], warmed: false, loaded: false };
    const useEncoder = () => {
      const folders = cachedParts(cacheDir);
      seen.found = Object.keys(folders).filter((part) => existsSync(folders[part]));
      for (const [part, folder] of Object.entries(folders))
        writeFiles(folder, { data: part === 'vectors' ? vectors : part });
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
  return { ...project, run, service, savedParts, greenMain: { event: events.push(project.origin, 'main') } };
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

  it('is not saved under workflow_run, which may only read it', async () => {
    const { run, origin, savedParts } = await startWithCache();
    await run(red, { event: events.workflowRun(origin, 'acme/shop') });
    expect(savedParts()).toEqual([]);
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
