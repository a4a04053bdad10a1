import { isRerunOn } from '../config/options/rerun.js';
import type { Options } from '../config/schema.js';
import type { Rerun } from '../model/test-run.js';
import type { FileTree } from '../runners/tool.js';
import { UserError } from '../system/errors.js';
import { projectsOf, toolsFor, type RerunTarget } from './plan.js';
import { ProjectRerun, type Surroundings } from './project-rerun.js';

const CONSEQUENCE = 'farloc uses what the build left.';

export interface RerunContext extends Surroundings {
  tree: FileTree;
  options: Options;
}

/**
 * Runs the failures again under coverage. Undefined when the re-run is off or, after a warning, when it was refused
 * or showed nothing. It never throws.
 */
export async function rerunFailures(
  batches: readonly (readonly RerunTarget[])[],
  context: RerunContext,
): Promise<Rerun | undefined> {
  const { lab, tree, options } = context;
  if (!isRerunOn(options) || batches.every((batch) => batch.length === 0)) return undefined;
  try {
    const projects = projectsOf(batches, toolsFor(options), tree);
    if (projects.length === 0) throw noToolError(options);
    await lab.sandbox(tree);
    const reruns = projects.map((project) => new ProjectRerun(project, context));
    const forProofs = options.prove === false ? [] : (['reproduceRest'] as const);
    for (const step of ['measure', 'examinePassed', ...forProofs] as const) {
      for (const rerun of reruns) {
        const { tool, folder } = rerun.project;
        const title = `The re-run with ${tool.name}${folder === '.' ? '' : ` in ${folder}`} failed`;
        if (lab.msLeft > 0)
          await rerun[step]().catch((error: unknown) => lab.warn(title, error, CONSEQUENCE));
      }
    }
    return combine(reruns);
  } catch (error) {
    lab.warn('The failing tests were not re-run', error, CONSEQUENCE);
    return undefined;
  }
}

function noToolError(options: Options): UserError {
  if (options.rerunCommand) {
    return new UserError(
      'the reports lack what the placeholders of rerun-command need. Use other placeholders.',
    );
  }
  const names = toolsFor(options).map(({ name }) => name);
  return new UserError(
    `none of them is in a project of the workspace that ${names.join(' or ')} can run. Check out the code that was tested, or set rerun-command.`,
  );
}

function combine(reruns: readonly ProjectRerun[]): Rerun | undefined {
  const useful = reruns.filter(({ found }) => found.reproduced.length + found.flaky.length > 0);
  if (useful.length === 0) return undefined;
  return {
    tool: [...new Set(useful.map(({ project }) => project.tool.name))].join(', '),
    failing: useful.flatMap(({ found }) => found.failing),
    passing: useful.flatMap(({ found }) => found.passing),
    flaky: useful.flatMap(({ found }) => found.flaky),
    reproduced: useful.flatMap(({ found }) => found.reproduced),
  };
}
