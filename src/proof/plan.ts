import type { TestFailure } from '../model/failure.js';
import type { BuildTool, Checkout, SelectedTest, TestSource } from '../runners/tool.js';

/** Keeps a command line within what every system allows, and a broken build from running all over again. */
const MAX_TESTS_PER_RUN = 100;
const MAX_CLASSES_OF_PASSING_TESTS = 5;

export interface RerunTarget {
  failure: TestFailure;
  test: TestSource | undefined;
}

export interface FailedTest extends SelectedTest {
  failure: TestFailure;
}

/** The failures that one tool can run in one folder. */
export interface Project {
  tool: BuildTool;
  folder: string;
  batches: FailedTest[][];
}

/** Gives each failure to the first tool that selects it. The batches keep their order. */
export function projectsOf(
  batches: readonly (readonly RerunTarget[])[],
  tools: readonly BuildTool[],
  checkout: Checkout,
): Project[] {
  const projects = new Map<string, { tool: BuildTool; folder: string; parts: Map<unknown, FailedTest[]> }>();
  for (const batch of batches) {
    for (const target of batch) {
      const { tool, test } = claim(target, tools, checkout) ?? {};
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

function claim({ failure, test: source }: RerunTarget, tools: readonly BuildTool[], checkout: Checkout) {
  const { name, className, file, report } = failure;
  const reported = { name, className, file, report, source };
  for (const tool of tools) {
    const selection = tool.select(reported, checkout);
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

/** The first of each set of tests that the tool cannot tell apart. */
export function distinct(tests: readonly SelectedTest[]): SelectedTest[] {
  const seen = new Set<string>();
  return tests.filter((test) => !seen.has(filterKey(test)) && seen.add(filterKey(test)));
}

function filterKey({ path, filters }: SelectedTest): string {
  return [path, ...filters].join('\n');
}

/** Tests that passed in the classes of `failing`, and that can run without any that failed. */
export function passingNeighbours(
  failing: readonly FailedTest[],
  { tool, folder, batches }: Project,
  passed: ReadonlySet<string>,
  checkout: Checkout,
): SelectedTest[] {
  const taken = new Set(batches.flat().flatMap((test) => test.filters));
  const classes = new Map(failing.map((test) => [test.className, test]));
  const neighbours = [...classes.values()]
    .slice(0, MAX_CLASSES_OF_PASSING_TESTS)
    .map(({ className, file, report }) =>
      [...passed]
        .filter((id) => id.startsWith(`${className}#`))
        .flatMap((id) => {
          const test = { name: id.slice(className.length + 1), className, file, report, source: undefined };
          const selection = tool.select(test, checkout);
          const isApart =
            selection && !selection.isWide && !selection.filters.some((filter) => taken.has(filter));
          return isApart && selection.project === folder ? [{ ...test, ...selection }] : [];
        }),
    );
  return sampleOf(neighbours);
}
