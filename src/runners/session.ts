import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { readCoverage } from '../reports/coverage.js';
import type { Coverage, TestResults } from '../model/failure.js';
import type { PathResolver } from '../reports/paths.js';
import { detectReport } from '../reports/reading/detect.js';
import { walk } from '../reports/reading/walk.js';
import { readTestResults } from '../reports/test-results.js';
import type { Log } from '../system/log.js';
import { distinct } from '../proof/plan.js';
import { runCommand } from './process/run.js';
import { ReportGuard } from './report-guard.js';
import type { BuildTool, Job, SelectedTest } from './tool.js';

/** What stays the same for all runs of a project. */
export interface Site extends Omit<Job, 'scratch' | 'apart' | 'run' | 'hideOldData'> {
  tool: BuildTool;
  log: Log;
}

export interface Attempt {
  results: TestResults;
  /** At most one, unless they were asked for apart. */
  coverages: Coverage[];
  /** Whether a command exited with an error, as many do for a failing test. */
  hasFailed: boolean;
  /** Of the last command that failed, else of the last. */
  output: string;
}

/** Runs the tests once and reads what they wrote. Whatever happens, the user's reports are back afterwards. */
export async function attempt(
  tests: readonly SelectedTest[],
  site: Site,
  { apart, signal }: { apart: boolean; signal: AbortSignal },
): Promise<Attempt> {
  const { tool, workspace, folder, env } = site;
  const scratch = mkdtempSync(join(site.shared, 'run-'));
  const guard = new ReportGuard(workspace.root);
  let output = '';
  let hasFailed = false;
  const run: Job['run'] = async (command) => {
    const exit = await runCommand(command, { cwd: folder, env, signal });
    if (exit.code !== 0 || !hasFailed) output = exit.output;
    hasFailed ||= exit.code !== 0;
    return exit;
  };
  try {
    const hideOldData = () => guard.hideRawCoverage();
    const named = await tool.run(distinct(tests), { ...site, scratch, apart, run, hideOldData });
    const written = [
      ...guard.written(),
      ...[...walk(scratch, '', () => false)].map((path) => join(scratch, path)),
    ];
    const ofKind = (kind: string) => written.filter((file) => detectReport(file).kind === kind);
    // What is wrong with farloc's own reports is nothing for the user to act on.
    const log: Log = {
      info: (message) => site.log.info(message),
      warn: (message) => site.log.info(message),
      progress: () => undefined,
    };
    const results = await readTestResults(ofKind('tests'), workspace, log);
    const sets = apart && named ? named.map((file) => [file]) : [named ?? ofKind('coverage')];
    const resolve: PathResolver = (path, hints) => site.resolve(path, { ...hints, near: tests[0]?.path });
    const coverages = await Promise.all(sets.map((files) => readCoverage(files, workspace, resolve, log)));
    return { results, coverages: coverages.filter(hasLines), hasFailed, output };
  } finally {
    guard.restore();
  }
}

function hasLines(coverage: Coverage | undefined): coverage is Coverage {
  return [...(coverage?.values() ?? [])].some((lines) => lines.size > 0);
}
