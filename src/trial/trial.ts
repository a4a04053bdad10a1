import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { changeSince } from '../changes/from-git.js';
import type { Options } from '../config/schema.js';
import type { Diagnosis } from '../model/diagnosis.js';
import { locate, standardParts, type Parts } from '../pipeline/locate.js';
import { resultsOfRun, runTestCommand, workspaceAfter, type Build } from '../pipeline/run-tests.js';
import { deferringInterrupts } from '../runners/process/interrupts.js';
import { UserError } from '../system/errors.js';
import { silentLog, type Log } from '../system/log.js';
import { createMasker } from '../system/secrets.js';
import { openWorkspace } from '../system/workspace.js';
import { withClone, type Clone } from './clone.js';
import { applyEdits } from './edit.js';
import { recentCommits, slipsOf, type Commit } from './history.js';
import { proofOf, rankOfCause, type Answered } from './score.js';
import type { Seed } from './seeds.js';

/** Slips to try in a commit before the next has its turn. */
const SLIPS_PER_TURN = 3;
/** After this many commits in a row whose tests fail, older ones are taken not to fit today's dependencies. */
const MOST_RED_COMMITS = 5;
/** A run loops when it takes this many times as long as the green one, and these seconds more. */
const LOOP = { factor: 3, seconds: 20 };
/** Maven and Gradle goals that would leave broken code outside the copy. */
const SHIPS_CODE = /^(install|deploy|publish\w*)$/;
const SHOWN_LINES = 20;

export interface Plan {
  words: readonly string[];
  env: NodeJS.ProcessEnv;
  cases: number;
  seconds: number;
}

export interface TrialCase extends Answered {
  commit: string;
  /** The ranking alone, which is all that `min-confidence` bears on. */
  unproved: Diagnosis;
}

export interface Trial {
  cases: TrialCase[];
  /** Slips that failed no test, did not build, or looped. */
  wasted: number;
  /** Commits whose tests fail as they are. */
  redCommits: number;
  endedBy: 'cases' | 'time' | 'history' | 'interrupt';
}

/** Breaks recent commits in a copy of the repository, and diagnoses each. `report` gets what was done, however it ends. */
export async function runTrial(
  folder: string,
  plan: Plan,
  options: Options,
  log: Log,
  report: (trial: Trial) => void,
): Promise<void> {
  const goal =
    /(^|[\\/])(mvn|gradle)/.test(plan.words[0] ?? '') && plan.words.find((word) => SHIPS_CODE.test(word));
  if (goal)
    throw new UserError(
      `"${goal}" would ship the code that a trial breaks. Give a command that only tests, such as mvn verify.`,
    );
  const workspace = openWorkspace(folder);
  const commits = await recentCommits(workspace.root);
  log.info('Copying the repository and its dependencies. Your checkout stays as it is.');
  await deferringInterrupts((interrupt) =>
    withClone(workspace, plan, async (clone) =>
      report(await new Breaker(clone, plan, options, log, interrupt).run(commits)),
    ),
  );
}

/** A commit whose tests pass, with the slips not yet tried in it. */
interface Subject extends Commit {
  slips: Seed[];
  loopMs: number;
}

class Breaker {
  private readonly trial: Omit<Trial, 'endedBy'> = { cases: [], wasted: 0, redCommits: 0 };
  private readonly deadline: number;
  private readonly warned = new Set<string>();
  private hasPassed = false;

  constructor(
    private readonly clone: Clone,
    private readonly plan: Plan,
    private readonly options: Options,
    private readonly log: Log,
    private readonly interrupt: AbortSignal,
  ) {
    this.deadline = Date.now() + plan.seconds * 1000;
  }

  /** Each commit gives one case before any gives a second. */
  async run(commits: readonly Commit[]): Promise<Trial> {
    let subjects: Subject[] = [];
    let redInARow = 0;
    for (const commit of commits) {
      if (this.ending() || redInARow === MOST_RED_COMMITS) break;
      await this.clone.checkOut(commit.id);
      const slips = await slipsOf(commit, this.clone.root, this.options);
      // The newest commit shows whether the command works here at all.
      if (slips.length === 0 && this.hasPassed) continue;
      const loopMs = await this.checkGreen(commit);
      redInARow = loopMs === undefined ? redInARow + 1 : 0;
      if (loopMs === undefined) continue;
      const subject = { ...commit, slips, loopMs };
      if (await this.breakOnce(subject)) subjects.push(subject);
    }
    while (subjects.length > 0 && !this.ending()) {
      for (const subject of subjects) await this.breakOnce(subject);
      subjects = subjects.filter(({ slips }) => slips.length > 0);
    }
    return { ...this.trial, endedBy: this.ending() ?? 'history' };
  }

  private ending(): Trial['endedBy'] | undefined {
    if (this.trial.cases.length >= this.plan.cases) return 'cases';
    if (this.interrupt.aborted) return 'interrupt';
    return Date.now() >= this.deadline ? 'time' : undefined;
  }

  /** If the commit's tests pass, the time after which a run of them is taken to loop. */
  private async checkGreen({ id }: Commit): Promise<number | undefined> {
    const started = Date.now();
    return this.test(Infinity, async (build, testCount) => {
      if (!build.failed && testCount > 0) {
        this.hasPassed = true;
        return LOOP.factor * (Date.now() - started) + LOOP.seconds * 1000;
      }
      if (!this.hasPassed) throw new UserError(this.whyNoTrial(id, build));
      this.trial.redCommits++;
      this.log.info(`Skipped ${short(id)}: its tests fail as it is.`);
      return Promise.resolve(undefined);
    });
  }

