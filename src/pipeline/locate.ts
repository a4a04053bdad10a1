import { loadChange as changeUnderTest } from '../changes/load.js';
import type { Options } from '../config/schema.js';
import { loadEncoder } from '../embedding/load.js';
import { createLlm } from '../llm/client.js';
import type { Change } from '../model/change.js';
import type { Diagnosis } from '../model/diagnosis.js';
import type { Failure, TestResults } from '../model/failure.js';
import { withOutcomes } from '../model/policy.js';
import { askBase } from '../proof/base.js';
import { suggestFixes } from '../proof/fix.js';
import { withLab, type Lab } from '../proof/lab.js';
import { prove } from '../proof/prove.js';
import { rerunFailures } from '../proof/rerun.js';
import { loadRankerModel } from '../ranking/ranker-model.js';
import { collectTestResults } from '../reports/test-results.js';
import type { Log } from '../system/log.js';
import { createMasker } from '../system/secrets.js';
import { counted } from '../system/text.js';
import { findBreakage, withBreakage } from './broken-build.js';
import { investigate, survey, type Survey } from './investigate.js';
import { maskedLog } from './masked-log.js';
import { experiment, rankOldAndNew, withExperiments } from './proofs.js';
import { resultOf, resultWithoutFailures } from './result.js';
import { resultsOfRun, workspaceAfter, type Build } from './run-tests.js';

/** What differs between the CLI and the Action. */
export interface Host {
  log: Log;
  /** The change under test, when neither `diff` nor `base` names it. Called only if tests failed or have no result. */
  loadChange?: () => Promise<Change | undefined>;
  /** Called before the encoder loads, and only then: the place to restore a cache. */
  beforeEncoder?: () => Promise<void>;
  /** Undefined when nothing is known of the build but the files that it left. */
  build?: Build;
}

/** What the stages depend on. The benchmarks put held-out weights and recordings in their place. */
export const standardParts = {
  loadRankerModel,
  loadEncoder,
  createLlm,
  rerunFailures,
  askBase,
  prove,
  suggestFixes,
};
export type Parts = typeof standardParts;

/** The whole job: from the reports in `folder` to ranked suspects. It publishes nothing. */
export async function locate(
  folder: string,
  options: Options,
  host: Host,
  parts = standardParts,
): Promise<Diagnosis> {
  const mask = createMasker([options.llmApiKey, options.githubToken]);
  const log = maskedLog(host.log, mask);
  const { build } = host;
  const workspace = workspaceAfter(build, folder);
  const results = build?.watched
    ? await resultsOfRun(build.watched, workspace, options.testReports, log, mask)
    : await collectTestResults(workspace, options.testReports, log, mask);
  let change: Promise<Change | undefined> | undefined;
  const loadChange = () => (change ??= changeUnderTest(workspace, options, host.loadChange, log));
  const diagnosis = await withLab({ options, log, invocations: build?.invocations ?? [] }, async (lab) => {
    const setting = { workspace, options, build, lab, log, loadChange };
    const breakage = await findBreakage(masked(results, mask), setting);
    const { tests, reported, found, hasFailed: commandFailed, gap } = breakage;
    const base = { ...resultWithoutFailures(tests), commandFailed, gap };
    if (tests.failures.length + reported.length + found.length === 0) return base;
    const sources = await survey(workspace, options, { log }, loadChange());
    const ofTests =
      tests.failures.length === 0
        ? base
        : await diagnose(tests, sources, { ...host, options, log, lab }, parts);
    return { ...(await withBreakage(ofTests, breakage, sources, options)), commandFailed };
  });
  return withOutcomes({ ...diagnosis, warnings: log.warnings }, options.minConfidence);
}

/** The stages for tests that failed. */
async function diagnose(
  tests: TestResults,
  sources: Survey,
  host: Host & { options: Options; lab: Lab },
  parts: Parts,
): Promise<Diagnosis> {
  const { options, log, lab } = host;
  log.info(`${tests.failures.length} of ${counted(tests.testCount, 'test')} failed.`);
  const evidence = await investigate(tests, sources, (batches, context) =>
    parts.rerunFailures(batches, { ...context, lab }),
  );
  const candidateCount = evidence.candidates.units.length;
  if (candidateCount > 0) log.info(`Ranking ${counted(candidateCount, 'candidate')}.`);

  const isWorthModels = candidateCount > 0 && evidence.failures.length > 0;
  const llm = isWorthModels ? parts.createLlm(options, log) : undefined;
  const encoder = isWorthModels ? startEncoder(options, host, parts) : Promise.resolve(undefined);
  try {
    const models = { ranker: parts.loadRankerModel(), llm, encoder };
    const inquiry = { ...evidence, passed: tests.passed, lab, options, log };
    const base = await parts.askBase(inquiry);
    const ranked = await rankOldAndNew(evidence, base, options, models, log);
    const findings = await experiment(inquiry, base, ranked.findings, llm, parts);
    const result = withExperiments(resultOf(tests, evidence, ranked, options.top), base, findings, inquiry);
    return { ...result, ...(llm && { usage: llm.usage() }) };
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
  const maskedTest = (test: Failure) => ({
    ...test,
    name: mask(test.name),
    className: mask(test.className),
    type: test.type && mask(test.type),
    message: mask(test.message),
    trace: mask(test.trace),
  });
  return { ...tests, failures: tests.failures.map(maskedTest), flaky: tests.flaky.map(maskedTest) };
}
