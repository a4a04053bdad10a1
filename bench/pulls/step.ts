import { languageOf } from '../../src/code/languages/index.js';
import { parseSource } from '../../src/code/source-file.js';
import { unitAt } from '../../src/model/unit.js';
import type { Fault } from '../../src/trial/edit.js';
import { seedsIn, seedsInData, type Family, type Seed } from '../../src/trial/seeds.js';
import { belongsToTests, treesOf, type Recipe } from './manifest.js';
import type { Package } from './packages.js';
import type { GreenRelease } from './release.js';
import { hunksBetween, keptLines, linesIn, textOf, type Hunk, type Tree } from './tree.js';

/** From one release to the next: what a case is cut from. */
export class Step {
  readonly hunks: Hunk[];

  constructor(
    readonly subject: Package,
    readonly from: GreenRelease,
    readonly to: GreenRelease,
  ) {
    this.hunks = hunksBetween(from.tree, to.tree);
  }

  trees(recipe: Recipe): { base: Tree; head: Tree } {
    return treesOf(recipe, this.from.tree, this.to.tree, this.hunks);
  }

  /** Production code that the tests load. */
  isCode(path: string): boolean {
    return !belongsToTests(path) && [this.from, this.to].some((release) => release.loads(path));
  }

  /** The mistakes that the tests have a chance to notice in a head that takes these hunks. */
  async seeds(
    take: Recipe['take'],
    family: Family | 'resource',
  ): Promise<(Seed & { baseLine: number | undefined })[]> {
    const { head } = this.trees({ take, edits: [] });
    const paths = [...head.keys()].filter((path) =>
      family === 'resource' ? this.subject.resources?.test(path) : this.isCode(path),
    );
    const files = paths.map((path) => {
      const [inFrom, inTo] = [keptLines(this.from.tree, head, path), keptLines(this.to.tree, head, path)];
      const runs = (line: number) =>
        this.to.runs(path, inTo.get(line)) || (take !== 'all' && this.from.runs(path, inFrom.get(line)));
      return { path, inFrom, runs };
    });
    const wordsRun = files.flatMap(({ path, runs }) =>
      linesIn(head, path)
        .filter((_, index) => runs(index + 1))
        .flatMap((line) =>
          /^\s/.test(line) ? (line.match(/(?<![\w$])[\w$]+(?![\w$]| *=[^=])/g) ?? []) : [],
        ),
    );
    const namesRead = new Set(wordsRun);
    const seeds = [];
    for (const { path, inFrom, runs } of files) {
      const text = textOf(head, path);
      const all = family === 'resource' ? seedsInData(path, text) : await seedsIn(path, text, family);
      const counts = (seed: Seed) =>
        family === 'slip' ? runs(seed.line) : family !== 'constant' || namesRead.has(seed.name ?? '');
      seeds.push(...all.filter(counts).map((seed) => ({ ...seed, baseLine: inFrom.get(seed.line) })));
    }
    return seeds;
  }
}

/** Where a hunk's old lines lie in `tree`, and whether one function holds them. For no lines, their neighbours. */
export async function placeOf({ path, lines }: Hunk, tree: Tree): Promise<Fault & { isInFunction: boolean }> {
  const { start, end } = lines?.old ?? { start: 0, end: linesIn(tree, path).length };
  const [first, last] = start === end ? [Math.max(start, 1), start + 1] : [start + 1, end];
  const language = languageOf(path);
  const { methods = [] } = language ? await parseSource(path, textOf(tree, path), language) : {};
  const [top, bottom] = [unitAt(methods, first), unitAt(methods, last)];
  return {
    path,
    lines: [first, last],
    unit: [top?.startLine ?? first, bottom?.endLine ?? last],
    isInFunction: top !== undefined && top === bottom,
  };
}

/** Whether the diff adds a faulty line, or removes lines at the fault. */
export function isInDiff({ path, lines: [first, last] }: Fault, base: Tree, head: Tree): boolean {
  const only = (tree: Tree) => new Map([[path, textOf(tree, path)]]);
  return hunksBetween(only(base), only(head), 0).some(({ lines }) => {
    const { start = 0, end = 0 } = lines?.new ?? {};
    return start === end ? first <= start && start <= last : start < last && end >= first;
  });
}
