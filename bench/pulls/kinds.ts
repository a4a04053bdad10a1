import type { Fault } from '../../src/trial/edit.js';
import type { Draws } from '../../src/trial/random.js';
import type { Family, Seed } from '../../src/trial/seeds.js';
import { ddmin } from './ddmin.js';
import type { Kind, Recipe } from './manifest.js';
import { isInDiff, placeOf, type Step } from './step.js';
import { hunksBetween, linesIn, withHunks, type Hunk, type Tree } from './tree.js';
import type { SuiteRun } from './workspace.js';

/** Seeds to try for one case, and sets of hunks to try for a small head that is green. */
const TRIES = { seeds: 4, heads: 2 };
/** How many causes a real release may have, and the test runs and hunks that each may take. */
const RELEASE = { causes: 3, runs: 14, hunks: 3 };

export type Size = 'small' | 'large';

/** What a kind makes its case with. */
export interface Bench {
  step: Step;
  draws: Draws;
  /** Runs the tests on a head. The same trees are run only once. */
  run(trees: { base: Tree; head: Tree }): Promise<SuiteRun>;
  /** Whether the package has no case with this fault yet. It then counts as used. */
  claim(fault: Fault): boolean;
}

export interface Made {
  recipe: Recipe;
  bugs: Fault[][];
  inDiff: boolean;
  run: SuiteRun;
}

type Maker = (bench: Bench, size: Size) => Promise<Made | undefined>;

/** Up to `count` of the release's own hunks with which the old tests pass. Fewer if the draws fail. */
async function harmlessHunks(
  bench: Bench,
  count: number,
  among?: (hunk: Hunk) => boolean,
): Promise<number[]> {
  const { step, draws } = bench;
  const usable = [...step.hunks.entries()].filter(([, hunk]) => hunk.lines && step.isCode(hunk.path));
  for (let tries = 0; tries < TRIES.heads && count > 0; tries++) {
    const drawn = draws.shuffled(usable);
    const first = drawn.find(([, hunk]) => among?.(hunk) ?? true);
    if (!first) break;
    const take = [first, ...drawn.filter((other) => other !== first)]
      .slice(0, Math.max(1, count - tries))
      .map(([index]) => index)
      .sort((a, b) => a - b);
    if ((await bench.run(step.trees({ take, edits: [] }))).status === 'green') return take;
  }
  return [];
}

async function firstThatFails(
  bench: Bench,
  take: Recipe['take'],
  seeds: readonly Seed[],
  expected: SuiteRun['status'],
): Promise<Made | undefined> {
  let tries = 0;
  for (const { edit, fault } of bench.draws.mixed(seeds, (seed) => seed.edit.operator)) {
    const recipe = { take, edits: [edit] };
    const trees = bench.step.trees(recipe);
    if (!isInDiff(fault, trees.base, trees.head) || !bench.claim(fault)) continue;
    const run = await bench.run(trees);
    if (run.status === expected) return { recipe, bugs: [[fault]], inDiff: true, run };
    if (++tries === TRIES.seeds) break;
  }
  return undefined;
}

/** A mistake in a line that the release changes. Where it has none to offer, the mistake is a change of its own. */
function seeded(family: Family | 'resource'): Maker {
  return async (bench, size) => {
    const { step, draws } = bench;
    let take: Recipe['take'] = 'all';
    if (size === 'small') {
      const changed =
        family === 'slip' && draws.fraction() < 2 / 3 ? await step.seeds('all', family) : undefined;
      const holdsSeed = ({ path, lines }: Hunk) =>
        changed?.some(
          ({ edit, line, baseLine }) =>
            !baseLine &&
            edit.path === path &&
            line > (lines?.new.start ?? 0) &&
            line <= (lines?.new.end ?? 0),
        ) ?? true;
      take = await harmlessHunks(bench, Math.floor(draws.fraction() * 3) + (changed ? 1 : 0), holdsSeed);
    }
    const seeds = await step.seeds(take, family);
    const expected = family === 'build' ? 'broken' : 'red';
    const made = await firstThatFails(
      bench,
      take,
      seeds.filter(({ baseLine }) => !baseLine),
      expected,
    );
    const hasRoom = take === 'all' ? family !== 'slip' : take.length < 3;
    return (
      made ??
      (hasRoom
        ? firstThatFails(
            bench,
            take,
            seeds.filter(({ baseLine }) => baseLine),
            expected,
          )
        : undefined)
    );
  };
}

/** The release without one hunk of a function that its tests run. */
const omission: Maker = async (bench) => {
  const { step, draws } = bench;
  let tries = 0;
  for (const [omit, hunk] of draws.shuffled([...step.hunks.entries()])) {
    const { path, lines } = hunk;
    if (!lines || !step.isCode(path) || !(await placeOf(hunk, step.from.tree)).isInFunction) continue;
    if (
      !linesIn(step.to.tree, path).some(
        (_, index) => index >= lines.new.start && index < lines.new.end && step.to.runs(path, index + 1),
      )
    )
      continue;
    const recipe: Recipe = { take: 'all', omit, edits: [] };
    const trees = step.trees(recipe);
    const [start, end] = [lines.new.start, lines.new.start + lines.old.end - lines.old.start];
    const { isInFunction, ...fault } = await placeOf(
      { path, lines: { ...lines, old: { start, end } } },
      trees.head,
    );
    if (!isInFunction || !bench.claim(fault)) continue;
    const run = await bench.run(trees);
    if (run.status === 'red') return { recipe, bugs: [[fault]], inDiff: false, run };
    if (++tries === TRIES.seeds) break;
  }
  return undefined;
};

