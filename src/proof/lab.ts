import { isRerunOn } from '../config/options/rerun.js';
import type { Options } from '../config/schema.js';
import type { TestRun } from '../model/test-run.js';
import { BuildError } from '../runners/build-error.js';
import { deferringInterrupts } from '../runners/process/interrupts.js';
import { openSandbox, type FileContents, type SandboxCopy } from '../runners/sandbox.js';
import { Session } from '../runners/session.js';
import type { FileTree, Invocation, SelectedTest, TestTool } from '../runners/tool.js';
import { messageOf, UserError } from '../system/errors.js';
import type { Log } from '../system/log.js';
import { createMasker } from '../system/secrets.js';
import { counted } from '../system/text.js';

/** These events run with the base repository's secrets, and the code under test may be a stranger's. */
const PRIVILEGED_EVENTS = ['workflow_run', 'pull_request_target'];

export interface LabSetting {
  options: Options;
  log: Log;
  invocations: readonly Invocation[];
}

/** One tool in one folder of the workspace. */
export interface Site {
  tool: TestTool;
  folder: string;
  tree: FileTree;
}

export interface Trial {
  measure?: boolean;
  whole?: boolean;
  /** In place of the checkout's. */
  files?: FileContents;
  /** Past this the run counts as a timeout, and others may follow. */
  limitMs?: number;
}

export class OutOfTime extends UserError {}

/** Gives `work` a lab, and removes all of it afterwards, also when farloc is interrupted. */
export async function withLab<T>(setting: LabSetting, work: (lab: Lab) => Promise<T>): Promise<T> {
  if (!isRerunOn(setting.options)) return work(new Lab(setting, new AbortController().signal));
  return deferringInterrupts(async (interrupt) => {
    const lab = new Lab(setting, interrupt);
    // A stage that runs no test does not heed the signal, and is not waited for.
    const interrupted = new Promise<never>((_, reject) => {
      interrupt.addEventListener('abort', () => reject(new UserError(messageOf(interrupt.reason))));
    });
    try {
      return await Promise.race([work(lab), interrupted]);
    } finally {
      await lab.close();
    }
  });
}

/** Where all tests of one diagnosis run: one sandbox, made on first need, and one allowance of time. */
export class Lab {
  readonly mask: (text: string) => string;
  /** How long the latest run took. */
  lastRunMs = 0;
  slowestRunMs = 0;
  runs = 0;
  private spentMs = 0;
  private opening: Promise<SandboxCopy> | undefined;
  private running: Promise<unknown> | undefined;
  private readonly sessions = new Map<string, Session>();

  constructor(
    readonly setting: LabSetting,
    private readonly interrupt: AbortSignal,
  ) {
    this.mask = createMasker([setting.options.llmApiKey, setting.options.githubToken]);
  }

  /** Only running tests uses time up, so a slow model takes none from the proofs. */
  get msLeft(): number {
    return this.setting.options.rerunTimeout * 1000 - this.spentMs;
  }

  /** Throws a UserError where the project's code must not run. */
  async sandbox({ workspace }: Pick<FileTree, 'workspace'>): Promise<SandboxCopy> {
    const event = process.env.GITHUB_EVENT_NAME ?? '';
    if (PRIVILEGED_EVENTS.includes(event)) {
      throw new UserError(
        `under ${event} that would run a pull request's code beside this repository's secrets. Re-run in the pull_request workflow, and turn rerun off here.`,
      );
    }
    return (this.opening ??= openSandbox(workspace.root));
  }

  /** Its messages are masked, and name the checkout's paths. Throws OutOfTime at `rerun-timeout`. */
  async run(site: Site, tests: readonly SelectedTest[], trial: Trial = {}): Promise<TestRun> {
    const { measure = false, whole = false, files = new Map<string, never>(), limitMs = Infinity } = trial;
    const sandbox = await this.sandbox(site.tree);
    const key = `${site.tool.name} ${site.folder}`;
    const session =
      this.sessions.get(key) ?? new Session(site, sandbox, { ...this.setting, tree: site.tree });
    this.sessions.set(key, session);
    const run = await this.timed(limitMs, (signal) => {
      sandbox.set(files);
      this.runs++;
      return session.run(tests, { measure, whole, signal });
    });
    if (!run) return { status: 'timeout', output: '' };
    this.slowestRunMs = Math.max(this.slowestRunMs, this.lastRunMs);
    const shown = (text: string) => this.mask(sandbox.outward(text));
    if (run.status !== 'complete') return { ...run, output: shown(run.output) };
    const outcomes = run.tests.map((one) => (one.message ? { ...one, message: shown(one.message) } : one));
    return { ...run, tests: outcomes, output: shown(run.output) };
  }

  /** Charges `work` to the allowance. Undefined if it was ended at `limitMs`. */
  async timed<T>(limitMs: number, work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    const { msLeft } = this;
    const outOfTime = new OutOfTime(
      `it was ended after ${counted(this.setting.options.rerunTimeout, 'second')}. Raise rerun-timeout.`,
    );
    this.interrupt.throwIfAborted();
    if (msLeft <= 0) throw outOfTime;
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(outOfTime), Math.min(limitMs, msLeft));
    const started = Date.now();
    try {
      const result = await (this.running = work(AbortSignal.any([this.interrupt, limit.signal])));
      limit.signal.throwIfAborted();
      return result;
    } catch (error) {
      if (!limit.signal.aborted) throw error;
      if (limitMs < msLeft) return undefined;
      this.spentMs = Infinity;
      throw outOfTime;
    } finally {
      clearTimeout(timer);
      this.lastRunMs = Date.now() - started;
      this.spentMs += this.lastRunMs;
    }
  }

  /** A warning for an error of a run, with the end of its output. */
  warn(title: string, error: unknown, consequence: string): void {
    if (this.interrupt.aborted) return;
    const tail = error instanceof BuildError ? error.tail(this.mask) : '';
    const cause = this.mask(`${title}: ${messageOf(error)}`);
    this.setting.log.warn(`${cause} ${consequence}${tail && ` The output ended: ${tail}`}`);
  }

  async close(): Promise<void> {
    await this.running?.catch(() => undefined);
    for (const session of this.sessions.values()) await session.close();
    try {
      (await this.opening?.catch(() => undefined))?.remove();
    } catch (error) {
      this.setting.log.info(`A temporary folder is left behind: ${messageOf(error)}`);
    }
  }
}
