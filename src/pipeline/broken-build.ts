import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isRerunOn } from '../config/options/rerun.js';
import type { Options } from '../config/schema.js';
import {
  causesOf,
  isTiedToChange,
  saysNothing,
  traceBroken,
  type BuildCause,
} from '../evidence/broken-build/causes.js';
import { gapIn } from '../evidence/gaps/gap.js';
import type { Sources } from '../evidence/traced-failure.js';
import type { Change } from '../model/change.js';
import type { Diagnosis, FailureSummary, Suspect } from '../model/diagnosis.js';
import type { Failure, TestResults } from '../model/failure.js';
import type { Lab } from '../proof/lab.js';
import { missingReportsWarning, RUN_ADVICE } from '../reports/advice.js';
import { crashLeftBehind } from '../reports/build-log/leftovers.js';
import { logLines } from '../reports/build-log/lines.js';
import { readLogFile } from '../reports/build-log/log-file.js';
import { readBuildLog, type BuildLog } from '../reports/build-log/read.js';
import { isUncompiled, uncompiledModules } from '../reports/build-log/uncompiled.js';
import { createPathResolver } from '../reports/paths.js';
import { hasFrames } from '../reports/reading/failure-text.js';
import { buildChecks } from '../runners/build-check/build-check.js';
import type { Log } from '../system/log.js';
import type { Workspace } from '../system/workspace.js';
import { failureOf } from './result.js';
import { adviseOnNoResults, type Build } from './run-tests.js';
import { identityOf, keyOf } from './suspects.js';

interface Setting {
  workspace: Workspace;
  options: Options;
  build: Build | undefined;
  lab: Lab;
  log: Log;
  loadChange: () => Promise<Change | undefined>;
}

/** What went wrong outside the tests. */
export interface Breakage {
  /** The results without what follows. */
  tests: TestResults;
  /** What the reports count as tests, although it did not load or crashed. */
  reported: Failure[];
  /** From the log, what the build left behind, or a repeat of the build. */
  found: Failure[];
  /** Whether the build is known to have failed, from its exit status or its log. */
  hasFailed: boolean;
  gap: Diagnosis['gap'];
}

export async function findBreakage(results: TestResults, setting: Setting): Promise<Breakage> {
  const { workspace, options, build, lab, log } = setting;
  const reported = results.failures.filter(({ kind }) => kind !== 'test');
  const failures = results.failures.filter(({ kind }) => kind === 'test');
  const tests = { ...results, failures, testCount: Math.max(0, results.testCount - reported.length) };
  const isGreen = build?.logFile !== undefined && !build.failed;
  const logs = isGreen ? [] : logsOf(setting);
  const hasFailed = (build?.failed ?? false) || logs.some(({ endsInFailure }) => endsInFailure);
  const isExplained = failures.length > 0 || reported.some((failure) => !saysNothing(failure));
  const hasPassed = isGreen || (!hasFailed && logs.some(({ endsInSuccess }) => endsInSuccess));

  let found = logs.flatMap((one) => errorsIn(one, !isExplained && (hasFailed || reported.length > 0)));
  const crash = isGreen ? undefined : crashLeftBehind(workspace, results.reports, lab.mask);
  // A dump has the stack that the log lacks, if it has anything.
  if (crash && (hasFrames(crash.trace) || found.length === 0))
    found = [...found.filter(({ kind }) => kind !== 'crash'), crash];
  if (!hasPassed && found.length === 0) found = await uncompiledModules(workspace, results.reports, lab.mask);

  const looksGreen = results.failures.length + found.length === 0 && results.reports.length > 0;
  const gap = looksGreen && !hasPassed ? await gapIn({ ...setting, results }) : undefined;
  const isUntold = found.every(isUncompiled);
  const isSuspect = !looksGreen || hasFailed || gap?.isSuspicious;
  if (isSuspect && isUntold && !isGreen && !isExplained && logs.length === 0 && isRerunOn(options)) {
    const repeated = await repeatBuild(setting);
    if (repeated.length > 0) found = repeated;
  }

  if (found.every(isUncompiled) && !isExplained) {
    const advice = `${RUN_ADVICE} Or give its output as build-log.`;
    if (reported.length + found.length > 0 || (hasFailed && logs.length === 0 && results.reports.length > 0))
      log.warn(`The reports do not say why the build failed. ${advice}`);
    else if (gap?.isSuspicious && !hasFailed)
      log.info(`The reports do not say whether the build passed. ${advice}`);
    else if (results.reports.length === 0 && build?.watched) adviseOnNoResults(build, log);
    else if (results.reports.length === 0)
      log.warn(await missingReportsWarning(workspace, options.testReports));
  }
  return { tests, reported, found, hasFailed, gap: gap ?? null };
}

