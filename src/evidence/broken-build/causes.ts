import { posix } from 'node:path';
import { changedUnits } from '../../changes/changed-units.js';
import type { ChangedUnit } from '../../changes/edits.js';
import { unitsOfOtherFile } from '../../changes/other-files.js';
import type { SourceFile } from '../../code/source-file.js';
import { diffLinesOf, type Change, type DiffLine, type FileChange } from '../../model/change.js';
import type { Failure } from '../../model/failure.js';
import { plainUnit, unitAt } from '../../model/unit.js';
import { isUncompiled } from '../../reports/build-log/uncompiled.js';
import { textOrEmpty } from '../../reports/project-files.js';
import {
  productionFrames,
  traceFailure,
  type Place,
  type Sources,
  type TracedFailure,
} from '../traced-failure.js';
import { environmentJudge, type Verdict } from '../verdict.js';
import { blame, type Blamed } from './blame.js';
import { errorPlaces } from './error-place.js';

/** With no change to go by, for the innermost methods of the stack. A judgement, not a fit. */
const STACK_CONFIDENCE = [0.45, 0.15, 0.08];
/** A tie below this says only that something changed. */
const WEAK_TIE = 0.4;
const MAX_UNCOMPILED_FILES = 2000;

/** The failures that one error brought about. */
export interface BuildCause {
  failures: TracedFailure[];
  /** Where the error lies. */
  place: Place | undefined;
  suspects: Blamed[];
  verdict: Verdict | undefined;
}

/** The error in a line. The same whether a log or a report told it. */
export function gistOf({ rootCause, message }: TracedFailure): string {
  return (rootCause?.message ?? message).split('\n', 1)[0] ?? '';
}

/**
 * Traces the failures of a broken build, each once. A report and a log mostly tell of the same error, and then the
 * report's names are kept. Some reports say only that the build failed, and then the log's error takes their place.
 */
export async function traceBroken(
  { reported, found, tests }: Record<'reported' | 'found' | 'tests', readonly Failure[]>,
  sources: Sources,
): Promise<TracedFailure[]> {
  const traced: TracedFailure[] = [];
  for (const failure of reported) {
    if (found.length === 0 || !saysNothing(failure)) traced.push(await traceFailure(failure, sources));
  }
  const told = [...traced, ...tests];
  for (const failure of found) {
    const one = await traceFailure(failure, sources);
    const gist = gistOf(one);
    if (gist === '' || !told.some(({ message, trace }) => message.includes(gist) || trace.includes(gist)))
      traced.push(one);
  }
  return traced;
}

/** Go's and node:test's reports leave the error in the log. */
export function saysNothing({ trace }: Failure): boolean {
  const isOfGo = /^FAIL\t\S+ \[(build|setup) failed\]$/.test(trace);
  return isOfGo || (trace.includes("cause: 'test failed'") && trace.includes('exitCode: '));
}

/** Groups the failures by their error, and finds the change behind each. */
export async function causesOf(
  failures: readonly TracedFailure[],
  change: Change | undefined,
  sources: Sources,
): Promise<BuildCause[]> {
  const placed = failures.map((failure) => ({ failure, places: errorPlaces(failure, sources) }));
  const errors = placed.flatMap(({ places }) => places.slice(0, 1));
  const changed = change ? await unitsThatCanBreak(change, errors, sources) : [];
  const environmentVerdict = environmentJudge(change);
  const causes = new Map<string, BuildCause>();
  for (const { failure, places } of placed) {
    const [place] = places;
    const key = [place?.path, place?.line, gistOf(failure)].join('\n');
    const known = causes.get(key);
    known?.failures.push(failure);
    if (known) continue;
    const verdict = environmentVerdict(failure);
    const frames = productionFrames(failure);
    const error = {
      isCrash: failure.kind === 'crash',
      message: failure.rootCause?.message ?? failure.message,
      places,
      suite: failure.kind === 'build' ? failure.testFiles[0]?.path : undefined,
      code: (place && textOrEmpty(sources.workspace, place.path).split('\n')[place.line - 1]) ?? '',
      context: (frames.length > 0
        ? frames.map(({ method }) => method.code)
        : failure.testFiles.map(({ text }) => text)
      ).join('\n'),
      uncompiled: isUncompiled(failure) ? sourcesIn(failure.file ?? '', sources) : undefined,
    };
    const blamed = blame(error, changed, change?.files ?? []);
    const isTied = blamed.reduce((sum, { confidence }) => sum + confidence, 0) >= WEAK_TIE;
    const suspects = isTied || frames.length === 0 ? blamed : onTheStack(failure, changed);
    const isExcused = verdict !== undefined && !blamed.some(({ confidence }) => confidence > 2 * WEAK_TIE);
    // A tool that cannot get a package does not say where it was asked for.
    const asked = suspects.find(({ unit }) => unit.kind === 'dependency');
    causes.set(key, {
      failures: [failure],
      place: place ?? (asked && { path: asked.unit.path, line: asked.line }),
      suspects: isExcused ? [] : suspects,
      verdict: isExcused ? verdict : undefined,
    });
  }
  return [...causes.values()];
}

