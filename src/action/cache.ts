import { statSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { cachedParts } from '../embedding/cache-folder.js';
import { hashOf } from '../github/marker.js';
import { messageOf } from '../system/errors.js';
import { packageVersion } from '../system/package-files.js';
import type { Job } from './job.js';

/** These events may read the default branch's cache, but not write to it. */
const READ_ONLY_EVENTS = new Set(['workflow_run', 'pull_request_target', 'issue_comment']);

export type CacheService = Pick<
  typeof import('@actions/cache'),
  'isFeatureAvailable' | 'restoreCache' | 'saveCache'
>;

/** The runtime, the model and the vectors in GitHub's cache. No method throws: a cache only saves time. */
export interface ActionsCache {
  /** False too when there is no cache service, since nothing could then be filled. */
  isMissing(): Promise<boolean>;
  restore(): Promise<void>;
  /** Saves the parts that have changed since `restore`. */
  save(): Promise<void>;
}

interface Part {
  name: string;
  folder: string;
  /** An entry cannot be replaced, so each key is this and a fingerprint. The newest one is restored. */
  keyPrefix: string;
}

type Step = (part: Part, service: CacheService) => Promise<void>;

export function openActionsCache(job: Job, loadService: () => Promise<CacheService>): ActionsCache {
  const { options, runner, trigger } = job;
  const parts = options.cache && options.encoder !== 'none' ? partsOf(job) : [];
  const missing = new Set<Part>();
  /** The fingerprint that there is no need to save. */
  const restored = new Map<Part, string | undefined>();

  async function each(verb: string, some: Iterable<Part>, act: Step): Promise<void> {
    for (const part of some) {
      try {
        const service = await loadService();
        if (service.isFeatureAvailable()) await act(part, service);
      } catch (error) {
        runner.log.warn(
          `Cannot ${verb} the cached ${part.name}: ${messageOf(error)}. Set cache to false to stop trying.`,
        );
      }
    }
  }
  const lookUp: Step = async (part, service) => {
    const { folder, keyPrefix } = part;
    if (!(await service.restoreCache([folder], keyPrefix, [keyPrefix], { lookupOnly: true })))
      missing.add(part);
  };
  const restore: Step = async (part, service) => {
    const { folder, keyPrefix } = part;
    // A self-hosted runner may have kept the folder.
    if (fingerprintOf(folder) === undefined) await service.restoreCache([folder], keyPrefix, [keyPrefix]);
    restored.set(part, missing.has(part) ? undefined : fingerprintOf(folder));
  };
  const save: Step = async (part, service) => {
    const fingerprint = fingerprintOf(part.folder);
    if (fingerprint === undefined || fingerprint === restored.get(part)) return;
    await service.saveCache([part.folder], part.keyPrefix + fingerprint);
  };
  return {
    isMissing: () => each('look up', parts, lookUp).then(() => missing.size > 0),
    restore: () => each('restore', parts, restore),
    save: () => each('save', READ_ONLY_EVENTS.has(trigger.event) ? [] : restored.keys(), save),
  };
}

function partsOf({ options }: Job): Part[] {
  const { runtime, models, vectors } = cachedParts(options.cacheDir);
  const model = [options.encoder, options.encoderPrecision];
  const part = (name: string, folder: string, ...identity: string[]): Part => ({
    name,
    folder,
    keyPrefix: `farloc-v1-${name}-${hashOf(packageVersion(), ...identity)}-`,
  });
  return [
    part('runtime', runtime, process.platform, process.arch),
    part('model', models, ...model),
    part('vectors', vectors, ...model, options.workingDirectory),
  ];
}

/** Changes with the folder's files and their sizes. Undefined for an empty folder. */
function fingerprintOf(folder: string): string | undefined {
  const files = globSync('**', { cwd: folder, dot: true, followSymbolicLinks: false }).sort();
  const sizes = files.map(
    (file) => `${file} ${statSync(join(folder, file), { throwIfNoEntry: false })?.size ?? 0}`,
  );
  return files.length > 0 ? hashOf(sizes.join('\n')) : undefined;
}