function logsOf({ workspace, options: { buildLog }, build, lab, log }: Setting): BuildLog[] {
  const files = [
    ...(build?.logFile === undefined ? [] : [{ file: build.logFile, name: 'of the command' }]),
    ...(buildLog === undefined
      ? []
      : [{ file: existsSync(buildLog) ? buildLog : resolve(workspace.root, buildLog), name: buildLog }]),
  ];
  return files.flatMap(({ file, name }) => readLogFile(file, name, lab.mask, log) ?? []);
}

/** A doubtful error counts only when the build failed and nothing else says why, and then only the last. */
function errorsIn({ errors }: BuildLog, needsReason: boolean): Failure[] {
  const [sure, likely] = (['sure', 'likely'] as const).map((wanted) =>
    errors.filter(({ standing }) => standing === wanted),
  );
  const best = [sure, likely, needsReason ? errors.slice(-1) : []].find((some) => some?.length);
  return (best ?? []).map(({ failure }) => failure);
}

async function repeatBuild({ workspace, options: { rerun }, lab, log }: Setting): Promise<Failure[]> {
  const tree = {
    workspace,
    resolve: await createPathResolver(workspace),
    files: new Set(await workspace.listFiles()),
  };
  for (const site of buildChecks(tree, rerun === 'auto' ? undefined : rerun)) {
    try {
      log.info(`Repeating the build with ${site.tool.name}, without its tests, to see whether it breaks.`);
      const { status, output } = await lab.run({ ...site, tree }, []);
      const found =
        status === 'build-error'
          ? errorsIn(readBuildLog(logLines([output]), `${site.folder}/`, lab.mask), true)
          : [];
      if (found.length > 0) return found;
    } catch (error) {
      lab.warn(`The build was not repeated with ${site.tool.name}`, error, site.tool.remedy);
    }
  }
  return [];
}

/** Puts the broken build's errors, each with the change that likely caused it, before the failing tests. */
export async function withBreakage(
  diagnosis: Diagnosis,
  { tests, reported, found, hasFailed, gap }: Breakage,
  sources: Sources & { change: Change | undefined },
  { top, maxGroups }: Options,
): Promise<Diagnosis> {
  const { change } = sources;
  const traced = await traceBroken({ reported, found, tests: tests.failures }, sources);
  if (traced.length === 0) return diagnosis;
  const causes = await causesOf(traced, change, sources);
  // The build may have been green, and have left out on purpose what its repeat stumbled over.
  if (gap && !hasFailed && !causes.some(isTiedToChange)) return diagnosis;
  // The tests keep their indexes, which much else refers to.
  let next = diagnosis.failures.length;
  const indexed = causes.map((cause) => ({ ...cause, indexes: cause.failures.map(() => next++) }));
  const groups = indexed.map(({ indexes, verdict }) => ({
    failures: indexes,
    description: null,
    verdict: verdict?.kind ?? ('code' as const),
    verdictReason: verdict?.reason ?? null,
    outcome: 'build-failed' as const,
  }));
  const blamed = indexed.slice(0, maxGroups).flatMap(({ suspects, indexes }) =>
    suspects.map(({ unit, line, confidence, reason, changed }): Suspect => ({
      rank: 1,
      ...identityOf(unit),
      line,
      confidence: Math.round(confidence * 1000) / 1000,
      reason,
      changed,
      explains: indexes,
      proof: null,
    })),
  );
  const suspects = joined([...blamed, ...diagnosis.suspects]).slice(0, top);
  return {
    ...diagnosis,
    gap: null,
    status: suspects.length > 0 ? 'located' : 'no-candidates',
    failures: [...diagnosis.failures, ...causes.flatMap(summariesOf)],
    groups: [...groups, ...diagnosis.groups],
    suspects: suspects.map((suspect, position) => ({ ...suspect, rank: position + 1 })),
    stages: { ...diagnosis.stages, diff: change !== undefined },
  };
}

function summariesOf({ failures, place }: BuildCause): FailureSummary[] {
  return failures.map((failure) => {
    const summary = failureOf(failure);
    return { ...summary, ...summary.rootCause, location: place ?? summary.location };
  });
}

/** A unit that several errors lead to is listed once, where it first came. */
function joined(suspects: readonly Suspect[]): Suspect[] {
  const byUnit = new Map<string, Suspect>();
  for (const suspect of suspects) {
    const key = keyOf(suspect);
    const known = byUnit.get(key);
    const explains = [...(known?.explains ?? []), ...suspect.explains].sort((a, b) => a - b);
    byUnit.set(key, { ...(known ?? suspect), explains, proof: known?.proof ?? suspect.proof });
  }
  return [...byUnit.values()];
}
