import { loadChange } from '../changes/load.js';
import { openCodebase } from '../code/codebase.js';
import type { Options } from '../config/schema.js';
import { gatherEvidence, type Evidence, type Surroundings } from '../evidence/evidence.js';
import { groupsBySymptom } from '../evidence/symptoms.js';
import { productionFrames, traceFailure, type TracedFailure } from '../evidence/traced-failure.js';
import type { Change } from '../model/change.js';
import type { TestResults } from '../model/failure.js';
import type { Rerun } from '../model/test-run.js';
import type { Inquiry } from '../proof/experiments.js';
import { targetOf, type RerunTarget } from '../proof/plan.js';
import type { RerunContext } from '../proof/rerun.js';
import { createPathResolver } from '../reports/paths.js';
import type { Log } from '../system/log.js';
import type { Workspace } from '../system/workspace.js';

/** What every failure is read against. */
export interface Survey extends Surroundings {
  change: Change | undefined;
}

export async function survey(
  workspace: Workspace,
  options: Options,
  host: { log: Log; loadChange?: () => Promise<Change | undefined> },
  loading = loadChange(workspace, options, host.loadChange, host.log),
): Promise<Survey> {
  const { log } = host;
  const change = await loading;
  const codebase = await openCodebase(workspace, options, log);
  return { workspace, change, codebase, resolve: await createPathResolver(workspace), options, log };
}

type RerunFailures = (
  batches: RerunTarget[][],
  context: Omit<RerunContext, 'lab'>,
) => Promise<Rerun | undefined>;

/** The stages before the ranking: trace the failures, run them again, and read what bears on them. */
export async function investigate(
  tests: TestResults,
  sources: Survey,
  rerunFailures: RerunFailures,
): Promise<Evidence & Pick<Inquiry, 'rerun' | 'change' | 'tree' | 'codebase'>> {
  const { workspace, change, codebase, resolve, options, log } = sources;
  const { passed } = tests;
  const failures: TracedFailure[] = [];
  for (const failure of tests.failures) failures.push(await traceFailure(failure, sources));
  const symptoms = groupsBySymptom(failures, change);

  const batches = symptoms.map((group) => group.failures.map(targetOf));
  const tree = { workspace, resolve, files: new Set(await workspace.listFiles()) };
  const suspicious = [
    ...(change?.files ?? []).map(({ path }) => path),
    ...failures.flatMap(productionFrames).map(({ method }) => method.path),
  ];
  const rerun = await rerunFailures(batches, { tree, passed, suspicious, options, log });

  const evidence = await gatherEvidence({ failures, symptoms, passed, rerun, change }, sources);
  return { ...evidence, rerun, change, tree, codebase };
}
