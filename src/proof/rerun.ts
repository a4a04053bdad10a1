import { isRerunOn } from '../config/options/rerun.js';
import type { Options } from '../config/schema.js';
import type { Rerun } from '../model/test-run.js';
import type { PathResolver } from '../reports/paths.js';
import { BuildError } from '../runners/build-error.js';
import { commandTool } from '../runners/command/command.js';
import { testTools } from '../runners/index.js';
import { deferringInterrupts } from '../runners/process/interrupts.js';
import { openSandbox } from '../runners/sandbox.js';
import { Session } from '../runners/session.js';
import type { TestTool, FileTree } from '../runners/tool.js';
import { messageOf, UserError } from '../system/errors.js';
import type { Log } from '../system/log.js';
import { createMasker } from '../system/secrets.js';
import { counted } from '../system/text.js';
import type { Workspace } from '../system/workspace.js';
import { projectsOf, type Project, type RerunTarget } from './plan.js';
import { ProjectRerun, type Clock, type Findings } from './project-rerun.js';

/** These events run with the base repository's secrets, and the code under test may be a stranger's. */
const PRIVILEGED_EVENTS = ['workflow_run', 'pull_request_target'];
/** Runs that only refine the result start within this share of the time limit. */
const SHARE_FOR_EXTRA_RUNS = 1 / 3;

export type { RerunTarget };

export interface RerunContext {
  workspace: Workspace;
  resolve: PathResolver;
  /** The tests that passed in the build, as `testId` gives them. */
  passed: ReadonlySet<string>;
  options: Options;
  log: Log;
}

/**
 * Runs the failures again under coverage, batch by batch. Undefined when the re-run is off or, after a warning, when
 * it was refused or showed nothing. It never throws.
 */
export async function rerunFailures(
  batches: readonly (readonly RerunTarget[])[],
  context: RerunContext,
): Promise<Rerun | undefined> {
  const { workspace, resolve, options } = context;
  if (!isRerunOn(options) || batches.every((batch) => batch.length === 0)) return undefined;
  try {
    refusePrivilegedEvent();
    const tree = { workspace, resolve, files: new Set(await workspace.listFiles()) };
    const projects = projectsOf(batches, toolsFor(options), tree);
    if (projects.length === 0) throw noToolError(options);
    return await deferringInterrupts((interrupt) => runProjects(projects, tree, context, interrupt));
  } catch (error) {
    warn('The failing tests were not re-run', error, context);
    return undefined;
  }
}

function refusePrivilegedEvent(): void {
  const event = process.env.GITHUB_EVENT_NAME ?? '';
  if (!PRIVILEGED_EVENTS.includes(event)) return;
  throw new UserError(
    `under ${event} that would run a pull request's code beside this repository's secrets. Re-run in the pull_request workflow, and turn rerun off here.`,
  );
}

function toolsFor({ rerun, rerunCommand }: Options): readonly TestTool[] {
  if (rerunCommand) return [commandTool(rerunCommand)];
  return testTools.filter(({ name }) => rerun === 'auto' || rerun === name);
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

async function runProjects(
  projects: readonly Project[],
  tree: FileTree,
  context: RerunContext,
  interrupt: AbortSignal,
): Promise<Rerun | undefined> {
  const { workspace, options, log, passed } = context;
  const clock = startClock(options.rerunTimeout, interrupt);
  const sandbox = await openSandbox(workspace.root);
  const runs = projects.map((project) => {
    const { tool } = project;
    const findings: Findings = { failing: [], passing: [], flaky: [] };
    const session = new Session(project, sandbox, { tree, options, log, invocations: [] });
    const title = `The re-run with ${tool.name}${project.folder === '.' ? '' : ` in ${project.folder}`} failed`;
    const fail = (error: unknown) => warn(title, error, context);
    return { tool, session, findings, fail, rerun: new ProjectRerun(project, session, clock, findings) };
  });
  for (const { rerun, fail } of runs) if (!clock.signal.aborted) await rerun.runFailing().catch(fail);
  for (const { rerun, fail } of runs) if (!clock.signal.aborted) await rerun.runPassing(passed).catch(fail);
  try {
    for (const { session } of runs) await session.close();
    sandbox.remove();
  } catch (error) {
    log.info(`A temporary folder is left behind: ${messageOf(error)}`);
  }
  return combine(runs, log);
}

function startClock(seconds: number, interrupt: AbortSignal): Clock {
  const started = Date.now();
  const timeout = new AbortController();
  const reason = new UserError(`it was ended after ${counted(seconds, 'second')}. Raise rerun-timeout.`);
  setTimeout(() => timeout.abort(reason), seconds * 1000).unref();
  return {
    signal: AbortSignal.any([interrupt, timeout.signal]),
    affords: (milliseconds) => Date.now() - started + milliseconds < seconds * 1000 * SHARE_FOR_EXTRA_RUNS,
  };
}

function combine(runs: readonly { tool: TestTool; findings: Findings }[], log: Log): Rerun | undefined {
  const useful = runs.filter(({ findings }) => findings.failing.length + findings.flaky.length > 0);
  if (useful.length === 0) return undefined;
  const flaky = useful.flatMap(({ findings }) => findings.flaky);
  if (flaky.length > 0) {
    log.info(
      `${counted(flaky.length, 'test')} passed when run apart from the suite: likely flaky, or failing only after other tests.`,
    );
  }
  return {
    tool: [...new Set(useful.map(({ tool }) => tool.name))].join(', '),
    failing: useful.flatMap(({ findings }) => findings.failing),
    passing: useful.flatMap(({ findings }) => findings.passing),
    flaky,
  };
}

function warn(title: string, error: unknown, { options, log }: RerunContext): void {
  const mask = createMasker([options.llmApiKey, options.githubToken]);
  const tail = error instanceof BuildError ? error.tail(mask) : '';
  log.warn(
    `${mask(`${title}: ${messageOf(error)}`)} farloc uses what the build left.${tail && ` The output ended: ${tail}`}`,
  );
}
