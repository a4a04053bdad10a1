import { posix } from 'node:path';
import type { ChangedUnit, Edit } from '../../changes/edits.js';
import { languageOf } from '../../code/languages/index.js';
import type { FileChange } from '../../model/change.js';
import { holdsLine, type Unit } from '../../model/unit.js';
import type { Place } from '../traced-failure.js';
import { MAX_LINE_LENGTH, namesDeclaredBy, STRING, wordsOf } from './names.js';

const MAX_SUSPECTS = 3;
/** Ties this much weaker than the best are still worth showing beside it. */
const RIVAL_MARGIN = 0.11;

/** A broken build's error, and what lies at the places that it points at. */
export interface BuildError {
  isCrash: boolean;
  message: string;
  /** The error's own line first, then its stack. */
  places: readonly Place[];
  /** The test file that did not load. */
  suite?: string | undefined;
  /** The source of the error's own line. */
  code: string;
  /** The code of the methods on its stack or, lacking one, of the test that was running. */
  context: string;
  /** The sources that did not compile, when no more than that is known. */
  uncompiled?: { folder: string; code: string } | undefined;
}

export interface Blamed {
  unit: Unit;
  line: number;
  confidence: number;
  reason: string;
  changed: boolean;
}

/** How a changed unit bears on the error. Each strength is a judgement of how often such a tie is the cause, not a fit. */
interface Tie {
  strength: number;
  reason: string;
  line?: number | undefined;
}

interface Suspicion extends ChangedUnit {
  file: FileChange | undefined;
  error: BuildError;
  words: Record<'message' | 'code' | 'context' | 'uncompiled', ReadonlySet<string>>;
}

/** The changed units that likely caused the error, best first. */
export function blame(
  error: BuildError,
  changed: Iterable<ChangedUnit>,
  files: readonly FileChange[],
): Blamed[] {
  const words = {
    message: wordsOf(error.message),
    code: wordsOf(error.code),
    context: wordsOf(error.context),
    uncompiled: wordsOf(error.uncompiled?.code ?? ''),
  };
  const byPath = new Map(files.map((file) => [file.path, file]));
  const tied = [...changed]
    .flatMap((one) => {
      const suspicion = { ...one, file: byPath.get(one.unit.path), error, words };
      const [tie] = TIES.flatMap((find) => find(suspicion) ?? []).sort(strongestFirst);
      const firstEdit = one.edits.find(({ kind }) => kind === 'added') ?? one.edits[0];
      const line =
        [tie?.line, firstEdit?.line].find((at) => at && holdsLine(one.unit, at)) ?? one.unit.startLine;
      return tie ? { ...tie, unit: one.unit, line } : [];
    })
    .sort(strongestFirst);
  const rivals = tied.filter(({ strength }) => strength >= (tied[0]?.strength ?? 0) - RIVAL_MARGIN);
  const weightOf = ({ strength }: Tie) => strength ** 8;
  const total = rivals.reduce((sum, tie) => sum + weightOf(tie), 0);
  return rivals
    .slice(0, MAX_SUSPECTS)
    .map((tie) => ({ ...tie, changed: true, confidence: (tie.strength * weightOf(tie)) / total }));
}

const TIES: readonly ((suspicion: Suspicion) => Tie | undefined)[] = [
  atTheError,
  declarationChanged,
  inWhatBroke,
  lastUseGone,
  quotedByTheError,
  fileGone,
  dependencyChanged,
  usedByTheFailingCode,
  endsTheProcess,
];

function atTheError({ unit, edits, error }: Suspicion): Tie | undefined {
  const isChanged = ({ line }: Place) => edits.some((edit) => edit.kind === 'added' && edit.line === line);
  const [own] = error.places;
  if (own?.path === unit.path) {
    if (isChanged(own))
      return { strength: 0.93, reason: 'the error is on this changed line', line: own.line };
    if (holdsLine(unit, own.line))
      return { strength: 0.8, reason: `changed, and the error is in it, on line ${own.line}` };
  }
  const frames = error.places.filter(({ path, line }) => path === unit.path && holdsLine(unit, line));
  if (frames.length > 0) {
    const line = frames.find(isChanged)?.line;
    return { strength: line === undefined ? 0.6 : 0.7, reason: 'changed, and in the stack trace', line };
  }
  if (own?.path !== unit.path) return undefined;
  // A missing bracket shows only further down.
  const distance = Math.min(...edits.slice(0, 1000).map(({ line }) => Math.abs(own.line - line)));
  return { strength: 0.45 + 0.15 / (1 + distance / 5), reason: 'changed, in the file that has the error' };
}

