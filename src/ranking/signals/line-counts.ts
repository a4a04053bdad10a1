import type { Edit } from '../../changes/edits.js';
import type { Runs } from '../../evidence/coverage.js';
import type { Coverage } from '../../model/test-run.js';
import { headingLine, holdsLine, type Unit } from '../../model/unit.js';
import { oncePer } from '../../system/once.js';
import { isUsedUnseen, reachOfUnits, type Scene } from './scene.js';

/** Coverage tools credit a statement of several lines to some of them alone. */
const CONTINUES = /[,([=+\-*/|&?.\\]\s*$/;
const CONTINUATION = /^\s*([)\].?:+|&}]|(and|or|else|case|default)\b)/;
const MAX_STATEMENT_LINES = 15;

/** What the re-run saw of some lines: the best figures of any one of them. */
export interface Seen {
  /** The share of the failing tests that ran it. */
  failing: number;
  /** Ochiai's coefficient: 1 when all failing tests ran it and no passing test did. */
  ochiai: number;
}

export const UNSEEN: Seen = { failing: 0, ochiai: 0 };

type Counts = Map<string, Map<number, number>>;

function countsOf(coverages: Iterable<Coverage>): Counts {
  const counts: Counts = new Map();
  for (const coverage of coverages) {
    for (const [path, lines] of coverage) {
      const inFile = counts.get(path) ?? new Map<number, number>();
      for (const line of lines) inFile.set(line, (inFile.get(line) ?? 0) + 1);
      counts.set(path, inFile);
    }
  }
  return counts;
}

const passingCounts = oncePer(({ passing }: Runs) => countsOf(passing));

const failingCounts = oncePer(({ group, runs }: Scene) => {
  // Coverage tools miss lines that an exception left, so the stack's lines count too.
  const coverages = group.failures.flatMap(({ id, chain }) => {
    const coverage = runs.failing.get(id);
    if (!coverage) return [];
    const withStack = new Map(coverage);
    for (const { method, line } of chain.flatMap(({ frames }) => frames)) {
      if (line !== undefined && !withStack.get(method.path)?.has(line)) {
        withStack.set(method.path, new Set(withStack.get(method.path)).add(line));
      }
    }
    return [withStack];
  });
  return { total: coverages.length, counts: countsOf(coverages) };
});

export function isMeasured(scene: Scene): boolean {
  return failingCounts(scene).total > 0;
}

function seenAt(scene: Scene, path: string, lines: Iterable<number>): Seen {
  const { total, counts } = failingCounts(scene);
  const [failing, passing] = [counts.get(path), passingCounts(scene.runs).get(path)];
  if (!failing) return UNSEEN;
  return bestOf(
    [...lines].map((line) => {
      const failed = failing.get(line) ?? 0;
      if (failed === 0) return UNSEEN;
      return {
        failing: failed / total,
        ochiai: failed / Math.sqrt(total * (failed + (passing?.get(line) ?? 0))),
      };
    }),
  );
}

export function bestOf(all: readonly Seen[]): Seen {
  return all.reduce(
    (best, one) => ({
      failing: Math.max(best.failing, one.failing),
      ochiai: Math.max(best.ochiai, one.ochiai),
    }),
    UNSEEN,
  );
}

/** A method's own lines, and for any other unit the lines that read it. */
export function seenOfUnit(scene: Scene, unit: Unit): Seen {
  if (unit.kind === 'method') return seenAt(scene, unit.path, linesOfBody(unit));
  // Test code is not measured, so what a failing test reaches in it counts as run.
  const reach = reachOfUnits(scene).map((values) => values[scene.index.positionOf(unit)] ?? 0);
  const guessed = reach.filter((strength) => strength >= 0.5).length / Math.max(1, reach.length);
  const readers = (scene.readers.get(unit.id) ?? []).map(({ unit: reader, line, certainty }) => {
    const isTest = !scene.index.files.has(reader.path);
    const seen = isTest
      ? { failing: guessed, ochiai: guessed / 2 }
      : seenAt(scene, reader.path, linesAround(reader, line));
    return { failing: seen.failing * certainty, ochiai: seen.ochiai * certainty };
  });
  return bestOf([
    ...readers,
    unit.kind === 'test' || isUsedUnseen(unit, scene) ? { failing: guessed, ochiai: guessed / 2 } : UNSEEN,
  ]);
}

export function seenOfEdit(scene: Scene, unit: Unit, { kind, line }: Edit): Seen {
  if (unit.kind !== 'method') return seenOfUnit(scene, unit);
  // A changed heading or annotation bears on every call, and a removed line lay between two others.
  if (line <= headingLine(unit) || line < unit.body.startLine) {
    const entry = linesOfBody(unit).find((one) => seenAt(scene, unit.path, [one]).failing > 0);
    return seenAt(scene, unit.path, entry === undefined ? [] : [entry]);
  }
  const lines = kind === 'removed' ? [line - 1, line] : [line];
  return seenAt(
    scene,
    unit.path,
    lines.flatMap((one) => linesAround(unit, one)),
  );
}

function linesOfBody({ body }: Unit): number[] {
  return Array.from({ length: body.endLine - body.startLine + 1 }, (_, offset) => body.startLine + offset);
}

const rowsOf = oncePer(({ code }: Unit) => code.split('\n'));

/** The line, and those before it of the same statement. */
function linesAround(unit: Unit, line: number): number[] {
  const rowAt = (one: number) => (rowsOf(unit)[one - unit.startLine] ?? '').slice(0, 500);
  const lines = [line];
  for (let at = line; lines.length < MAX_STATEMENT_LINES; at--) {
    if (!CONTINUES.test(rowAt(at - 1)) && !CONTINUATION.test(rowAt(at))) break;
    lines.push(at - 1);
  }
  return lines.filter((one) => holdsLine(unit.body, one));
}
