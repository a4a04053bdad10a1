import { rmSync } from 'node:fs';
import { Command } from 'commander';
import { UserError } from '../src/system/errors.js';
import type { Fault } from '../src/trial/edit.js';
import { Draws } from '../src/trial/random.js';
import { log, runCommand } from './command.js';
import { markBuilt, placesOf } from './pulls/case.js';
import { makers, type Bench, type Made, type Size } from './pulls/kinds.js';
import { KINDS, readManifest, writeManifest, type Entry, type Kind } from './pulls/manifest.js';
import { packages, type Package } from './pulls/packages.js';
import { greenRelease, type GreenRelease } from './pulls/release.js';
import { Step } from './pulls/step.js';
import { checksumOf, hunksBetween } from './pulls/tree.js';
import { checkOut, runSuite, type SuiteRun } from './pulls/workspace.js';

const CASES_PER_PACKAGE = 7;
/** A step that a kind cannot use hands it on to another, this many in all. */
const STEPS_PER_CASE = 2;

type Slot = [Kind, Size];

/** The packages on each side of the lock take these in turn. */
const ROTATION: Slot[][] = [
  [
    ['constant', 'small'],
    ['red-base', 'small'],
    ['two-bugs', 'large'],
  ],
  [
    ['constant', 'large'],
    ['build', 'small'],
    ['red-base', 'large'],
  ],
  [
    ['constant', 'small'],
    ['build', 'large'],
    ['two-bugs', 'large'],
  ],
  [
    ['constant', 'large'],
    ['red-base', 'small'],
    ['build', 'large'],
  ],
];
/** These make up a package's number when its own kinds cannot be had. */
const SPARES: Slot[] = [
  ['slip', 'large'],
  ['slip', 'small'],
  ['slip', 'large'],
  ['two-bugs', 'small'],
  ['slip', 'small'],
  ['constant', 'large'],
];

function slotsOf(subject: Package): Slot[] {
  const turn = packages.filter(({ locked }) => locked === subject.locked).indexOf(subject);
  const resources: Slot[] = subject.resources
    ? [
        ['resource', 'small'],
        ['resource', 'large'],
      ]
    : [];
  return [
    ['slip', 'large'],
    ['slip', 'small'],
    ['omission', 'large'],
    ...(ROTATION[turn % ROTATION.length] ?? []),
    ...resources,
    ['release', 'large'],
  ];
}

/** Makes one package's cases. No draw depends on what farloc says of a case. */
class Generator {
  private readonly runs = new Map<string, SuiteRun>();
  private readonly claimed = new Set<string>();
  /** The checksum of what the next case's folder holds. */
  private checkedOut = '';

  constructor(
    private readonly subject: Package,
    private readonly cases: Entry[],
    private readonly marks: Pick<Entry, 'extra'> = {},
  ) {
    for (const fault of cases.flatMap(({ bugs }) => bugs.flat())) this.claim(fault);
  }

  async generate(): Promise<void> {
    await this.add(slotsOf(this.subject));
    for (const slot of SPARES) if (this.cases.length < CASES_PER_PACKAGE) await this.add([slot]);
  }

  async add(slots: readonly Slot[]): Promise<void> {
    const steps = await this.steps();
    for (const slot of slots) {
      const isNew = ({ from }: Step) =>
        !this.cases.some((entry) => entry.kind === 'release' && entry.from === from.version);
      if (slot[0] === 'release') for (const step of steps.filter(isNew)) await this.fill(slot, [step]);
      else await this.fill(slot, steps);
    }
    rmSync(placesOf(this.nextId()).workspace, { recursive: true, force: true });
  }

  private claim({ path, lines }: Fault): boolean {
    return this.claimed.size < this.claimed.add(`${path} ${lines[0]}`).size;
  }

  private async steps(): Promise<Step[]> {
    const releases: GreenRelease[] = [];
    for (const version of this.subject.releases) releases.push(await greenRelease(this.subject, version));
    return releases.slice(1).map((to, index) => new Step(this.subject, releases[index] ?? to, to));
  }

