import { changedMethods, type ChangedMethods } from '../changes/changed-methods.js';
import type { FileChange } from '../changes/diff.js';
import { loadChanges } from '../changes/load.js';
import { openCodebase } from '../code/codebase.js';
import type { Options } from '../config/schema.js';
import type { CoverageScope } from '../diagnosis.js';
import { missingCoverageAdvice } from '../reports/advice.js';
import { collectCoverage } from '../reports/coverage.js';
import type { TestResults } from '../reports/evidence.js';
import { createPathResolver } from '../reports/paths.js';
import type { Log } from '../system/log.js';
import type { Workspace } from '../system/workspace.js';
import { CandidateIndex } from './candidate-index.js';
import { findCandidates } from './candidates.js';
import { traceFailure, type TracedFailure } from './traced-failure.js';
import { whyNoCandidates } from './no-candidates.js';

/** Everything that the workspace says about the failures, before any model has seen it. */
export interface Evidence {
  tests: TestResults;
  failures: TracedFailure[];
  index: CandidateIndex;
  coverage: CoverageScope;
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
  host: EvidenceHost,
): Promise<Evidence> {
  const { log } = host;
  const changes = await loadChanges(workspace, options, host.loadChanges, log);
  const codebase = await openCodebase(workspace, options, log);
  const resolve = await createPathResolver(workspace);
  const failures: TracedFailure[] = [];
  for (const failure of tests.failures) failures.push(await traceFailure(failure, { codebase, resolve }));

  const coverage = await collectCoverage(workspace, options.coverageReports, resolve, log);
  const candidates = await findCandidates(failures, coverage, codebase);
  if (candidates.methods.length === 0) log.warn(whyNoCandidates(codebase));
  else if (!coverage) {
    log.warn(
      `No coverage was found, so every method is a candidate. ${await missingCoverageAdvice(workspace)}`,
    );
  }
  const onlyFailuresRan = tests.passed.size === 0;
  return {
    tests,
    failures,
    index: new CandidateIndex(candidates, [...new Set(failures.flatMap((failure) => failure.testFiles))]),
    coverage: !coverage ? 'none' : onlyFailuresRan ? 'failing-tests' : 'whole-suite',
    changed: changes && changedMethods(changes, candidates.files),
  };
}
