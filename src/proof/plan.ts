import type { Failure } from '../model/failure.js';
import {
  filterKey,
  type TestTool,
  type FileTree,
  type SelectedTest,
  type TestSource,
} from '../runners/tool.js';

/** Keeps a command line within what every system allows, and a broken build from running all over again. */
const MAX_TESTS_PER_RUN = 100;
const MAX_CLASSES_OF_PASSING_TESTS = 5;

export interface RerunTarget {
  failure: Failure;
  test: TestSource | undefined;
}

export interface FailedTest extends SelectedTest {
  failure: Failure;
}

/** The failures that one tool can run in one folder. */
export interface Project {
  tool: TestTool;
  folder: string;
  batches: FailedTest[][];
}

/** Gives each failure to the first tool that selects it. The batches keep their order. */
export function projectsOf(
  batches: readonly (readonly RerunTarget[])[],
  tools: readonly TestTool[],
  tree: FileTree,
): Project[] {
  const projects = new Map<string, { tool: TestTool; folder: string; parts: Map<unknown, FailedTest[]> }>();
  for (const batch of batches) {
    for (const target of batch) {
      const { tool, test } = claim(target, tools, tree) ?? {};
      if (!tool || !test) continue;
      const key = `${tool.name} ${test.project}`;
      const project = projects.get(key) ?? {
        tool,
        folder: test.project,
        parts: new Map<unknown, FailedTest[]>(),
      };
      const part = project.parts.get(batch) ?? [];
      part.push(test);
      project.parts.set(batch, part);
      projects.set(key, project);
    }
  }
  return [...projects.values()].map(({ tool, folder, parts }) => ({
    tool,
    folder,
    batches: [...parts.values()],
  }));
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
  { tool, folder, batches }: Project,
  passed: ReadonlySet<string>,
  tree: FileTree,
): SelectedTest[] {
  const taken = new Set(batches.flat().flatMap((test) => test.filters));
  const classes = new Map(failing.map((test) => [test.className, test]));
  const neighbours = [...classes.values()]
    .slice(0, MAX_CLASSES_OF_PASSING_TESTS)
    .map(({ className, file, report }) =>
      [...passed]
        .filter((id) => id.startsWith(`${className}#`))
        .flatMap((id) => {
          const test = {
            id,
            name: id.slice(className.length + 1),
            className,
            file,
            report,
            source: undefined,
          };
          const selection = tool.select(test, tree);
          const isApart =
            selection && !selection.isWide && !selection.filters.some((filter) => taken.has(filter));
          return isApart && selection.project === folder ? [{ ...test, ...selection }] : [];
        }),
    );
  return sampleOf(neighbours);
}
