import { posix } from 'node:path';
import { runtimeOf } from '../code/languages/index.js';
import type { Experimenter } from './experiments.js';
import type { Step } from './undo/steps.js';
import type { UndoableChange } from './undo/undoable-change.js';

const MAX_SCANNED_LENGTH = 500;
const ANY_LINE = /^\s*[^\s#]/;

/** Files that act before the tests run, and which of their lines do. */
interface Rule {
  files: RegExp;
  lines: RegExp;
}

/** A version file picks the interpreter, and code is generated from a schema. */
const EVERYWHERE: Rule[] = [
  {
    files: /(^|\/)(\.(nvmrc|sdkmanrc|tool-versions|\w+-version)|\.?mise\.toml)$|\.(proto|prisma)$/,
    lines: ANY_LINE,
  },
];
const IN_CI: Rule[] = [
  {
    files:
      /(^|\/)(\.github\/(workflows|actions)\/|(Docker|Make|[Jj]ust|Task)file|(docker-)?compose[\w.-]*\.ya?ml$)/,
    lines: ANY_LINE,
  },
];
const UNDER_TOX: Rule[] = [{ files: /(^|\/)(tox\.(ini|toml)|noxfile\.py)$/, lines: ANY_LINE }];
const PYTHON: Rule[] = [
  {
    files:
      /(^|\/)(Pipfile(\.lock)?|(uv|poetry|pdm)\.lock|environment\.ya?ml)$|(requirements|constraints)[\w./-]{0,100}\.(txt|in)$/,
    lines: ANY_LINE,
  },
  {
    files: /(^|\/)(pyproject\.toml|setup\.(py|cfg))$/,
    // A requirement with a version or alone on its line, a list of them, or an entry point.
    lines:
      /^(?!\s*(version|(requires-)?python(_requires)?)\b)(.*([<>~!=]=|[<>^~]) ?\d|\s*["']?[\w.[\]-]+["']?,?\s*$|.*(requires?|dependencies)\s*=|.*= ?["']?[\w.]+:\w|\s*[\w-]+ = ["'{][\d* ])/,
  },
];
const NODE: Rule[] = [
  {
    files:
      /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|patches\/[^/]+\.patch)$/,
    lines: ANY_LINE,
  },
  // A range or a source of a package, or a script that has run by now.
  {
    files: /(^|\/)package\.json$/,
    lines:
      /^(?!\s*"(version|node)")\s*"([^"]+": *"([~^<>=*\d]|latest|\w+:(?!\/\/))|(pre|post)?(test|build|install|pare)[^"]*":)/,
  },
];
const OTHER: Rule[] = [{ files: /\.lock(file)?$|(^|\/)(Gemfile|composer\.json)$/, lines: ANY_LINE }];

/** The steps whose effect outlasts their undoing, such as the bump of a package that is already installed. */
export function lastingSteps({ project, subjects, inquiry }: Experimenter, change: UndoableChange): Step[] {
  const runtimes = new Set(subjects.map(({ path }) => runtimeOf(path)));
  const packages = [...runtimes].flatMap((runtime) =>
    runtime === runtimeOf('a.py') ? PYTHON : runtime === runtimeOf('a.js') ? NODE : OTHER,
  );
  const { workspace } = inquiry.tree;
  const hasTox = ['.', project.folder].some((folder) =>
    ['.tox', '.nox'].some((name) => workspace.realPath(posix.join(folder, name))),
  );
  const rules = [
    ...EVERYWHERE,
    ...(process.env.CI || process.env.GITHUB_ACTIONS ? IN_CI : []),
    ...(hasTox ? UNDER_TOX : []),
    ...(project.tool.fetchesDependencies ? [] : packages),
  ];
  return change.steps.filter((step) => {
    const changed = step.rows.flatMap(({ before, after }) =>
      [before, after].flatMap((line) => line?.slice(0, MAX_SCANNED_LENGTH) ?? []),
    );
    const isTelling = (lines: RegExp) =>
      step.kind === 'file' ||
      change.unitOf(step)?.kind === 'dependency' ||
      changed.some((line) => lines.test(line));
    return (
      step.kind !== 'layout' &&
      rules.some(({ files, lines }) => files.test(step.file.path) && isTelling(lines))
    );
  });
}