  private nextId(): string {
    return `${this.subject.name}-${this.cases.length + 1}`;
  }

  private async fill([kind, size]: Slot, steps: readonly Step[]): Promise<void> {
    const draws = new Draws(`${this.nextId()} ${kind} ${size}`);
    for (const step of draws.shuffled(steps).slice(0, STEPS_PER_CASE)) {
      const made = await makers[kind](this.benchFor(step, draws), size);
      if (made) return this.keep(kind, step, made);
    }
    log.info(`${this.subject.name}: no ${size} ${kind} case.`);
  }

  private benchFor(step: Step, draws: Draws): Bench {
    return {
      step,
      draws,
      claim: (fault) => this.claim(fault),
      run: async ({ base, head }) => {
        const checksum = checksumOf(base, head);
        const run = this.runs.get(checksum) ?? (await this.runAnew({ base, head }));
        this.runs.set(checksum, run);
        return run;
      },
    };
  }

  /** In the folder that the case will have, because reports hold absolute paths. */
  private async runAnew({ base, head }: ReturnType<Step['trees']>): Promise<SuiteRun> {
    const { workspace } = placesOf(this.nextId());
    await checkOut(this.subject, workspace, base, head);
    this.checkedOut = `${workspace} ${checksumOf(base, head)}`;
    return runSuite(this.subject, workspace);
  }

  private async keep(kind: Kind, step: Step, made: Made): Promise<void> {
    const { recipe, bugs, inDiff } = made;
    const { base, head } = step.trees(recipe);
    const [id, checksum] = [this.nextId(), checksumOf(base, head)];
    const isInPlace = this.checkedOut === `${placesOf(id).workspace} ${checksum}`;
    const run = isInPlace ? made.run : await this.runAnew({ base, head });
    const hunks = hunksBetween(base, head).length;
    const entry: Entry = {
      id,
      kind,
      from: step.from.version,
      to: step.to.version,
      ...recipe,
      checksum,
      hunks,
      bugs,
      inDiff,
      onBase: onBaseOf(kind, run, step),
      failing: run.failed.size,
      ...this.marks,
    };
    markBuilt(entry, run.log);
    this.cases.push(entry);
    writeManifest(this.subject, this.cases);
    log.info(`${id}: ${kind}, ${hunks} hunks, after ${this.runs.size} test runs.`);
  }
}

function onBaseOf(kind: Kind, { failed }: SuiteRun, step: Step): Entry['onBase'] {
  if (kind === 'build') return null;
  if (kind === 'red-base') return 'fails';
  // A parameterised Java test may have an object's address in its name.
  const stable = (id: string) => id.replace(/@[\da-f]{5,8}\b/g, '');
  const passed = new Set([...step.from.passed].map(stable));
  const passing = [...failed.keys()].filter((id) => passed.has(stable(id))).length;
  return passing === failed.size ? 'passes' : passing > 0 ? 'mixed' : 'absent';
}

function slotOf(text: string): Slot {
  const [name, size] = text.split(':');
  const kind = KINDS.find((one) => one === name);
  if (kind && (size === 'small' || size === 'large')) return [kind, size];
  throw new UserError(
    `add must be a kind (${KINDS.join(', ')}), a colon, and small or large, but got "${text}".`,
  );
}

await runCommand(
  new Command('bench:pulls:generate')
    .description("Draws the benchmark's cases anew, and writes their manifests.")
    .argument('[packages...]', 'only these')
    .option('--add <kind:size...>', 'keep the cases, and draw these too, such as constant:small')
    .option('--extra', 'with --add: keep the new cases out of the headline figures')
    .action(async (names: string[], { add, ...marks }: { add?: string[]; extra?: true }) => {
      const unknown = names.find((name) => !packages.some((subject) => subject.name === name));
      if (unknown) throw new UserError(`bench/pulls/packages.ts has no package "${unknown}".`);
      for (const subject of packages.filter(({ name }) => names.length === 0 || names.includes(name))) {
        if (add) await new Generator(subject, readManifest(subject), marks).add(add.map(slotOf));
        else await new Generator(subject, []).generate();
      }
    }),
);
