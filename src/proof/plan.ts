import { posix } from 'node:path';
import type { Options } from '../config/schema.js';
import type { FailureSummary } from '../model/diagnosis.js';
import type { Failure, TestId } from '../model/failure.js';
import { commandTool } from '../runners/command/command.js';
import { testTools } from '../runners/index.js';
import {
  filterKey,
  type FileTree,
  type Invocation,
  type SelectedTest,
  type TestSource,
  type TestTool,
} from '../runners/tool.js';
import type { Site } from './lab.js';

/** Keeps a command line within what every system allows, and a broken build from running all over again. */
const MAX_TESTS_PER_RUN = 100;
const MAX_REPRODUCTIONS = 1000;
const MAX_OWN_CLASSES = 5;
const MAX_OTHER_CLASSES = 3;
const MAX_CLASSES_READ = 300;
/** With this many passing tests from the failures' own classes, others add little but time. */
const ENOUGH_PASSING_TESTS = 30;

export interface RerunTarget {
  failure: Failure;
  test: TestSource | undefined;
}

export interface FailedTest extends SelectedTest {
  failure: Failure;
}

/** The failures that one tool can run in one folder. */
export interface Project extends Site {
  batches: FailedTest[][];
}

export function targetOf(failure: Failure & Pick<RerunTarget, 'test'>): RerunTarget {
  return { failure, test: failure.test };
}

export function toolsFor({
  rerun,
  rerunCommand,
}: Pick<Options, 'rerun' | 'rerunCommand'>): readonly TestTool[] {
  if (rerunCommand) return [commandTool(rerunCommand)];
  const named = testTools.filter(({ name }) => name === rerun);
  return named.length > 0 ? named : testTools;
}

/** Gives each failure to the first tool that selects it. The batches keep their order. */
export function projectsOf(
  batches: readonly (readonly RerunTarget[])[],
  tools: readonly TestTool[],
  tree: FileTree,
): Project[] {
  const projects = new Map<string, Project>();
  for (const batch of batches) {
    const parts = new Map<Project, FailedTest[]>();
    for (const { tool, test } of batch.flatMap((target) => claim(target, tools, tree) ?? [])) {
      const key = `${tool.name} ${test.project}`;
      const project = projects.get(key) ?? { tool, folder: test.project, tree, batches: [] };
      const part = parts.get(project) ?? [];
      if (part.length === 0) project.batches.push(part);
      part.push(test);
      parts.set(project, part);
      projects.set(key, project);
    }
  }
  return [...projects.values()];
}

function claim({ failure, test: source }: RerunTarget, tools: readonly TestTool[], tree: FileTree) {
  const { id, name, className, file, report, trace } = failure;
  const reported = { id, name, className, file, report, trace, source };
  for (const tool of tools) {
    const selection = tool.select(reported, tree);
    if (selection) return { tool, test: { ...reported, ...selection, failure } };
  }
  return undefined;
}

/** The command that runs each failing test alone. It needs no re-run. */
export function reproductionsOf(
  targets: readonly RerunTarget[],
  options: Pick<Options, 'rerun' | 'rerunCommand' | 'rerunArgs'>,
  tree: FileTree,
  invocations: readonly Invocation[] = [],
): FailureSummary['reproduce'][] {
  // The user's own command is written for farloc, and a tool's is what a person would type.
  const tools = toolsFor({ ...options, rerunCommand: undefined });
  const extra = options.rerunCommand ? [] : (options.rerunArgs ?? []);
  return targets.map((target, position) => {
    const claimed = position < MAX_REPRODUCTIONS ? claim(target, tools, tree) : undefined;
    const args = claimed?.tool.reproduce?.(claimed.test, tree, invocations);
    return claimed && args ? { folder: claimed.test.project, args: [...args, ...extra] } : null;
  });
}

