import type { Coverage } from '../model/test-run.js';
import type { Log } from '../system/log.js';
import { counted, firstFew, truncate } from '../system/text.js';
import type { Workspace } from '../system/workspace.js';
import { findReports, trustedReports, type ReportFile } from './discovery.js';
import { coverageReaders } from './formats/coverage-formats.js';
import type { CoverageReport } from './formats/coverage-report.js';
import type { PathResolver } from './paths.js';
import { readEach } from './reading/read-each.js';
import { textChunks } from './reading/text-chunks.js';

/** Inlined and generated code has line numbers past the end of the file in these languages. */
const HAS_SYNTHETIC_LINES = /\.(kts?|groovy|scala)$/;

interface Gathered {
  covered: Map<string, Set<number>>;
  lastLines: Map<string, number>;
  ambiguous: Set<string>;
  /** Reports that mostly measure files which are not here, each with an example. */
  foreign: string[];
}

/** The union of all coverage reports. Undefined when there is none, or none that measures a file of the workspace. */
export async function collectCoverage(
  workspace: Workspace,
  globs: readonly string[] | undefined,
  resolve: PathResolver,
  log: Log,
): Promise<Coverage | undefined> {
  return readReports(await findReports('coverage', workspace, globs, log), workspace, resolve, log);
}

/** Reads reports at absolute paths that the caller trusts. */
export function readCoverage(
  files: readonly string[],
  workspace: Workspace,
  resolve: PathResolver,
  log: Log,
): Promise<Coverage | undefined> {
  return readReports(trustedReports(files, workspace), workspace, resolve, log);
}

async function readReports(
  reports: readonly ReportFile[],
  workspace: Workspace,
  resolve: PathResolver,
  log: Log,
): Promise<Coverage | undefined> {
  const gathered: Gathered = { covered: new Map(), lastLines: new Map(), ambiguous: new Set(), foreign: [] };
  await readEach(reports, log, ({ name, file, detection }) => {
    if (detection.kind !== 'coverage') return [];
    const report = coverageReaders[detection.format](textChunks(file));
    gather(gathered, name, report, resolve);
    return report.problems;
  });
  for (const warning of misfits(gathered, workspace)) log.warn(warning);
  return gathered.covered.size > 0 ? gathered.covered : undefined;
}

function gather(gathered: Gathered, name: string, report: CoverageReport, resolve: PathResolver): void {
  const roots = [...report.roots];
  const missing: string[] = [];
  for (const { path, module, covered, lastLine } of report.files.values()) {
    let resolution = resolve(path, { roots, near: name, module });
    if (resolution.kind === 'ambiguous')
      resolution = resolve(path, { roots, near: name, module: module ?? report.name });
    if (resolution.kind === 'found') {
      const known = gathered.covered.get(resolution.path);
      if (known) for (const line of covered) known.add(line);
      else gathered.covered.set(resolution.path, covered);
      gathered.lastLines.set(
        resolution.path,
        Math.max(lastLine, gathered.lastLines.get(resolution.path) ?? 0),
      );
    } else if (resolution.kind === 'missing') missing.push(path);
    else if (covered.size > 0) gathered.ambiguous.add(`${path} (${firstFew(resolution.paths)})`);
  }
  // Generated sources are measured but git-ignored, so some files are always missing.
  if (missing.length > 0.9 * report.files.size)
    gathered.foreign.push(`${name} (${truncate(missing[0] ?? '', 200)})`);
}

function* misfits({ lastLines, ambiguous, foreign }: Gathered, workspace: Workspace): Generator<string> {
  if (foreign.length > 0) {
    yield `Coverage does not fit the sources: few or none of the files measured in ${firstFew(foreign)} are in the workspace. Check out the code that was tested, or set coverage-reports.`;
  }
  if (ambiguous.size > 0) {
    yield `The coverage of ${counted(ambiguous.size, 'file')} is left out, because the path fits several files: ${firstFew([...ambiguous])}. Keep each report in its module's folder, or have it hold paths from the repository's root.`;
  }
  const tooShort = [...lastLines].filter(
    ([path, line]) => !HAS_SYNTHETIC_LINES.test(path) && line > lineCount(workspace, path),
  );
  if (tooShort.length > 0) {
    yield `Coverage does not fit the sources: it has lines past the end of ${firstFew(tooShort.map(([path]) => path))}. It is probably from another commit. Delete old reports before the build.`;
  }
}

function lineCount(workspace: Workspace, path: string): number {
  try {
    return workspace.readText(path).split('\n').length;
  } catch {
    // The stage that parses the file says why it cannot be read.
    return Infinity;
  }
}
