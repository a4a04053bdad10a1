import type { Options } from '../config/schema.js';
import { isRefusal } from '../github/errors.js';
import type { Change } from '../model/change.js';
import type { Diagnosis, Proof } from '../model/diagnosis.js';
import { testsRan } from '../model/policy.js';
import type { Host } from '../pipeline/locate.js';
import { outlookOf } from '../render/outlook.js';
import { readProofPatch } from '../render/patch.js';
import { renderTerminal } from '../render/terminal.js';
import { messageOf, UserError } from '../system/errors.js';
import type { Log } from '../system/log.js';
import { counted } from '../system/text.js';
import { openActionsCache, type ActionsCache, type CacheService } from './cache.js';
import { openChangeSource } from './change-source.js';
import { openCheckout, type Checkout } from './checkout.js';
import { commentKey } from './comment-key.js';
import { openHeadLines, type HeadLines } from './head-lines.js';
import type { Job } from './job.js';
import { saveResult, saveSarif, setOutputs, setResultOutputs } from './outputs.js';
import { publish } from './publish.js';
import { MAX_MAPPED_FILES, tellingOf, withSecretsMasked, type Result } from './result.js';

export interface Pipeline {
  locate: (folder: string, options: Options, host: Host) => Promise<Diagnosis>;
  warm: (folder: string, options: Options, log: Log) => Promise<{ encoder: string | null; methods: number }>;
  loadCacheService: () => Promise<CacheService>;
}

/** Ranks, saves and publishes. Returns what went wrong, for `fail-on-error`. */
export async function locateAndPublish(job: Job, pipeline: Pipeline): Promise<string[]> {
  const { options, runner } = job;
  const checkout = await openCheckout(job);
  const source = openChangeSource(job);
  const headLines = openHeadLines(job, checkout, source);
  const cache = openActionsCache(job, pipeline.loadCacheService);

  const diagnosis = await diagnose(job, pipeline, headLines, cache);
  const run = await describeRun(job, checkout, headLines, diagnosis);
  const result = withSecretsMasked({ ...diagnosis, run }, runner.mask);
  runner.log.info(renderTerminal(result, tellingOf(result, options.minConfidence), false));
  setResultOutputs(runner, result);
  const patches = new Set(diagnosis.suspects.map(({ proof }) => proof?.patch));
  const isExact = ({ patch }: Proof) => patches.has(patch);
  const problems = saveFiles(job, result, isExact);
  const posting = await publish(job, result, source, { maySuggest: isExact });
  setOutputs(runner, { 'review-url': posting.url });

  if (result.status === 'no-failures') await warmIfMissing(job, pipeline, cache);
  await cache.save();
  if (!testsRan(result)) problems.push('No test results were found.');
  return posting.failed && posting.note ? [...problems, posting.note] : problems;
}

async function diagnose(
  job: Job,
  pipeline: Pipeline,
  headLines: HeadLines,
  cache: ActionsCache,
): Promise<Diagnosis> {
  const { log } = job.runner;
  const warnings: string[] = [];
  const loadChange = (): Promise<Change | undefined> =>
    headLines.change().catch((error: unknown) => {
      const remedy = isRefusal(error) ? ' Give the job `contents: read` and `pull-requests: write`.' : '';
      const warning = `Ranked without the diff. ${messageOf(error)}.${remedy}`;
      log.warn(warning);
      warnings.push(warning);
      return undefined;
    });
  const diagnosis = await pipeline.locate(job.folder, job.options, {
    log,
    build: job.build,
    loadChange,
    beforeEncoder: () => cache.restore(),
  });
  return { ...diagnosis, warnings: [...diagnosis.warnings, ...warnings] };
}

async function describeRun(
  job: Job,
  checkout: Checkout,
  headLines: HeadLines,
  diagnosis: Diagnosis,
): Promise<Result['run']> {
  const { broken, proved, open } = outlookOf(diagnosis, job.options.minConfidence);
  const patched = proved.flatMap(({ proof }) => readProofPatch(proof.patch).slice(0, 1));
  const tests = [...broken, ...proved, ...open].flatMap(({ failures: [first] }) => first.location ?? []);
  const linkedPaths = new Set([...patched, ...diagnosis.suspects, ...tests].map(({ path }) => path));
  const lineMaps: Result['run']['lineMaps'] = [];
  for (const path of [...linkedPaths].slice(0, MAX_MAPPED_FILES)) {
    const map = await headLines.mapToHead(path);
    if (map) lineMaps.push({ path, map });
  }
  return {
    version: 1,
    ...commentKey(job),
    headCommit: job.trigger.headCommit,
    testedCommit: checkout.commit,
    pullNumber: job.trigger.pullNumber ?? null,
    fromPush: job.trigger.event === 'push',
    jobFailed: job.build?.failed ?? false,
    ranCommand: job.options.run !== undefined,
    baseBranch: job.trigger.baseBranch ?? null,
    prefix: checkout.prefix,
    lineMaps,
  };
}

// A file that cannot be written must not cost the reviewer the review.
function saveFiles(job: Job, result: Result, isExact: (proof: Proof) => boolean): string[] {
  return [saveResult, saveSarif].flatMap((save) => {
    try {
      save(job, result, isExact);
      return [];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      job.runner.log.warn(error.message);
      return [error.message];
    }
  });
}

// A pull request's cache is private to it. Only the default branch can fill one that they all read.
async function warmIfMissing(job: Job, pipeline: Pipeline, cache: ActionsCache): Promise<void> {
  const { options, runner, trigger } = job;
  if (!trigger.isDefaultBranchPush || !options.warmCache || !(await cache.isMissing())) return;
  runner.log.info('Filling the cache for pull requests. Set warm-cache to false to skip this.');
  await cache.restore();
  try {
    const { encoder, methods } = await pipeline.warm(job.folder, options, runner.log);
    if (encoder) runner.log.info(`Embedded ${counted(methods, 'method')} with ${encoder}.`);
  } catch (error) {
    runner.log.warn(`Cannot fill the cache: ${messageOf(error)}`);
  }
}
