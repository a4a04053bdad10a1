import { statSync } from 'node:fs';
import { isAbsolute, posix, relative, sep } from 'node:path';
import picomatch from 'picomatch';
import { git } from '../system/git.js';
import type { Log } from '../system/log.js';
import { firstFew } from '../system/text.js';
import type { Workspace } from '../system/workspace.js';
import { LIMITS } from './limits.js';
import { cannotRead, detectReport, type Detection } from './reading/detect.js';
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

/** The reports of one kind that `globs` match or, without globs, that lie anywhere a build puts them. */
export async function findReports(
  kind: Kind,
  workspace: Workspace,
  globs: readonly string[] | undefined,
  log: Log,
): Promise<ReportFile[]> {
  const { possible, usual, option } = SEARCH[kind];
  const names = globs
    ? matchGlobs(workspace, globs, option, log)
    : [...walk(workspace.root, '', (folder) => NO_REPORTS_HERE.test(folder))].filter((name) =>
        possible.test(name),
      );
  const isExpected = (name: string): boolean =>
    usual.test(name) || (globs !== undefined && possible.test(name));
  const found = new Map<string, ReportFile>();
  for (const name of names.sort()) {
    const file = workspace.realPath(name);
    const detection: Detection = file
      ? detectReport(file)
      : {
          kind: 'unknown',
          reason: 'it is a link that is broken or leads out of the workspace. Copy the report in.',
        };
    const isWanted = detection.kind === kind || (detection.kind === 'unknown' && isExpected(name));
    if (isWanted && !found.has(file ?? name)) found.set(file ?? name, { name, file: file ?? '', detection });
    else if (names.length === 1 && globs && 'reason' in detection)
      log.warn(cannotRead(name, detection.reason));
    if (found.size > LIMITS.reports) {
      log.warn(`Only the first ${LIMITS.reports} reports are read. Narrow ${option}.`);
      break;
    }
  }
  const reports = [...found.values()].slice(0, LIMITS.reports);
  return globs ? reports : withoutCommitted(reports, workspace, usual, log);
}

/** Reports at places that farloc chose itself, which may lie outside the workspace. */
export function trustedReports(files: readonly string[], workspace: Workspace): ReportFile[] {
  return files.map((file) => ({ name: fromRoot(workspace, file), file, detection: detectReport(file) }));
}

function fromRoot(workspace: Workspace, path: string): string {
  return relative(workspace.root, path).replaceAll(sep, '/');
}

function matchGlobs(workspace: Workspace, globs: readonly string[], option: string, log: Log): string[] {
  const toPattern = (glob: string): string => {
    const slashed = glob.replaceAll('\\', '/');
    return posix.normalize(isAbsolute(slashed) ? fromRoot(workspace, slashed) : slashed).replace(/\/$/, '');
  };
  const excluded = globs.filter((glob) => glob.startsWith('!')).map((glob) => toPattern(glob.slice(1)));
  const isExcluded = picomatch(
    excluded.flatMap((pattern) => [pattern, `${pattern}/**`]),
    { dot: true },
  );
  const names = globs
    .filter((glob) => !glob.startsWith('!'))
    .flatMap((glob) => {
      const pattern = toPattern(glob);
      if (pattern.split('/')[0] !== '..' && !isAbsolute(pattern))
        return matchPattern(workspace, pattern || '.');
      log.warn(
        `${option} names ${glob}, which is outside the workspace. Copy the reports into the workspace.`,
      );
      return [];
    });
  return [...new Set(names)].filter((name) => !isExcluded(name));
}

/** A folder stands for every file in it. */
function matchPattern(workspace: Workspace, pattern: string): string[] {
  const literal = workspace.realPath(pattern);
  if (literal !== undefined) {
    return statSync(literal).isDirectory()
      ? [...walk(workspace.root, pattern === '.' ? '' : pattern, () => false)]
      : [pattern];
  }
  const { base, isGlob } = picomatch.scan(pattern);
  const start = isGlob ? base : posix.dirname(base).replace(/^\.$/, '');
  if (workspace.realPath(start) === undefined) return [];
  const matches = picomatch([pattern, `${pattern}/**`], { dot: true });
  return [...walk(workspace.root, start, () => false)].filter((name) => matches(name));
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
  const readable = reports.filter(({ name, detection }) => usual.test(name) && detection.kind !== 'unknown');
  const names = readable.map(({ name }) => name);
  if (names.length > 0)
    log.info(`The only reports found are committed to git, so they may be old: ${firstFew(names)}`);
  return readable;
}
