import { git } from '../system/git.js';
import type { Log } from '../system/log.js';
import { firstFew } from '../system/text.js';
import type { Workspace } from '../system/workspace.js';
import { fromRoot, matchGlobs } from './globs.js';
import { LIMITS } from './limits.js';
import { detectReport, type Detection } from './reading/detect.js';
import { walk } from './reading/walk.js';

type Kind = 'tests' | 'coverage';

export interface ReportFile {
  /** Relative to the workspace. */
  name: string;
  /** Absolute. */
  file: string;
  detection: Detection;
}

/** Files worth a look inside, and among them the names that promise a report. */
const SEARCH: Record<Kind, { possible: RegExp; usual: RegExp; option: string }> = {
  tests: {
    possible: /(?<!(^|\/)pom)\.xml$/i,
    usual:
      /(^|\/)(TESTS?-[^/]*|[^/]*junit[^/]*|test-?(results?|reports?)|(surefire|failsafe)-reports\/TEST[^/]*)\.xml$/i,
    option: 'test-reports',
  },
  coverage: {
    possible:
      /(?<!(^|\/)(pom|TEST-[^/]*))\.(xml|info|lcov|out|cov|coverprofile)$|(^|\/)(cover[^/]*\.txt|lcov\.dat)$/,
    usual: /(^|\/)((jacoco(\w*Report)?|(cobertura-)?coverage|cobertura)\.xml|lcov\.info|cover(age)?\.out)$/,
    option: 'coverage-reports',
  },
};

/** Sources, samples, dependencies and compiler output: large, and any report in them is not this build's. */
const NO_REPORTS_HERE = new RegExp(
  `(^|/)(${[
    'src/(main|test|it)|fixtures?|__fixtures__|test-?data|test/resources',
    'vendor|site-packages|__pycache__|\\.?venv|\\.(gradle|m2|tox|nox|idea|cache|yarn|next|pnpm-store|mypy_cache)',
    'target/((test-)?classes|generated-[^/]*|its?|debug|release)|build/(classes|generated|intermediates|resources|tmp)',
  ].join('|')})$`,
);

const BAD_LINK: Detection = {
  kind: 'unreadable',
  reason: 'it is a link that is broken or leads out of the workspace. Copy the report in.',
};

/** The reports of one kind that `globs` match or, without globs, that lie anywhere a build puts them. */
export async function findReports(
  kind: Kind,
  workspace: Workspace,
  globs: readonly string[] | undefined,
  log: Log,
): Promise<ReportFile[]> {
  const reports = globs
    ? matchingReports(kind, workspace, globs, log)
    : await usualReports(kind, workspace, log);
  if (reports.length > LIMITS.reports) {
    log.warn(
      `Only the first ${LIMITS.reports} of ${reports.length} reports are read. Narrow ${SEARCH[kind].option}.`,
    );
  }
  return reports.slice(0, LIMITS.reports);
}

/** Reports at places that farloc chose itself, which may lie outside the workspace. */
export function trustedReports(files: readonly string[], workspace: Workspace): ReportFile[] {
  return files.map((file) => ({ name: fromRoot(workspace, file), file, detection: detectReport(file) }));
}

/** The files, git-ignored ones too, of the folders that a build may write to. */
export function buildOutputOf(workspace: Workspace): string[] {
  return [...walk(workspace.root, '', (folder) => NO_REPORTS_HERE.test(folder))];
}

async function usualReports(kind: Kind, workspace: Workspace, log: Log): Promise<ReportFile[]> {
  const { possible, usual } = SEARCH[kind];
  const reports = detectAll(
    buildOutputOf(workspace).filter((name) => possible.test(name)),
    workspace,
  ).filter(
    ({ name, detection }) => detection.kind === kind || (detection.kind === 'unreadable' && usual.test(name)),
  );
  return withoutCommitted(reports, workspace, usual, log);
}

/** A wide glob also catches other files. They are worth a word only when it catches nothing better. */
function matchingReports(kind: Kind, workspace: Workspace, globs: readonly string[], log: Log): ReportFile[] {
  const { possible, option } = SEARCH[kind];
  const files = detectAll(matchGlobs(workspace, globs, option, log), workspace);
  if (files.some(({ detection }) => detection.kind === kind)) {
    return files.filter(
      ({ name, detection }) =>
        detection.kind === kind || (detection.kind === 'unreadable' && possible.test(name)),
    );
  }
  const misplaced = files.find(({ detection }) => !('reason' in detection));
  if (misplaced) {
    const { option: right } = SEARCH[kind === 'tests' ? 'coverage' : 'tests'];
    log.warn(`${option} matches ${misplaced.name}, which belongs under ${right}.`);
  }
  return files.filter(({ detection }) => 'reason' in detection);
}

/** Each file once, however many links lead to it. */
function detectAll(names: readonly string[], workspace: Workspace): ReportFile[] {
  const files = new Map<string, ReportFile>();
  for (const name of names.toSorted()) {
    const file = workspace.realPath(name);
    if (file === undefined) files.set(name, { name, file: '', detection: BAD_LINK });
    else if (!files.has(file) && !workspace.isStale?.(file))
      files.set(file, { name, file, detection: detectReport(file) });
  }
  return [...files.values()];
}

/** A committed report is a sample or a leftover. It counts only when the build wrote none. */
async function withoutCommitted(
  reports: ReportFile[],
  workspace: Workspace,
  usual: RegExp,
  log: Log,
): Promise<ReportFile[]> {
  if (reports.length === 0) return reports;
  const listing = await git(workspace.root, ['ls-files', '-z', '--cached']).catch(() => '');
  const committed = new Set(listing.split('\0'));
  const fresh = reports.filter(({ name }) => !committed.has(name));
  if (fresh.length > 0) return fresh;
  const readable = reports.filter(
    ({ name, detection }) => usual.test(name) && detection.kind !== 'unreadable',
  );
  const names = readable.map(({ name }) => name);
  if (names.length > 0)
    log.info(`The only reports found are committed to git, so they may be old: ${firstFew(names)}`);
  return readable;
}