/** The callers that were brought up to date changed too, and mention the name just as much. So only its declaration counts. */
function declarationChanged({ unit, edits, error, words }: Suspicion): Tie | undefined {
  // What a file imports is its own affair, unless it hands it on.
  const importsMatter = error.places[0]?.path === unit.path || unit.path.endsWith('__init__.py');
  const declared = (kind: Edit['kind']) =>
    new Set(edits.flatMap((edit) => (edit.kind === kind ? namesDeclaredBy(edit.text, importsMatter) : [])));
  const [before, after] = [declared('removed'), declared('added')];
  const isVisible = (name: string) => importsMatter || isOuterName(name, unit, edits);
  const gone = [...before].find((name) => !after.has(name) && words.message.has(name) && isVisible(name));
  if (gone)
    return { strength: 0.92, reason: `the change renames or removes \`${gone}\`, which the error names` };
  const touched = [...before, ...after].filter(isVisible);
  const named = touched.find((name) => words.message.has(name));
  if (named)
    return {
      strength: 0.8,
      reason: `the change alters the declaration of \`${named}\`, which the error names`,
    };
  const stillUsed = touched.find((name) => before.has(name) && words.uncompiled.has(name));
  if (stillUsed && error.uncompiled) {
    const [strength, verb] = after.has(stillUsed) ? [0.6, 'alters'] : [0.8, 'renames or removes'];
    return { strength, reason: `the change ${verb} \`${stillUsed}\`, which ${error.uncompiled.folder} uses` };
  }
  const used = touched.find((name) => words.code.has(name));
  return used
    ? {
        strength: 0.75,
        reason: `the change alters the declaration of \`${used}\`, which the line with the error uses`,
      }
    : undefined;
}

/** A method's local variables mean nothing to another file. */
function isOuterName(name: string, unit: Unit, edits: readonly Edit[]): boolean {
  if (unit.kind !== 'method' && unit.kind !== 'test') return true;
  return (
    name === unit.name ||
    edits.some(
      ({ text, line }) =>
        text.includes(name) &&
        (line <= unit.startLine || /^\S|\b(def|fun|func|function|public|protected)\b/.test(text)),
    )
  );
}

function inWhatBroke({ unit, error: { uncompiled, suite, places } }: Suspicion): Tie | undefined {
  if (uncompiled && unit.path.startsWith(uncompiled.folder))
    return { strength: 0.6, reason: 'changed, among the sources that did not compile' };
  return places.length === 0 && unit.path === suite
    ? { strength: 0.6, reason: 'changed, in the file that did not load' }
    : undefined;
}

