import type { Options } from '../config/schema.js';
import type { Diagnosis } from '../model/diagnosis.js';
import { loadEncoder } from '../embedding/load.js';
import { createLlm } from '../llm/client.js';
import type { TestFailure, TestResults } from '../model/failure.js';
import { collectTestResults } from '../reports/test-results.js';
import { rerunFailures } from '../proof/rerun.js';
import { createMasker } from '../system/secrets.js';
import { counted } from '../system/text.js';
import { openWorkspace, type Workspace } from '../system/workspace.js';
import { gatherEvidence, type EvidenceHost } from '../evidence/evidence.js';
import { localise } from './rank-groups.js';
import { loadRankerModel } from '../ranking/ranker-model.js';
import { resultOf, resultWithoutFailures } from './result.js';
import { runLog } from './masked-log.js';

/** What differs between the CLI and the Action. */
export interface Host extends EvidenceHost {
  /** Called before the encoder loads, and only then: the place to restore a cache. */
  beforeEncoder?: () => Promise<void>;
}

/** What the stages depend on. The benchmarks put held-out weights and recordings in their place. */
export const standardParts = { loadRankerModel, loadEncoder, createLlm, rerunFailures };
export type Parts = typeof standardParts;

/** The whole job: from the reports in `folder` to ranked suspects. It publishes nothing. */
export async function locate(
  folder: string,
  options: Options,
  host: Host,
  parts = standardParts,
): Promise<Diagnosis> {
  const mask = createMasker([options.llmApiKey, options.githubToken]);
  const log = runLog(host.log, mask);
  const workspace = openWorkspace(folder);
  const tests = masked(await collectTestResults(workspace, options.testReports, log), mask);
  const diagnosis =
    tests.failures.length === 0
      ? resultWithoutFailures(tests)
      : await diagnose(workspace, tests, options, { ...host, log }, parts);
  return { ...diagnosis, warnings: log.warnings };
}

async function diagnose(
  workspace: Workspace,
  tests: TestResults,
  options: Options,
  host: Host,
  parts: Parts,
): Promise<Diagnosis> {
  const { log } = host;
  log.info(`${tests.failures.length} of ${counted(tests.testCount, 'test')} failed.`);
  const evidence = await gatherEvidence(workspace, tests, options, { ...host, rerun: parts.rerunFailures });
  const candidateCount = evidence.index.methods.length;
  if (candidateCount > 0) log.info(`Ranking ${counted(candidateCount, 'candidate method')}.`);

  const isWorthModels = candidateCount > 0 && evidence.failures.length > 0;
  const llm = isWorthModels ? parts.createLlm(options, log) : undefined;
  const encoder = isWorthModels ? startEncoder(options, host, parts) : Promise.resolve(undefined);
  try {
    const localised = await localise(
      evidence,
      options,
      { ranker: parts.loadRankerModel(), llm, encoder },
      log,
    );
    return { ...resultOf(evidence, localised, options.top), ...(llm && { usage: llm.usage() }) };
  } finally {
    await (await encoder)?.close();
  }
}

async function startEncoder(options: Options, { beforeEncoder, log }: Host, parts: Parts) {
  if (options.encoder === 'none' || options.retrieval === 'bm25') return undefined;
  await beforeEncoder?.();
  return parts.loadEncoder(options, log);
}

/** Tests print what they like. Masked here, no later stage can cut a secret in half and so let it through. */
function masked(tests: TestResults, mask: (text: string) => string): TestResults {
  const maskedTest = (test: TestFailure) => ({
    ...test,
    name: mask(test.name),
    className: mask(test.className),
    type: test.type && mask(test.type),
    message: mask(test.message),
    trace: mask(test.trace),
  });
  return { ...tests, failures: tests.failures.map(maskedTest), flaky: tests.flaky.map(maskedTest) };
}
