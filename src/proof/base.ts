import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { languageOf } from '../code/languages/index.js';
import { environmentJudge } from '../evidence/verdict.js';
import type { BaseAnswer } from '../model/experiments.js';
import type { TestRun } from '../model/test-run.js';
import { foldersWith } from '../runners/folders.js';
import { counted } from '../system/text.js';
import {
  experimentersOf,
  undoableChangeOf,
  type Experimenter,
  type Inquiry,
  type Subject,
} from './experiments.js';
import { lastingSteps } from './lasting.js';
import { isSameFailure } from './messages.js';
import { outcomeIn } from './project-rerun.js';
import { contentsWithout, type Step } from './undo/steps.js';
import type { UndoableChange } from './undo/undoable-change.js';

const MAX_CANARIES = 3;
/** No language's parser takes this. */
const CANARY = Buffer.from(')]} farloc checks that this file is read\n');
const FIXTURE = /^(set_?up|tear_?down|before|after)|@(Before|After)|autouse/i;

/** Runs the failing tests as the base has them. It never throws. */
export async function askBase(inquiry: Inquiry): Promise<BaseAnswer> {
  const { lab, log } = inquiry;
  const onBase: BaseAnswer['onBase'] = {};
  const before = lab.runs;
  for (const experimenter of lab.msLeft > 0 ? experimentersOf(inquiry) : []) {
    try {
      const change = await undoableChangeOf(inquiry);
      if (change && lab.msLeft > 0) Object.assign(onBase, await ask(experimenter, change));
    } catch (error) {
      lab.warn(
        'The failing tests could not be run on the base',
        error,
        'Whether they pass there is not known.',
      );
    }
  }
  const old = Object.values(onBase).filter((result) => result === 'fails').length;
  if (old > 0) log.info(`${counted(old, 'test')} failed on the base in the same way.`);
  return { runs: lab.runs - before, onBase };
}

async function ask(experimenter: Experimenter, change: UndoableChange): Promise<BaseAnswer['onBase']> {
  const { log } = experimenter.inquiry;
  const onBase: BaseAnswer['onBase'] = {};
  for (const subject of experimenter.subjects) if (isNew(subject, change)) onBase[subject.id] = 'absent';
  const subjects = experimenter.subjects.filter(({ id }) => !(id in onBase));
  if (subjects.length === 0) return onBase;

  log.info(`Running ${counted(subjects.length, 'failing test')} on the base.`);
  const run = await experimenter.undo(new Set(change.steps));
  if (run.status !== 'complete' || run.ranSandbox === false) {
    log.info(
      `What the tests do on the base is not known. ${(run.status === 'complete' && run.doubt) || 'They did not run there.'}`,
    );
    return onBase;
  }
  for (const { id, path } of subjects) {
    const result = outcomeIn(run, id)?.result;
    if (result === 'passed') onBase[id] = 'passes';
    else if (!result && change.files.some((file) => file.path === path)) onBase[id] = 'absent';
  }
  // A service that is down fails the base too, and that is the more useful thing to say.
  const old = subjects.filter(
    (subject) =>
      failsAlike(subject, run) &&
      !hasChanged(subject, change) &&
      !environmentJudge(undefined)(subject.failure),
  );
  if (old.length === 0) return onBase;
  const [lasting] = lastingSteps(experimenter, change);
  const doubt =
    change.gap ??
    (lasting && `undoing ${lasting.file.path} does not undo what was installed or set up from it`) ??
    (run.ranSandbox || (await readsSandbox(experimenter, change, old))
      ? undefined
      : "nothing shows that the base's code ran");
  if (doubt === undefined) for (const { id } of old) onBase[id] = 'fails';
  else log.info(`${counted(old.length, 'test')} failed with the change undone too, but ${doubt}.`);
  return onBase;
}

export function hasChanged(subject: Subject, change: UndoableChange): boolean {
  return stepsOfTest(subject, change).length > 0;
}

export function failsAlike({ id, message }: Subject, run: TestRun): boolean {
  const outcome = outcomeIn(run, id);
  return outcome?.result === 'failed' && isSameFailure(outcome.message, message);
}

function isNew({ failure, path }: Subject, change: UndoableChange): boolean {
  const { test, name } = failure;
  if (change.files.some((file) => file.path === path && file.versions.before === null)) return true;
  // A failure in a fixture has that for its code.
  return (
    test !== undefined &&
    name.includes(test.name) &&
    change
      .stepsIn(test)
      .some((step) => change.addsUnit(step) && change.unitOf(step)?.startLine === test.startLine)
  );
}

/** The steps that change the test's code, the helpers that it runs, or data that its files name. */
export function stepsOfTest(subject: Subject, change: UndoableChange): Step[] {
  const { test, testFiles, name } = subject.failure;
  const own = new Set(change.stepsIn(test));
  const words = new Set(test?.code.match(/[\w$]+/g));
  const text = [name, ...testFiles.map((file) => file.text)].join('\n');
  return change.steps.filter((step) => {
    if (own.has(step)) return true;
    const { path } = step.file;
    const unit = change.unitOf(step);
    if (!unit || !change.isOfTests(step)) return false;
    if (!languageOf(path)) {
      const { name: stem, dir } = posix.parse(path);
      const folder = posix.basename(dir);
      return (
        text.includes(stem) ||
        stem.startsWith(posix.parse(subject.path).name) ||
        [`"${folder}"`, `'${folder}'`, `${folder}/`].some((quoted) => text.includes(quoted))
      );
    }
    const isAround = path === subject.path && (!test || FIXTURE.test(unit.name) || FIXTURE.test(unit.code));
    const hasRun =
      unit.body.startLine > unit.startLine &&
      step.rows.some(({ line }) => subject.coverage?.get(path)?.has(line) && line > unit.startLine);
    return isAround || hasRun || (words.has(unit.name) && !change.addsUnit(step));
  });
}

/** For a tool that cannot say whose code it ran: breaks a file in the sandbox, and sees whether the tests notice. */
async function readsSandbox(
  experimenter: Experimenter,
  change: UndoableChange,
  subjects: readonly Subject[],
): Promise<boolean> {
  const { codebase, tree } = experimenter.inquiry;
  const isProduction = (path: string) => languageOf(path) !== undefined && !codebase.isTest(path);
  const ran = subjects.flatMap(({ coverage }) =>
    [...(coverage ?? [])].flatMap(([path, lines]) => (lines.size > 0 ? path : [])),
  );
  const changed = change.files.map(({ path }) => path).filter(isProduction);
  // Such a file may have run as a built copy, which coverage does not show and undoing does not reach.
  const hasBuiltCopy = (path: string) =>
    foldersWith(['package.json'], path, tree.files)
      .slice(0, 1)
      .some((folder) =>
        ['dist', 'build', 'lib', 'out']
          .map((name) => posix.join(folder, name))
          .some((built) => !path.startsWith(`${built}/`) && existsSync(join(tree.workspace.root, built))),
      );
  if (changed.some((path) => !ran.includes(path) && hasBuiltCopy(path))) return false;
  const involved = ran.length > 0 ? changed.filter((path) => ran.includes(path)) : changed;
  const byFolder = new Map(involved.map((path) => [posix.dirname(path), path]));
  const canaries = involved.length > 0 ? [...byFolder.values()] : ran.filter(isProduction).slice(0, 1);
  if (canaries.length === 0 || canaries.length > MAX_CANARIES) return false;
  for (const path of canaries) {
    const run = await experimenter.run(contentsWithout(new Set(change.steps)).set(path, CANARY));
    if (subjects.every((subject) => failsAlike(subject, run))) return false;
  }
  return true;
}