const UNUSED = /(\w+)["'] (?:imported and not used|is declared but)|declared and not used: (\w+)/;

function lastUseGone({ unit, edits, error }: Suspicion): Tie | undefined {
  const name = UNUSED.exec(error.message.slice(0, MAX_LINE_LENGTH))?.slice(1).join('');
  if (!name || error.places[0]?.path !== unit.path) return undefined;
  return edits.some(({ kind, text }) => kind === 'removed' && wordsOf(text).has(name))
    ? { strength: 0.85, reason: `the change takes away a use of \`${name}\`, which is now unused` }
    : undefined;
}

/** Such as the name of a module or a flag. A plain word counts only where the error quotes it too. */
function quotedByTheError({ edits, error: { message } }: Suspicion): Tie | undefined {
  const old = edits.flatMap(({ kind, text }) => (kind === 'removed' ? text : [])).join('\n');
  const said = new Set(message.split(/[\s"'`,]+/));
  for (const { text, line } of edits.filter(({ kind }) => kind === 'added')) {
    for (const [, , value = ''] of text.slice(0, MAX_LINE_LENGTH).matchAll(STRING)) {
      const isQuoted = /\W/.test(value) || message.includes(`'${value}'`) || message.includes(`"${value}"`);
      if (said.has(value) && isQuoted && !old.includes(value))
        return { strength: 0.78, reason: `the change adds \`${value}\`, which the error names`, line };
    }
  }
  return undefined;
}

function fileGone({ file, words }: Suspicion): Tie | undefined {
  if (!file || (file.status !== 'deleted' && file.oldPath === file.path)) return undefined;
  const { dir, name } = posix.parse(file.oldPath);
  const isFolderItself = /^(index|__init__)$/.test(name) || file.oldPath.endsWith('.go');
  const known = [name, ...(isFolderItself ? [posix.basename(dir)] : [])];
  if (!known.some((one) => [...wordsOf(one)].every((word) => words.message.has(word)))) return undefined;
  const verb = file.status === 'deleted' ? 'deletes' : 'moves';
  return { strength: 0.9, reason: `the change ${verb} ${file.oldPath}, which the error names` };
}

const ABOUT_A_PACKAGE =
  /resolv|dependenc|does not exist|no module|cannot find|could not find|cannot import|no matching|has no (attribute|exported)|undefined|version|lock|go\.(mod|sum)|NoClassDef|NoSuchMethod/i;

function dependencyChanged({ unit, edits, names, error, words }: Suspicion): Tie | undefined {
  if (unit.kind !== 'dependency' && unit.kind !== 'resource') return undefined;
  const added = edits.filter(({ kind }) => kind === 'added');
  const versionsOf = ({ text }: Edit) =>
    text.slice(0, MAX_LINE_LENGTH).match(/(?<![\d.])\d+\.\d[\w.-]*/g) ?? [];
  const release = /\b(?:release|version):? (\d+)(?![\d.])/.exec(error.message)?.[1];
  const asked = added.find(
    (edit) =>
      versionsOf(edit).some((version) => error.message.includes(version)) ||
      (release !== undefined && edit.text.split(/[^\d.]/).includes(release)),
  );
  // A lock file repeats its manifest.
  const discount = /lock|\.sum$/.test(unit.path) ? 0.2 : 0;
  if (asked)
    return {
      strength: 0.92 - discount,
      reason: 'the change asks for the version that the error names',
      line: asked.line,
    };
  const said = new Set([...words.message].map((word) => word.toLowerCase()));
  const isNamed = names.some(
    (name) => name !== '' && [...wordsOf(name.toLowerCase())].every((word) => said.has(word)),
  );
  if (isNamed)
    return {
      strength: (unit.kind === 'dependency' ? 0.88 : 0.55) - discount,
      reason: 'changed, and the error names it',
    };
  if (unit.kind !== 'dependency' || !ABOUT_A_PACKAGE.test(error.message)) return undefined;
  return {
    strength: 0.5 - discount,
    reason: 'a changed dependency, and the error is about something that is missing',
  };
}

function usedByTheFailingCode({ unit, names, error, words }: Suspicion): Tie | undefined {
  if (!languageOf(unit.path)) return undefined;
  if (names.some((name) => words.code.has(name)))
    return { strength: 0.6, reason: 'changed, and the line with the error uses it' };
  if (names.some((name) => words.context.has(name)))
    return { strength: 0.55, reason: 'changed, and the code that was running uses it' };
  const owners = [...unit.owners, posix.parse(unit.path).name];
  if (unit.path.endsWith('.go')) owners.push(posix.basename(posix.dirname(unit.path)));
  if (owners.some((name) => words.message.has(name)))
    return { strength: 0.5, reason: 'changed, in a class or module that the error names' };
  const isVague = error.isCrash || (error.places.length === 0 && !ABOUT_A_PACKAGE.test(error.message));
  return isVague ? { strength: 0.35, reason: 'changed; nothing in the error leads to it' } : undefined;
}

export const EXIT =
  /\b(?:(?:System|sys|os|process)\.(?:_?exit|Exit|abort|kill)|exitProcess|log\.Fatal\w*|halt)\(/;

function endsTheProcess({ unit, edits, error }: Suspicion): Tie | undefined {
  if (!error.isCrash || !EXIT.test(unit.code)) return undefined;
  const line = edits.find(({ kind, text }) => kind === 'added' && EXIT.test(text))?.line;
  return { strength: line === undefined ? 0.7 : 0.85, reason: 'changed, and it can end the process', line };
}

function strongestFirst(a: Tie, b: Tie): number {
  return b.strength - a.strength;
}
