import type { Codebase } from '../code/codebase.js';
import { runtimeOf } from '../code/languages/index.js';
import type { Options } from '../config/schema.js';
import type { CoverageScope } from '../model/diagnosis.js';
import { collectCoverage } from '../reports/coverage.js';
import type { Coverage, TestFailure, TestResults } from '../model/failure.js';
import type { PathResolver } from '../reports/paths.js';
import type { rerunFailures } from '../proof/rerun.js';
import type { Log } from '../system/log.js';
import type { Workspace } from '../system/workspace.js';
import { groupsBySymptom } from './symptoms.js';
import type { TracedFailure } from './traced-failure.js';

/** What is known of the code that ran, from the build and from farloc's re-run. */
export interface Runs {
  /** Holds whatever the failing tests ran, and may hold more. */
  coverage: Coverage | undefined;
  /** The runtimes with a failing test that the coverage does not speak for. Any of their methods may have run. */
  unmeasured: ReadonlySet<string>;
  scope: CoverageScope;
  rerunTool: string | undefined;
  /** For each failure that was re-run, the coverage of the run that held it. */
  failing: ReadonlyMap<TestFailure, Coverage>;
  /** Coverage of passing tests alone. */
  passing: readonly Coverage[];
  /** Those that passed on the re-run. */
  flaky: ReadonlySet<TestFailure>;
}

export interface RunsContext {
  workspace: Workspace;
  codebase: Codebase;
  resolve: PathResolver;
  tests: TestResults;
  options: Options;
  log: Log;
}

export async function gatherRuns(
  failures: readonly TracedFailure[],
  { workspace, codebase, resolve, tests, options, log }: RunsContext,
  rerun: typeof rerunFailures,
): Promise<Runs> {
  const symptoms = groupsBySymptom(failures).map((group) => group.failures);
  const batches = symptoms.map((alike) => alike.map((failure) => ({ failure, test: failure.test })));
  const again = await rerun(batches, { workspace, resolve, passed: tests.passed, options, log });
  const failing = new Map(
    again?.failing.flatMap((run) => run.failures.map((one) => [one, run.coverage] as const)),
  );
  const flaky = new Set(again?.flaky);
  const fromRerun = { rerunTool: again?.tool, failing, passing: again?.passing ?? [], flaky };
  // Of hundreds of failures with one symptom the re-run takes a sample, which speaks for the rest.
  const others = symptoms
    .filter((alike) => !alike.some((failure) => failing.has(failure)))
    .flat()
    .filter((failure) => !flaky.has(failure));
  const ofRerun = new Set(failing.values());
  if (others.length === 0) {
    return { ...fromRerun, coverage: unionOf(ofRerun), unmeasured: new Set(), scope: 'failing-tests' };
  }
  const left = await collectCoverage(workspace, options.coverageReports, resolve, log);
  if (!left) return { ...fromRerun, coverage: undefined, unmeasured: new Set(), scope: 'none' };
  const unmeasured = unmeasuredRuntimes(others, left, codebase);
  const scope = unmeasured.size > 0 ? 'none' : tests.passed.size === 0 ? 'failing-tests' : 'whole-suite';
  return { ...fromRerun, coverage: again ? unionOf([left, ...ofRerun]) : left, unmeasured, scope };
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

function unionOf(coverages: Iterable<Coverage>): Coverage {
  const union = new Map<string, ReadonlySet<number>>();
  for (const coverage of coverages) {
    for (const [path, lines] of coverage) union.set(path, new Set([...(union.get(path) ?? []), ...lines]));
  }
  return union;
}
