import { join } from 'node:path';
import { eachMapping, LEAST_UPPER_BOUND, originalPositionFor } from '@jridgewell/trace-mapping';
import { unionOf, type Coverage } from '../../model/test-run.js';
import type { RunContext } from '../tool.js';
import { isBuilt, sourcesOf } from './built-output.js';
import { matchByContent, type Place } from './by-content.js';
import { packagesAbove } from './packages.js';
import { recordsOf, type Journal, type Recorded } from './records.js';
import { workspacePath } from './results.js';
import { mapOfFile, readMap, textOf } from './source-maps.js';

/** What Jest before 30 and Vitest put before a module's first line, unknown to its source map. */
const WRAPPER = /^(?:\(\{"Object\.<anonymous>":function\([^)]*\)\{|'use strict';async \([^)]*\)=>\{\{)/;
const LINE_END = /\r\n|[\r\n\u2028\u2029]/g;
/** Brackets and spaces often belong to the code around a block that did not run. */
const CODE = /[\w$'"`]/;

/** A place in the text that V8 ran, and the line of the workspace that it comes from. */
interface Point extends Place {
  offset: number;
}

/** The lines that ran while just these tests were running. With no test, it is the file's or the process's set-up. */
export interface Slice {
  file: string | undefined;
  tests: string[][];
  lines: Coverage;
}

type ToSource = (line: number, column: number) => Place | undefined;

export function slicesOf(journals: readonly Journal[], context: RunContext): Slice[][] {
  const toSource = sourceFinder(context);
  const byText = new Map<string, Point[]>();
  return journals.map((journal) => {
    const points = new Map<string, Point[]>();
    for (const script of recordsOf('script', journal)) {
      const key = `${script.path}\n${script.source}`;
      const known = byText.get(key) ?? pointsOf(script, toSource);
      byText.set(key, known);
      points.set(script.id, known);
    }
    return recordsOf('ran', journal).map(({ file, tests, scripts }) => {
      const each = Object.entries(scripts).map(([id, ranges]) => linesRun(points.get(id) ?? [], ranges));
      return { file, tests, lines: unionOf(each) };
    });
  });
}

/** What a test ran, with the set-up before it in its process: loading its file, hooks for all tests, its parent test. */
export function coverageOf(file: string, titles: readonly string[], processes: readonly Slice[][]): Coverage {
  const leadsToIt = (other: readonly string[]) => other.every((title, index) => title === titles[index]);
  const isOwn = (slice: Slice) =>
    slice.file === file && slice.tests.some((other) => other.length === titles.length && leadsToIt(other));
  const isSetUp = (slice: Slice, index: number) =>
    (slice.file === file || index === 0) && slice.tests.every(leadsToIt);
  return unionOf(
    processes.flatMap((slices) =>
      slices
        .slice(0, slices.findLastIndex(isOwn) + 1)
        .filter((slice, index) => isOwn(slice) || isSetUp(slice, index))
        .map(({ lines }) => lines),
    ),
  );
}

/** V8's ranges nest, and the innermost one counts. */
function linesRun(points: readonly Point[], ranges: Recorded<'ran'>['scripts'][string]): Coverage {
  const hasRun = new Uint8Array(points.length);
  for (const [start, end, count] of ranges.toSorted((a, b) => a[0] - b[0] || b[1] - a[1])) {
    hasRun.fill(Number(count > 0), firstFrom(start, points), firstFrom(end, points));
  }
  const lines = new Map<string, Set<number>>();
  points.forEach(({ file, line }, index) => {
    if (hasRun[index]) lines.set(file, (lines.get(file) ?? new Set<number>()).add(line));
  });
  return lines;
}

function firstFrom(offset: number, points: readonly Point[]): number {
  let [low, high] = [0, points.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((points[middle]?.offset ?? 0) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** In the order of their offsets. */
function pointsOf(
  { path, source, map: url }: Recorded<'script'>,
  toSource: (file: string) => ToSource,
): Point[] {
  const ends = [...source.matchAll(LINE_END)].map((end) => end.index + end[0].length);
  const starts = [WRAPPER.exec(source)?.[0].length ?? 0, ...ends];
  const points: Point[] = [];
  const add = (offset: number, place: Place | undefined) => {
    if (place && CODE.test(source.charAt(offset))) points.push({ ...place, offset });
  };
  const mapped = url === undefined ? undefined : readMap(url, path);
  if (mapped) {
    const finders = new Map(mapped.map.resolvedSources.map((name, index) => [name, mapped.files[index]]));
    // A transformer that sees one file may name it from any folder.
    const isOwnMap = mapped.files.length === 1 && textOf(mapped.files[0] ?? '') === undefined;
    eachMapping(mapped.map, (mapping) => {
      if (mapping.source === null) return;
      const find = toSource(isOwnMap ? path : (finders.get(mapping.source) ?? path));
      const offset = (starts[mapping.generatedLine - 1] ?? source.length) + mapping.generatedColumn;
      add(offset, find(mapping.originalLine, mapping.originalColumn));
    });
    return points;
  }
  // A transformer that leaves no map may still have moved the lines.
  const onDisk = textOf(path) ?? '';
  const isAsOnDisk = source.includes(onDisk.replace(/^\uFEFF?(#!.*)?/, ''));
  const moved = isAsOnDisk ? undefined : matchByContent(new Map([[path, onDisk]]))(source);
  starts.forEach((start, index) => {
    const line = moved ? moved.get(index + 1)?.line : index + 1;
    if (line === undefined) return;
    for (const word of source.slice(start, starts[index + 1]).matchAll(/[\w$]+|['"`]/g))
      add(start + word.index, toSource(path)(line, moved ? 0 : word.index));
  });
  return points;
}

/** For a file on disk, leads from a position in it to the workspace's source: through its own map, or by content. */
function sourceFinder(context: RunContext): (file: string) => ToSource {
  const { sandbox, files } = context;
  const finders = new Map<string, ToSource>();
  const matchers = new Map<string, ReturnType<typeof matchByContent>>();
  const pathOf = (file: string | undefined) => workspacePath(file && sandbox.inward(file), sandbox.root);
  const create = (file: string): ToSource => {
    const path = pathOf(file);
    if (path === undefined) return () => undefined;
    if (!isBuilt(path, context)) return (line) => (files.has(path) ? { file: path, line } : undefined);
    const mapped = mapOfFile(join(sandbox.root, path));
    const paths = new Map(
      mapped?.map.resolvedSources.map((name, index) => [name, pathOf(mapped.files[index])]),
    );
    if (mapped && [...paths.values()].some((source) => files.has(source ?? ''))) {
      return (line, column) => {
        const found = originalPositionFor(mapped.map, { line, column, bias: LEAST_UPPER_BOUND });
        const source = found.source === null ? undefined : paths.get(found.source);
        return source && files.has(source) ? { file: source, line: found.line ?? 1 } : undefined;
      };
    }
    const folder = packagesAbove(path, context)[0]?.folder ?? '.';
    const texts = () =>
      sourcesOf(folder, context).map((it) => [it, textOf(join(sandbox.root, it)) ?? ''] as const);
    const match = matchers.get(folder) ?? matchByContent(new Map(texts()));
    matchers.set(folder, match);
    const places = match(textOf(join(sandbox.root, path)) ?? '');
    return (line) => places.get(line);
  };
  return (file) => {
    const finder = finders.get(file) ?? create(file);
    finders.set(file, finder);
    return finder;
  };
}