  private whyNoTrial(id: string, { failed, logFile }: Build): string {
    const output = logFile === undefined ? '' : readFileSync(logFile, 'utf8');
    const end = createMasker([this.options.llmApiKey])(output)
      .trimEnd()
      .split('\n')
      .slice(-SHOWN_LINES)
      .join('\n');
    const cause = failed
      ? `The command fails in a copy of ${short(id)}, before anything is broken. A trial needs a last commit whose tests pass.`
      : 'The command passed, but gave no test results. If farloc does not know its test tool, have it write JUnit XML.';
    return end === '' ? cause : `${cause} Its output ends:\n${end}`;
  }

  /** Whether a slip made a case. */
  private async breakOnce(subject: Subject): Promise<boolean> {
    for (let tries = 0; tries < SLIPS_PER_TURN && !this.ending(); tries++) {
      const slip = subject.slips.shift();
      if (!slip) break;
      // Two slips in one line would be nearly the same case.
      subject.slips = subject.slips.filter(
        ({ edit, line }) => edit.path !== slip.edit.path || line !== slip.line,
      );
      await this.clone.checkOut(subject.id);
      const file = join(this.clone.root, slip.edit.path);
      writeFileSync(file, applyEdits(readFileSync(file, 'utf8'), [slip.edit]));
      const diagnoses = await this.test(subject.loopMs, async (build, _, failing) =>
        failing > 0 ? this.diagnose(subject, build) : undefined,
      );
      if (diagnoses) return this.keep({ ...diagnoses, commit: subject.id, faults: [slip.fault] }, slip);
      if (!this.ending()) this.trial.wasted++;
    }
    return false;
  }

  private keep(found: TrialCase, { edit, line }: Seed): true {
    const rank = rankOfCause(found);
    const proof = { right: ', and proved', elsewhere: ', but other code was proved', none: '' }[
      proofOf(found) ?? 'none'
    ];
    const verdict = `${rank === Infinity ? 'not listed' : `ranked ${rank}`}${proof}`;
    this.log.info(
      `Case ${this.trial.cases.push(found)} of ${this.plan.cases}: ${short(found.commit)}, ${edit.operator} at ${edit.path}:${line}: ${verdict}.`,
    );
    for (const warning of found.diagnosis.warnings)
      if (this.warned.size < this.warned.add(warning).size) this.log.warn(warning);
    return true;
  }

  /** Undefined for a slip that did not build, and for a diagnosis that was cut short. */
  private async diagnose(
    { parent }: Commit,
    build: Build,
  ): Promise<Pick<TrialCase, 'diagnosis' | 'unproved'> | undefined> {
    const { root, env } = this.clone;
    const secondsLeft = Math.ceil((this.deadline - Date.now()) / 1000);
    const options = {
      ...this.options,
      rerunTimeout: Math.max(1, Math.min(this.options.rerunTimeout, secondsLeft)),
    };
    const host = { log: silentLog, build, loadChange: () => changeSince(parent, openWorkspace(root), false) };
    let rerun: ReturnType<Parts['rerunFailures']> | undefined;
    const parts: Parts = {
      ...standardParts,
      rerunFailures: (...args) => (rerun ??= standardParts.rerunFailures(...args)),
    };
    const diagnosis = await withEnvironment(env, () => locate(root, options, host, parts));
    if (this.ending() || diagnosis.outcome === 'build-failed') return undefined;
    const isProved = diagnosis.suspects.some(({ proof }) => proof);
    return {
      diagnosis,
      unproved: isProved ? await locate(root, { ...options, prove: false }, host, parts) : diagnosis,
    };
  }

  /** Undefined if the command had to be ended. */
  private test<Value>(
    limitMs: number,
    afterwards: (build: Build, testCount: number, failing: number) => Promise<Value>,
  ): Promise<Value | undefined> {
    const { root, words, env } = this.clone;
    const timeUp = AbortSignal.timeout(Math.max(0, Math.min(limitMs, this.deadline - Date.now())));
    const nowhere = () => new Writable({ write: (_chunk, _encoding, done) => done() });
    const command = { words, cwd: root, env, stdout: nowhere(), stderr: nowhere(), signal: timeUp };
    return runTestCommand(command, this.hasPassed ? silentLog : this.log, async (ending, build) => {
      if (ending.interrupted || (ending.signal !== null && timeUp.aborted)) return undefined;
      const results = await resultsOfRun(
        build.watched ?? [],
        workspaceAfter(build, root),
        this.options.testReports,
        silentLog,
      );
      return afterwards(build, results.testCount, results.failures.length);
    });
  }
}

/** The re-run starts its tools in this process's environment, whose paths lead to the user's checkout. */
async function withEnvironment<Value>(env: NodeJS.ProcessEnv, work: () => Promise<Value>): Promise<Value> {
  const own = process.env;
  process.env = { ...env };
  try {
    return await work();
  } finally {
    process.env = own;
  }
}

function short(commit: string): string {
  return commit.slice(0, 7);
}