export function isTiedToChange({ suspects }: BuildCause): boolean {
  return suspects.reduce((sum, one) => sum + (one.changed ? one.confidence : 0), 0) >= WEAK_TIE;
}

function sourcesIn(folder: string, { codebase, workspace }: Sources) {
  const paths = codebase.paths.filter((path) => path.startsWith(folder)).slice(0, MAX_UNCOMPILED_FILES);
  return { folder, code: paths.map((path) => textOrEmpty(workspace, path)).join('\n') };
}

/** Besides the changed units: a file that only moved, and any changed line of a file that no longer parses. */
async function unitsThatCanBreak(
  change: Change,
  errors: readonly Place[],
  sources: Sources,
): Promise<ChangedUnit[]> {
  const { workspace, codebase } = sources;
  const changed = [...(await changedUnits(change, sources)).values()];
  const isEdited = ({ path, line }: Place) =>
    changed.some(({ unit, edits }) => unit.path === path && edits.some((edit) => edit.line === line));
  const unseen = errors.filter((place) => !isEdited(place));
  const extra: ChangedUnit[] = [];
  const unparsed = new Set<string>();
  for (const file of change.files.filter(
    ({ path, status }) => status !== 'deleted' && codebase.mayBlame(path),
  )) {
    const source = await codebase.read(file.path);
    if (source && file.oldPath !== file.path)
      extra.push(...unitsOfOtherFile({ ...file, hunks: [] }, workspace));
    // The grammar forgives some things that the compiler does not, such as a wrong indent.
    const isRefused = ({ kind, line }: DiffLine) =>
      kind === 'added' && unseen.some((place) => place.path === file.path && place.line === line);
    if (!source || !(source.hasError || diffLinesOf(file).some(isRefused))) continue;
    unparsed.add(file.path);
    extra.push(...unitsByLine(file, source));
  }
  return [...changed.filter(({ unit }) => !unparsed.has(unit.path)), ...extra];
}

/** Here even a semicolon or an indent counts, and a line outside any method has no name that can be trusted. */
function unitsByLine(file: FileChange, { path, text, methods }: SourceFile): ChangedUnit[] {
  const rows = text.split('\n');
  const span = { startLine: 1, endLine: rows.length };
  const whole = plainUnit({
    kind: 'module',
    path,
    name: posix.basename(path),
    owners: [],
    ...span,
    code: text,
  });
  const units = new Map<string, ChangedUnit>();
  for (const line of diffLinesOf(file).filter(({ kind }) => kind !== 'context')) {
    const unit = unitAt(methods, line.line) ?? whole;
    const known = units.get(unit.id) ?? { unit, edits: [], names: [unit.name] };
    known.edits.push({ ...line, tokens: [] });
    units.set(unit.id, known);
  }
  return [...units.values()];
}

function onTheStack(failure: TracedFailure, changed: readonly ChangedUnit[]): Blamed[] {
  return productionFrames(failure).flatMap(({ method, line }, depth) => {
    const confidence = STACK_CONFIDENCE[depth];
    const reason = depth === 0 ? 'the error starts here' : 'in the stack trace';
    return confidence
      ? {
          unit: method,
          line: line ?? method.startLine,
          confidence,
          reason,
          changed: changed.some(({ unit }) => unit.id === method.id),
        }
      : [];
  });
}
