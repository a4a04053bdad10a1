import { PassThrough } from 'node:stream';
import { runAction } from '../../src/action/run.js';
import { diffLinesOf } from '../../src/model/change.js';
import { withOutcomes } from '../../src/model/policy.js';
import { createMasker } from '../../src/system/secrets.js';
import { aDiagnosis, aSuspect, CART } from '../support/diagnoses.js';
import { startFakeGitHub, TOKENS } from '../support/fake-github.js';
import { createOrigin } from '../support/fake-github-origin.js';
import { recordingLog } from '../support/log.js';
import { contextFrom, events, runnerEnvironment } from '../support/workflow-events.js';

export const TAX = 'src/main/java/shop/Tax.java';

export const QUICK = { request: 5000, retry: 1, rateLimit: 1, total: 30_000 };

/** Sixty distinct lines. `edits` replaces lines by number, and `added` more go on top. */
export function source(name, edits = {}, added = []) {
  const lines = Array.from({ length: 60 }, (_, index) => edits[index + 1] ?? `${name} line ${index + 1}`);
  return `${[...added, ...lines].join('\n')}\n`;
}

/** A method of five lines whose middle one is `line`. */
export function unitAt(name, line, overrides = {}) {
  return aSuspect({ name, startLine: line - 2, endLine: line + 2, line, ...overrides });
}

export const inHunk = unitAt('Cart.total', 12);
export const inChangedFile = unitAt('Cart.clear', 40, { confidence: 0.7 });
export const inUntouchedFile = unitAt('Tax.rate', 20, { path: TAX, confidence: 0.6 });

export const blaming = (...suspects) => aDiagnosis({ suspects });

/** A repository whose pull request changes line 12 of Cart.java, under `folder` if one is given. */
export async function startProject({ folder = '', ...server } = {}) {
  const origin = createOrigin({ [folder + CART]: source('cart'), [folder + TAX]: source('tax') });
  origin.push('feature', { [folder + CART]: source('cart', { 12: 'the bug' }) });
  const github = await startFakeGitHub(origin, server);
  return { origin, github, run: (diagnosis, job) => runJob(github, diagnosis, job) };
}

/** Runs the Action in this process. With a `diagnosis`, that stands in for the ranking. */
export async function runJob(github, diagnosis, job = {}) {
  const { event = events.pullRequest(github.origin), workspace = github.origin.checkout(event.commit) } = job;
  const inputs = { 'github-token': TOKENS.workflow, ...job.inputs };
  const seen = { log: recordingLog(), annotations: [], summary: '', outputs: {}, failure: undefined };
  const env = { ...runnerEnvironment(github, event, workspace), ...job.env };
  const output = new PassThrough().on('data', (chunk) => (seen.printed = `${seen.printed ?? ''}${chunk}`));
  const runner = {
    env,
    context: contextFrom(env),
    output: { stdout: output, stderr: output },
    setExitCode: (code) => (seen.exitCode = code),
    input: (name) => inputs[name] ?? '',
    log: seen.log,
    mask: createMasker([inputs['github-token'], inputs['llm-api-key']]),
    annotate: (annotation) => seen.annotations.push(annotation),
    appendSummary: (markdown) => (seen.summary += markdown),
    setOutput: (name, value) => (seen.outputs[name] = value),
    fail: (message) => (seen.failure = message),
  };
  const locate = async (folder, options, host) => {
    seen.folder = folder;
    if (diagnosis.failures.length > 0) seen.changes = withKnownLines((seen.change = await host.loadChange()));
    return withOutcomes({ ...diagnosis, commandFailed: host.build?.failed ?? false }, options.minConfidence);
  };
  const loadCacheService = async () => ({ isFeatureAvailable: () => false });
  await runAction(runner, { locate, loadCacheService, patience: QUICK, ...job.services });
  return { ...seen, workspace };
}

export const anchorsOf = (github) => github.comments.map(({ path, line }) => `${path}:${line ?? 'file'}`);

const withKnownLines = (change) =>
  change?.files.filter(({ hunks }) => hunks).map((file) => ({ path: file.path, lines: diffLinesOf(file) }));
