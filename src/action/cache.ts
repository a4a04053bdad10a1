import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { cachedParts, modelFolder } from '../embedding/cache-folder.js';
import { pinnedModels } from '../embedding/hub/manifest.js';
import { CARD_FILE } from '../embedding/model/card.js';
import { hashOf } from '../github/marker.js';
import { messageOf } from '../system/errors.js';
import { packageVersion } from '../system/package-files.js';
import type { Job } from './job.js';

/** These events may read the default branch's cache, but not write to it. */
const READ_ONLY_EVENTS = new Set(['workflow_run', 'pull_request_target', 'issue_comment']);
/** The values of ACTIONS_CACHE_MODE, and whether each allows saving. */
const MAY_SAVE = new Map([
  ['none', false],
  ['read', false],
  ['write', true],
  ['write-only', true],
]);
/** What this release saved is still read. Each cached folder records its own origin, so a stale one is rebuilt. */
const FIRST_RELEASE = '0.1.0';

export type CacheService = Pick<
  typeof import('@actions/cache'),
  'isFeatureAvailable' | 'restoreCache' | 'saveCache'
>;

/** The runtime, the model and the vectors in GitHub's cache. No method throws: a cache only saves time. */
export interface ActionsCache {
  /** Whether a part is absent, or holds only a fallback model. False too when nothing could be saved. */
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
  /** Prefixes to restore from, in order, when no key has that one. */
  otherPrefixes: string[];
  /** The prefix for what the folder holds now. */
  prefixToSave(): string;
}

type Step = (part: Part, service: CacheService) => Promise<void>;

export function openActionsCache(job: Job, loadService: () => Promise<CacheService>): ActionsCache {
  const { options, runner, trigger } = job;
  const parts = options.cache && options.encoder !== 'none' ? partsOf(job) : [];
  const maySave =
    MAY_SAVE.get(process.env.ACTIONS_CACHE_MODE?.trim().toLowerCase() ?? '') ??
    !READ_ONLY_EVENTS.has(trigger.event);
  const missing = new Set<Part>();
  /** The key that there is no need to save. */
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
    const { folder, keyPrefix, otherPrefixes } = part;
    // A self-hosted runner may have kept the folder.
    const isKept = keyOf(part) !== undefined;
    const key = isKept
      ? undefined
      : await service.restoreCache([folder], keyPrefix, [keyPrefix, ...otherPrefixes]);
    restored.set(part, missing.has(part) ? key : keyOf(part));
  };
  const save: Step = async (part, service) => {
    const key = keyOf(part);
    if (key !== undefined && key !== restored.get(part)) await service.saveCache([part.folder], key);
  };
  return {
    isMissing: () => each('look up', maySave ? parts : [], lookUp).then(() => missing.size > 0),
    restore: () => each('restore', parts, restore),
    save: () => each('save', maySave ? restored.keys() : [], save),
  };
}

function partsOf({ options }: Job): Part[] {
  const { runtime, models, vectors } = cachedParts(options.cacheDir);
  const model = [options.encoder, options.encoderPrecision];
  const part = (name: string, folder: string, ...identity: string[]): Part => {
    const prefixOf = (version: string) => `farloc-v1-${name}-${hashOf(version, ...identity)}-`;
    const keyPrefix = prefixOf(packageVersion());
    return {
      name,
      folder,
      keyPrefix,
      otherPrefixes: [prefixOf(FIRST_RELEASE)],
      prefixToSave: () => keyPrefix,
    };
  };
  const modelPart = part('model', models, ...model);
  return [
    part('runtime', runtime, process.platform, process.arch),
    options.encoder === 'auto' ? namingTheModel(modelPart, options) : modelPart,
    part('vectors', vectors, ...model, options.workingDirectory),
  ];
}

/** `auto` may have stepped down. Its fallback is restored, but only its first choice counts as a full cache. */
function namingTheModel(part: Part, options: Job['options']): Part {
  const ids = pinnedModels().map(({ id }) => id);
  const prefixOf = (id = 'none') => `${part.keyPrefix}${basename(id)}-`;
  return {
    ...part,
    keyPrefix: prefixOf(ids[0]),
    otherPrefixes: [part.keyPrefix, ...part.otherPrefixes],
    prefixToSave: () => prefixOf(ids.find((id) => existsSync(join(modelFolder(id, options), CARD_FILE)))),
  };
}

function keyOf(part: Part): string | undefined {
  const fingerprint = fingerprintOf(part.folder);
  return fingerprint && part.prefixToSave() + fingerprint;
}

/** Changes with the folder's files and their sizes. Undefined for an empty folder. */
function fingerprintOf(folder: string): string | undefined {
  const files = globSync('**', { cwd: folder, dot: true, followSymbolicLinks: false }).sort();
  const sizes = files.map(
    (file) => `${file} ${statSync(join(folder, file), { throwIfNoEntry: false })?.size ?? 0}`,
  );
  return files.length > 0 ? hashOf(sizes.join('\n')) : undefined;
}
