import { changedUnits, type ChangedUnits } from '../changes/changed-units.js';
import type { Method } from '../code/language.js';
import type { SourceFile } from '../code/source-file.js';
import { isRerunOn } from '../config/options/rerun.js';
import type { Options } from '../config/schema.js';
import type { Change } from '../model/change.js';
import type { TestId } from '../model/failure.js';
import type { Rerun } from '../model/test-run.js';
import { missingCoverageAdvice } from '../reports/advice.js';
import type { Log } from '../system/log.js';
import type { Workspace } from '../system/workspace.js';
import { findCandidates, withChangedUnits, type Candidates } from './candidates.js';
import { gatherCoverage, type Runs } from './coverage.js';
import { whyNoCandidates, whyUnsupported } from './no-candidates.js';
import { replacedLiterals, type Replacement } from './outdated.js';
import { findPassingTests } from './passing-tests.js';
import { findReaders, type Readers } from './readers.js';
import { withoutFailures, type Group } from './symptoms.js';
import type { Sources, TracedFailure } from './traced-failure.js';

/** What is known before any source file but the tests' has been read. */
export interface Observations {
  failures: readonly TracedFailure[];
  /** The same failures, by symptom. */
  symptoms: readonly Group[];
  passed: ReadonlySet<TestId>;
  rerun: Rerun | undefined;
  change: Change | undefined;
}

/** Everything that the workspace says about the failures, before any model has seen it. */
export interface Evidence {
  /** Both without the tests that passed on the re-run. */
  failures: TracedFailure[];
  symptoms: Group[];
  runs: Runs;
  candidates: Candidates;
  passingTests: Method[];
  /** The files of the failing and the passing tests. */
  testFiles: SourceFile[];
  /** Undefined when the change under test is not known. */
  changed: ChangedUnits | undefined;
  readers: Readers;
  replacements: Replacement[];
}

export interface Surroundings extends Sources {
  workspace: Workspace;
  options: Options;
  log: Log;
}

/** Reads files, and runs nothing. */
export async function gatherEvidence(observed: Observations, surroundings: Surroundings): Promise<Evidence> {
  const { passed, rerun, change } = observed;
  const { workspace, codebase, options, log } = surroundings;
  const flaky = new Set(rerun?.flaky);
  const failures = observed.failures.filter(({ id }) => !flaky.has(id));
  const symptoms = withoutFailures(observed.symptoms, flaky);
  const runs = await gatherCoverage({ symptoms, passed, rerun }, surroundings);

  const unsupported = whyUnsupported(failures, surroundings);
  const passing = await findPassingTests(passed, failures, codebase);
  const changed = change && (await changedUnits(change, surroundings));
  const candidates = unsupported
    ? { units: [], files: new Map<string, never>() }
    : await withChangedUnits(
        await findCandidates(failures, runs, codebase),
        changed?.values() ?? [],
        { failures, passingTests: passing.tests },
        codebase,
      );
  if (failures.length > 0 && candidates.units.length === 0)
    log.warn(unsupported ?? whyNoCandidates(codebase, failures));
  else if (runs.scope === 'none') {
    const offer = isRerunOn(options) ? '' : 'Set rerun to auto, or have the build write it. ';
    log.warn(
      `No coverage was found for the failing tests, so every method is a candidate. ${offer}${await missingCoverageAdvice(workspace)}`,
    );
  }

  const failingFiles = new Set(failures.flatMap((failure) => failure.testFiles));
  const read = candidates.units.flatMap(({ id }) => changed?.get(id) ?? []);
  return {
    failures,
    symptoms,
    runs,
    candidates,
    passingTests: passing.tests,
    testFiles: [...new Set([...failingFiles, ...passing.files])],
    changed,
    readers: findReaders(read, [...candidates.files.values(), ...failingFiles]),
    replacements: replacedLiterals(change, (path) => codebase.isTest(path)),
  };
}
