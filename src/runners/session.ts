import { lstatSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Options } from '../config/schema.js';
import type { TestRun } from '../model/test-run.js';
import { walk } from '../reports/reading/walk.js';
import { messageOf } from '../system/errors.js';
import type { Log } from '../system/log.js';
import { withoutSecrets } from '../system/secrets.js';
import { runCommand } from './process/run.js';
import type { SandboxCopy } from './sandbox.js';
import type { FileTree, Invocation, SelectedTest, TestTool } from './tool.js';

const MAY_BE_REPORT = /\.(xml|info|lcov|out|cov|coverprofile)$|(^|\/)(cover[^/]*\.txt|lcov\.dat)$/;
/** Sources, dependencies and compiler output: large, and no test run reports to them. */
const NO_REPORTS_HERE =
  /(^|\/)(src\/(main|test)|site-packages|\.(gradle|m2)|target\/(test-)?classes|build\/(classes|resources))$/;

export interface Setting {
  tree: FileTree;
  options: Pick<Options, 'rerunArgs' | 'python' | 'llmApiKey' | 'githubToken'>;
  log: Log;
  invocations: readonly Invocation[];
}

export interface RunRequest {
  measure: boolean;
  whole?: boolean;
  signal: AbortSignal;
}

/** The runs of one tool in one folder of the sandbox. */
export class Session {
  readonly tool: TestTool;
  private readonly folder: string;
  private readonly shared: string;
  private readonly cleanUps: (() => Promise<void> | void)[] = [];

  constructor(
    project: { tool: TestTool; folder: string },
    private readonly sandbox: SandboxCopy,
    readonly setting: Setting,
  ) {
    this.tool = project.tool;
    this.folder = join(sandbox.root, project.folder);
    this.shared = mkdtempSync(join(sandbox.home, 'project-'));
  }

  /** Runs the tests once, on the sandbox's files as they are now. */
  run(tests: readonly SelectedTest[], { measure, whole = false, signal }: RunRequest): Promise<TestRun> {
    const { tool, sandbox, folder, shared } = this;
    const { tree, options, log, invocations } = this.setting;
    const scratch = mkdtempSync(join(shared, 'run-'));
    const env = this.environment();
    const roots = [sandbox.root, ...(tool.mayUseCheckout ? [tree.workspace.root] : [])];
    const reports = () => new Map(roots.flatMap((root) => [...reportsIn(root)]));
    const before = reports();
    return tool.run(tests, {
      ...tree,
      resolve: (path, hints) =>
        tree.resolve(sandbox.outward(path), {
          ...hints,
          roots: hints?.roots?.map((root) => sandbox.outward(root)) ?? [],
        }),
      ...{ sandbox, folder, scratch, shared, env, log, measure, whole },
      args: (options.rerunArgs ?? []).map((word) => sandbox.inward(word)),
      python: options.python,
      invocations: invocations.filter((invocation) => invocation.tool === tool.name),
      run: (command) => runCommand(command, { cwd: command.folder ?? folder, env, signal }),
      written: () => [
        ...[...reports()].flatMap(([file, state]) => (before.get(file) === state ? [] : file)),
        ...[...walk(scratch, '', () => false)].map((path) => join(scratch, path)),
      ],
      onClose: (cleanUp) => void this.cleanUps.push(cleanUp),
    });
  }

  async close(): Promise<void> {
    for (const cleanUp of this.cleanUps.splice(0)) {
      try {
        await cleanUp();
      } catch (error) {
        this.setting.log.info(`Cleaning up after ${this.tool.name} failed: ${messageOf(error)}`);
      }
    }
  }

  private environment(): NodeJS.ProcessEnv {
    const { llmApiKey, githubToken } = this.setting.options;
    const variables = Object.entries(withoutSecrets(process.env, [llmApiKey, githubToken]));
    const moved = variables.map(([name, value]) => [name, value && this.sandbox.inward(value)] as const);
    return { ...Object.fromEntries(moved), PWD: this.folder };
  }
}

/** Each file that may be a report, with what changes when it is written. */
function reportsIn(root: string): Map<string, string> {
  const paths = [...walk(root, '', (folder) => NO_REPORTS_HERE.test(folder))];
  return new Map(
    paths
      .filter((path) => MAY_BE_REPORT.test(path))
      .map((path) => {
        const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
        return [join(root, path), [stats?.size, stats?.mtimeMs, stats?.ctimeMs].join()];
      }),
  );
}