/** The tests for one run. If there are too many, every batch gets its turn. */
export function sampleOf<Test extends SelectedTest>(batches: readonly (readonly Test[])[]): Test[] {
  const inTurns = batches
    .flatMap((batch) => batch.map((test, turn) => ({ test, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ test }) => test);
  const chosen = new Set([...new Set(inTurns.map(filterKey))].slice(0, MAX_TESTS_PER_RUN));
  return inTurns.filter((test) => chosen.has(filterKey(test)));
}

/** Tests that passed in the classes of `failing`, and that can run without any that failed. */
export function passingNeighbours(
  failing: readonly FailedTest[],
  project: Project,
  passed: ReadonlySet<TestId>,
): SelectedTest[] {
  const classes = [...new Map(failing.map((test) => [test.className, test])).values()];
  const byClass = groupedByClass(passed);
  return sampleOf(
    classes
      .slice(0, MAX_OWN_CLASSES)
      .map((test) => selectedIn(test, byClass.get(test.className) ?? [], project)),
  );
}

/** The neighbours, and if they are few, the tests of the module whose files name most of the `suspicious` files. */
export function passingForComparison(
  failing: readonly FailedTest[],
  project: Project,
  { passed, suspicious }: { passed: ReadonlySet<TestId>; suspicious: readonly string[] },
): SelectedTest[] {
  const neighbours = passingNeighbours(failing, project, passed);
  const [first] = failing;
  if (!first || neighbours.length >= ENOUGH_PASSING_TESTS) return neighbours;
  const names = new Set(suspicious.map((path) => posix.parse(path).name.toLowerCase()));
  const modules = new Set(failing.map(({ path }) => moduleOf(path)));
  const own = new Set(failing.map(({ className }) => className));
  const others = [...groupedByClass(passed)]
    .filter(([className]) => !own.has(className))
    .slice(0, names.size > 0 ? MAX_CLASSES_READ : 0)
    .flatMap(([className, ids]) => {
      const holder = { className, file: undefined, report: first.report };
      const [example] = selectedIn(holder, ids.slice(0, 1), project);
      if (!example || !modules.has(moduleOf(example.path))) return [];
      const score = [...wordsIn(example.path, project.tree)].filter((word) => names.has(word)).length;
      return score > 0 ? { holder, ids, score } : [];
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_OTHER_CLASSES)
    .map(({ holder, ids }) => selectedIn(holder, ids, project));
  return [...neighbours, ...sampleOf(others).slice(0, ENOUGH_PASSING_TESTS - neighbours.length)];
}

function groupedByClass(ids: ReadonlySet<TestId>): Map<string, TestId[]> {
  const byClass = new Map<string, TestId[]>();
  for (const id of ids) {
    const className = id.slice(0, id.indexOf('#'));
    const known = byClass.get(className) ?? [];
    known.push(id);
    byClass.set(className, known);
  }
  return byClass;
}

function selectedIn(
  { className, file, report }: Pick<Failure, 'className' | 'file' | 'report'>,
  ids: readonly TestId[],
  { tool, folder, tree, batches }: Project,
): SelectedTest[] {
  const taken = new Set(batches.flat().flatMap((test) => test.filters));
  return ids.slice(0, 2 * MAX_TESTS_PER_RUN).flatMap((id) => {
    const test = { id, name: id.slice(className.length + 1), className, file, report, source: undefined };
    const selection = tool.select(test, tree);
    const isApart = selection && !selection.isWide && !selection.filters.some((filter) => taken.has(filter));
    return isApart && selection.project === folder ? [{ ...test, ...selection }] : [];
  });
}

/** Tests of another module would have that module built too. */
function moduleOf(path: string): string {
  return path.slice(0, Math.max(0, path.indexOf('/src/')));
}

function wordsIn(path: string, { workspace }: FileTree): Set<string> {
  try {
    return new Set(workspace.readText(path).toLowerCase().match(/\w+/g));
  } catch {
    return new Set();
  }
}
