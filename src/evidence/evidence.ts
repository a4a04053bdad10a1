import { changedMethods, type ChangedMethods } from '../changes/changed-units.js';
import type { FileChange } from '../changes/diff.js';
import { loadChanges } from '../changes/load.js';
import { openCodebase } from '../code/codebase.js';
import type { Method } from '../code/language.js';
import { isRerunOn } from '../config/options/rerun.js';
import type { Options } from '../config/schema.js';
import { missingCoverageAdvice } from '../reports/advice.js';
import type { TestResults } from '../model/failure.js';
import { createPathResolver } from '../reports/paths.js';
import type { rerunFailures } from '../proof/rerun.js';
import type { Log } from '../system/log.js';
import type { Workspace } from '../system/workspace.js';
import { CandidateIndex } from '../ranking/candidate-index.js';
import { findCandidates } from './candidates.js';
import { whyNoCandidates, whyUnsupported } from './no-candidates.js';
import { findPassingTests } from './passing-tests.js';
import { gatherRuns, type Runs } from './coverage.js';
import { traceFailure, type TracedFailure } from './traced-failure.js';

/** Everything that the workspace says about the failures, before any model has seen it. */
export interface Evidence {
  tests: TestResults;
  /** Without those that passed on the re-run. */
  failures: TracedFailure[];
  runs: Runs;
  passingTests: Method[];
  index: CandidateIndex;
  /** Undefined when the change under test is not known. */
  changed: ChangedMethods | undefined;
}

export interface EvidenceHost {
  log: Log;
  /** The change under test, when neither `diff` nor `base` names it. Called only if tests failed. */
  loadChanges?: () => Promise<FileChange[] | undefined>;
}

export async function gatherEvidence(
  workspace: Workspace,
  tests: TestResults,
  options: Options,
  host: EvidenceHost & { rerun: typeof rerunFailures },
): Promise<Evidence> {
  const { log } = host;
  const changes = await loadChanges(workspace, options, host.loadChanges, log);
  const codebase = await openCodebase(workspace, options, log);
  const resolve = await createPathResolver(workspace);
  const traced: TracedFailure[] = [];
  for (const failure of tests.failures) traced.push(await traceFailure(failure, { codebase, resolve }));

  const runs = await gatherRuns(traced, { workspace, codebase, resolve, tests, options, log }, host.rerun);
  const failures = traced.filter((failure) => !runs.flaky.has(failure));
  const unsupported = whyUnsupported(failures, { codebase, resolve });
  const candidates = unsupported
    ? { methods: [], files: new Map<string, never>() }
    : await findCandidates(failures, runs, codebase);
  if (failures.length > 0 && candidates.methods.length === 0)
    log.warn(unsupported ?? whyNoCandidates(codebase));
  else if (runs.scope === 'none') {
    const offer = isRerunOn(options) ? '' : 'Set rerun to auto, or have the build write it. ';
    log.warn(
      `No coverage was found for the failing tests, so every method is a candidate. ${offer}${await missingCoverageAdvice(workspace)}`,
    );
  }

  const passing = await findPassingTests(tests.passed, failures, codebase);
  const testFiles = [...new Set([...failures.flatMap((failure) => failure.testFiles), ...passing.files])];
  return {
    tests,
    failures,
    runs,
    passingTests: passing.tests,
    index: new CandidateIndex(candidates, testFiles),
    changed: changes && changedMethods(changes, candidates.files),
  };
}
