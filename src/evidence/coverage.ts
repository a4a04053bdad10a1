import type { Codebase } from '../code/codebase.js';
import { runtimeOf } from '../code/languages/index.js';
import type { Options } from '../config/schema.js';
import type { CoverageScope } from '../model/diagnosis.js';
import type { TestId } from '../model/failure.js';
import { unionOf, type Coverage, type Rerun } from '../model/test-run.js';
import { collectCoverage } from '../reports/coverage.js';
import type { Log } from '../system/log.js';
import type { Workspace } from '../system/workspace.js';
import type { Group } from './symptoms.js';
import type { Sources, TracedFailure } from './traced-failure.js';

/** What is known of the code that ran, from the build and from farloc's re-run. */
export interface Runs {
  /** Holds whatever the failing tests ran, and may hold more. */
  coverage: Coverage | undefined;
  /** The runtimes with a failing test that the coverage does not speak for. Any of their methods may have run. */
  unmeasured: ReadonlySet<string>;
  scope: CoverageScope;
  rerunTool: string | undefined;
  /** For each failure that was re-run, the coverage of the run that held it. */
  failing: ReadonlyMap<TestId, Coverage>;
  /** Coverage of passing tests alone. */
  passing: readonly Coverage[];
}

interface Context extends Sources {
  workspace: Workspace;
  options: Pick<Options, 'coverageReports'>;
  log: Log;
}

/** The re-run's coverage, and for the failures that it does not speak for, what the build left. */
export async function gatherCoverage(
  {
    symptoms,
    passed,
    rerun,
  }: { symptoms: readonly Group[]; passed: ReadonlySet<TestId>; rerun: Rerun | undefined },
  { workspace, codebase, resolve, options, log }: Context,
): Promise<Runs> {
  const failing = new Map(
    rerun?.failing.flatMap(({ tests, lines }) => tests.map((id) => [id, lines] as const)),
  );
  const fromRerun = {
    rerunTool: rerun?.tool,
    failing,
    passing: rerun?.passing.map(({ lines }) => lines) ?? [],
  };
  // Of hundreds of failures with one symptom the re-run takes a sample, which speaks for the rest.
  const others = symptoms.flatMap(({ failures }) =>
    failures.some(({ id }) => failing.has(id)) ? [] : failures,
  );
  const ofRerun = new Set(failing.values());
  if (others.length === 0) {
    return { ...fromRerun, coverage: unionOf(ofRerun), unmeasured: new Set(), scope: 'failing-tests' };
  }
  const left = await collectCoverage(workspace, options.coverageReports, resolve, log);
  if (!left) {
    const scope = failing.size >= others.length ? 'failing-tests' : 'none';
    return { ...fromRerun, coverage: undefined, unmeasured: new Set(), scope };
  }
  const unmeasured = unmeasuredRuntimes(others, left, codebase);
  const scope = unmeasured.size > 0 ? 'none' : passed.size === 0 ? 'failing-tests' : 'whole-suite';
  return { ...fromRerun, coverage: rerun ? unionOf([left, ...ofRerun]) : left, unmeasured, scope };
}

/** A build that stops at a failing module still leaves the coverage of the modules before it, and of other languages. */
function unmeasuredRuntimes(
  failures: readonly TracedFailure[],
  coverage: Coverage,
  codebase: Codebase,
): Set<string> {
  const placeOf = (path: string) => `${runtimeOf(path) ?? ''} ${codebase.moduleOf(path)}`;
  const measured = [...coverage.keys()];
  const [measuredRuntimes, measuredPlaces] = [
    new Set(measured.map(runtimeOf)),
    new Set(measured.map(placeOf)),
  ];
  const placesWithCode = new Set(codebase.paths.filter((path) => !codebase.isTest(path)).map(placeOf));
  const isMissed = (path: string) =>
    !measuredRuntimes.has(runtimeOf(path)) ||
    (placesWithCode.has(placeOf(path)) && !measuredPlaces.has(placeOf(path)));
  const testPaths = failures.flatMap(({ test }) => test?.path ?? []);
  return new Set(testPaths.filter(isMissed).flatMap((path) => runtimeOf(path) ?? []));
}