/** The release against the tests before it. A cause is a smallest set of hunks without which a failing test passes. */
const release: Maker = async (bench) => {
  const { step } = bench;
  const recipe: Recipe = { take: 'all but tests', edits: [] };
  const { base, head } = step.trees(recipe);
  const run = await bench.run({ base, head });
  if (run.status !== 'red') return undefined;
  const code = hunksBetween(head, base).filter(({ path }) => step.isCode(path));
  const without = (undone: readonly Hunk[]) => bench.run({ base, head: withHunks(head, base, undone) });
  const bugs: Fault[][] = [];
  let unexplained = [...run.failed.keys()];
  for (let [test] = unexplained; test !== undefined; [test] = unexplained) {
    if (bugs.length === RELEASE.causes) return undefined;
    let runs = 0;
    const guilty = await ddmin(
      code,
      async (undone) => ++runs <= RELEASE.runs && (await without(undone)).passed.has(test),
    );
    if (guilty.length > RELEASE.hunks || guilty.some(({ lines }) => !lines)) return undefined;
    const { passed } = await without(guilty);
    if (runs > RELEASE.runs || !passed.has(test)) return undefined;
    unexplained = unexplained.filter((id) => !passed.has(id));
    const places = await Promise.all(guilty.map((hunk) => placeOf(hunk, head)));
    bugs.push(places.map(({ path, lines, unit }) => ({ path, lines, unit })));
  }
  return { recipe, bugs, inDiff: true, run };
};

/** The slip is in the base too, and the head fails just as the base does. The change touches no test. */
const redBase: Maker = async (bench, size) => {
  const { step, draws } = bench;
  const isAllGreen =
    size === 'large' &&
    (await bench.run(step.trees({ take: 'all but tests', edits: [] }))).status === 'green';
  const take = isAllGreen
    ? 'all but tests'
    : await harmlessHunks(bench, 1 + Math.floor(draws.fraction() * 3));
  if (take.length === 0) return undefined;
  const inBase = await step.seeds([], 'slip');
  const keyOf = ({ edit }: Seed, line: number | undefined) =>
    `${edit.path} ${line ?? ''} ${edit.operator} ${edit.length}`;
  let tries = 0;
  for (const seed of draws.mixed(await step.seeds(take, 'slip'), ({ edit }) => edit.operator)) {
    const twin = inBase.find((other) => keyOf(other, other.line) === keyOf(seed, seed.baseLine));
    if (!twin) continue;
    const recipe: Recipe = { take, edits: [seed.edit], baseEdits: [twin.edit] };
    const { base, head } = step.trees(recipe);
    if (isInDiff(seed.fault, base, head) || !bench.claim(seed.fault)) continue;
    const onBase = await bench.run({ base, head: base });
    const run = onBase.status === 'red' ? await bench.run({ base, head }) : undefined;
    if (run?.status === 'red' && [...run.failed.keys()].every((id) => onBase.failed.has(id)))
      return { recipe, bugs: [[seed.fault]], inDiff: false, run };
    if (++tries === TRIES.seeds) break;
  }
  return undefined;
};

/** Two slips in different functions, each of which fails a test that the other does not. */
const twoBugs: Maker = async (bench, size) => {
  const take = size === 'large' ? 'all' : [];
  // An edit that removes lines would move the other fault.
  const seeds = (await bench.step.seeds(take, 'slip')).filter(
    ({ edit, baseLine }) => edit.insert.length > 0 && (size === 'small' || !baseLine),
  );
  const first = await firstThatFails(bench, take, seeds, 'red');
  const [fault] = first?.bugs[0] ?? [];
  if (!first || !fault) return undefined;
  const elsewhere = seeds.filter(
    ({ fault: { path, unit } }) => path !== fault.path || unit[0] > fault.unit[1] || unit[1] < fault.unit[0],
  );
  for (let tries = 0; tries < TRIES.heads; tries++) {
    const second = await firstThatFails(bench, take, elsewhere, 'red');
    if (!second) break;
    const failsMore = (one: Made, other: Made) =>
      [...one.run.failed.keys()].some((id) => other.run.passed.has(id));
    if (!failsMore(first, second) || !failsMore(second, first)) continue;
    const recipe: Recipe = { take, edits: [...first.recipe.edits, ...second.recipe.edits] };
    const run = await bench.run(bench.step.trees(recipe));
    if (run.status === 'red') return { recipe, bugs: [...first.bugs, ...second.bugs], inDiff: true, run };
  }
  return undefined;
};

export const makers: Record<Kind, Maker> = {
  slip: seeded('slip'),
  omission,
  constant: seeded('constant'),
  resource: seeded('resource'),
  release,
  'red-base': redBase,
  'two-bugs': twoBugs,
  build: seeded('build'),
};
