import { languageOf } from '../../code/languages/index.js';
import { headingLine, holdsLine, type Unit } from '../../model/unit.js';
import { oncePer } from '../../system/once.js';
import type { PlacedRow, Step, UndoableFile } from './steps.js';

const MAX_SCANNED_LENGTH = 400;
const WORD = /[A-Za-z_$\x80-\xff][\w$\x80-\xff]*/g;
const COMMENT = /^\s*(\/\/|\/?\*|#)/;
const IMPORT = /^\s*(import\b|from\s+\S+\s+import\b|package\s)|^(const|let|var) [^=]*= require\(/;
const GO_IMPORT = /^\s*(?:import\s+)?(?:\w+\s+)?"[\w./-]+"\s*$/;
const BY_KEYWORD =
  /\b(?:def|class|function|func|fun|interface|enum|record|type|const|let|var|val|object)\s+(?:\([^()]*\)\s*)?([\w$]+)/;
const BY_SIGNATURE = /^\s*(?:public|protected|private|static|final|async)\s[^=(]*?([\w$]+)\s*[(;]/;
const BY_ASSIGNMENT =
  /^\s*(?:[\w$<>[\],.?]+\s+){0,6}?(?:(?:self|this)\.)?([\w$]+(?:, [\w$]+){0,4})(?:: [\w[\], |.]{1,60})?\s*:?=(?![=>])/;

/** How compilers and interpreters say that a name is missing or unused. */
const NAMES_IN_ERROR =
  /\b(?:name|attribute|variable|argument|reference:?|named|undefined:|not used:|symbol: +\w+) +'?([\w$]+)|(?<![\w$])([\w$]{1,80})"? (?:is not (?:defined|a function)|undefined \(|(?:declared|imported) and not used)/g;

type Side = 'before' | 'after';

/** Which steps cannot be undone apart, judged by the names that they declare and use. */
export class Links {
  private readonly needs = new Map<Step, Step[]>();
  /** For each step, the new declarations that it uses. Undoing the last user of one leaves it dead. */
  private readonly uses = new Map<Step, { declaration: Step; users: Step[] }[]>();
  private readonly mentions = { before: new Map<string, Step[]>(), after: new Map<string, Step[]>() };

  constructor(
    private readonly files: readonly UndoableFile[],
    private readonly unitOf: (step: Step) => Unit | undefined,
  ) {
    const sources = files.filter(({ path }) => languageOf(path));
    const steps = sources.flatMap((file) => file.steps);
    const known = { before: new Set<string>(), after: new Set<string>() };
    for (const side of ['before', 'after'] as const) {
      for (const file of sources) for (const word of wordsOfFile(file)[side]) known[side].add(word);
      for (const step of steps)
        for (const word of wordsOfStep(step)[side]) append(this.mentions[side], word, step);
    }
    for (const step of files.flatMap((file) => file.steps)) this.needs.set(step, [...step.inner]);
    for (const step of steps) {
      for (const { name, isImport } of declaredIn(step, 'after')) {
        const users = this.usersOf(name, step, 'after', isImport || known.before.has(name));
        for (const user of users) append(this.needs, step, user);
        // An import that is left over does no harm, but in Go.
        const callers = users.filter((user) => !isPreamble(user));
        if (isImport && !step.file.path.endsWith('.go')) continue;
        for (const caller of callers) append(this.uses, caller, { declaration: step, users: callers });
      }
      for (const { name, isImport } of declaredIn(step, 'before')) {
        // A declaration that moved must not end up twice in its file, nor be lost.
        for (const moved of this.functionAround(step) ? [] : (this.mentions.after.get(name) ?? [])) {
          if (moved.file !== step.file || this.functionAround(moved) || !declares(moved, 'after', name))
            continue;
          append(this.needs, step, moved);
          append(this.needs, moved, step);
        }
        for (const user of this.usersOf(name, step, 'before', isImport || known.after.has(name))) {
          append(this.needs, user, step);
          // A variable that comes back is right only with all that used it.
          if (this.functionAround(step)) append(this.needs, step, user);
        }
      }
    }
  }

  close(steps: Iterable<Step>): Set<Step> {
    const closed = new Set(steps);
    const isClosed = (step: Step) => closed.has(step);
    // A set's loop also visits what is added on the way.
    for (const step of closed) {
      const { steps: all, versions } = step.file;
      const orphans = (this.uses.get(step) ?? []).filter(({ users }) => users.every(isClosed));
      const isEmptied = !versions.before && all.every((other) => isClosed(other) || isPreamble(other));
      const more = [
        this.needs.get(step) ?? [],
        orphans.map(({ declaration }) => declaration),
        isEmptied ? all : [],
      ];
      for (const other of more.flat()) closed.add(other);
    }
    return closed;
  }

  /** With the first of these that adds any: the names in the error, the other ends of signatures, its files, their own. */
  widen(undone: ReadonlySet<Step>, output: string): Set<Step> {
    const steps = this.files.flatMap((file) => file.steps);
    const said = new Set(
      [...undone].flatMap((step) => [...wordsOfStep(step).before, ...wordsOfStep(step).after]),
    );
    const bySignature = steps.flatMap((step) => {
      const unit = this.unitOf(step);
      const isHeading =
        unit && step.rows.some((row) => row.before !== undefined && row.line === headingLine(unit));
      const name = unit?.isConstructor ? (unit.owners.at(-1) ?? unit.name) : unit?.name;
      if (!isHeading || name === undefined || !(undone.has(step) || said.has(name))) return [];
      return [
        ...step.file.steps.filter((other) => this.unitOf(other) === unit),
        ...(this.mentions.after.get(name) ?? []),
      ];
    });
    const units = new Set([...undone].map(this.unitOf));
    const files = new Set([...undone].map(({ file }) => file));
    const missing = [...output.matchAll(NAMES_IN_ERROR)].map(([, one, other]) => one ?? other ?? '');
    const byName = [...new Set(missing)].flatMap((name) => {
      const [before, after] = [this.mentions.before.get(name) ?? [], this.mentions.after.get(name) ?? []];
      const declaring = before.filter((step) => !undone.has(step) && declares(step, 'before', name));
      const inFiles = declaring.filter(({ file }) => files.has(file));
      // What the error has taught holds for later attempts too.
      for (const user of before.filter((step) => undone.has(step) && !after.includes(step))) {
        for (const step of inFiles.filter(({ file }) => file === user.file)) append(this.needs, user, step);
      }
      return [inFiles, declaring].find((some) => some.length > 0) ?? [...before, ...after];
    });
    const choices = [
      byName,
      [...bySignature, ...steps.filter((step) => this.unitOf(step) && units.has(this.unitOf(step)))],
      this.files
        .filter(({ path }) => output.includes(path.slice(path.lastIndexOf('/') + 1)))
        .flatMap((file) => file.steps),
      [...files].flatMap((file) => file.steps),
    ];
    return new Set([...undone, ...(choices.find((more) => more.some((step) => !undone.has(step))) ?? [])]);
  }

  /** The declarations that these steps use and that the change added, but for those among them. */
  usedBy(undone: ReadonlySet<Step>): Step[] {
    const used = [...undone].flatMap((step) => this.uses.get(step) ?? []);
    return [...new Set(used.map(({ declaration }) => declaration))].filter((step) => !undone.has(step));
  }

  private functionAround(step: Step): Unit | undefined {
    const unit = this.unitOf(step);
    const isWithin =
      unit && ['method', 'test'].includes(unit.kind) && (step.rows[0]?.line ?? 0) > headingLine(unit);
    return isWithin && !isPreamble(step) ? unit : undefined;
  }

  /** The other steps that mention a name which only this side declares. */
  private usersOf(name: string, step: Step, side: Side, isInFileOnly: boolean): Step[] {
    const other = side === 'after' ? 'before' : 'after';
    const mentioning = (this.mentions[side].get(name) ?? []).filter((user) => user !== step);
    const unit = this.functionAround(step);
    if (unit && !step.rows.some((row) => /^\s*(self|this)\./.test(row[side] ?? ''))) {
      const rows = step.file.rows.filter(({ line }) => holdsLine(unit, line));
      if (rows.some((row) => wordsOf(row[other]).includes(name))) return [];
      const span = { startLine: step.rows[0]?.line ?? 0, endLine: unit.endLine + Number(side === 'before') };
      return mentioning.filter((user) => user.file === step.file && holdsLine(span, user.rows[0]?.line ?? 0));
    }
    if (wordsOfFile(step.file)[other].has(name)) return [];
    // A file that declares the name itself does not mean this one.
    const hasOwn = (user: Step) =>
      user.file !== step.file && declaredIn(user, side).some((one) => one.name === name && !one.isImport);
    const apart = new Set(mentioning.filter(hasOwn).map(({ file }) => file));
    return mentioning.filter(({ file }) => file === step.file || (!isInFileOnly && !apart.has(file)));
  }
}

function declares(step: Step, side: Side, name: string): boolean {
  return declaredIn(step, side).some((one) => one.name === name);
}

function declaredIn(step: Step, side: Side): { name: string; isImport: boolean }[] {
  const kept = wordsOfStep(step)[side === 'after' ? 'before' : 'after'];
  const lines = step.rows
    .flatMap((row) => row[side]?.slice(0, MAX_SCANNED_LENGTH) ?? [])
    .filter((line) => line.trim() !== '');
  const isGo = step.file.path.endsWith('.go');
  // What a function or a class declares within itself is nobody else's business.
  let hiddenPast = Infinity;
  const visible = lines.filter((line) => {
    const width = line.search(/\S/);
    if (width > hiddenPast || COMMENT.test(line)) return false;
    hiddenPast =
      BY_KEYWORD.test(line) || BY_SIGNATURE.test(line) || line.trimEnd().endsWith('{') ? width : Infinity;
    return true;
  });
  const names = visible.flatMap((line): { name: string; isImport: boolean }[] => {
    const isImport = isImportLine(line, isGo);
    if (isImport) return importedBy(line, isGo).map((name) => ({ name, isImport }));
    const found = BY_KEYWORD.exec(line) ?? BY_SIGNATURE.exec(line) ?? BY_ASSIGNMENT.exec(line);
    return wordsOf(found?.[1]).map((name) => ({ name, isImport }));
  });
  return names.filter(({ name }) => !kept.has(name) && name !== '_');
}

function importedBy(line: string, isGo: boolean): string[] {
  if (isGo)
    return wordsOf(/(?<!\w)(?!import\b)(\w+)\s+"/.exec(line)?.[1] ?? line.replace(/\/v\d+"/, '')).slice(-1);
  const bound = line.replace(
    /^\s*from\s+\S+|(\bfrom|=\s*require\()\s*['"].*|\b(import|static|const|type|as|package)\b/g,
    '',
  );
  return bound.split(',').flatMap((part) => wordsOf(part).slice(-1));
}

export const isPreamble = oncePer(({ rows }: Step): boolean => {
  const first = rows
    .map(({ before, after }) => after ?? before ?? '')
    .find((line) => line.trim() !== '' && !COMMENT.test(line));
  return first === undefined || IMPORT.test(first) || GO_IMPORT.test(first);
});

function wordsOf(line: string | undefined): string[] {
  return line === undefined || COMMENT.test(line)
    ? []
    : (line.slice(0, MAX_SCANNED_LENGTH).match(WORD) ?? []);
}

/** Of an import, only the names that it binds. */
function wordsIn(rows: readonly PlacedRow[], { path }: UndoableFile): Record<Side, Set<string>> {
  const isGo = path.endsWith('.go');
  const words = (line = '') => (isImportLine(line, isGo) ? importedBy(line, isGo) : wordsOf(line));
  const of = (side: Side) => new Set(rows.flatMap((row) => words(row[side]?.slice(0, MAX_SCANNED_LENGTH))));
  return { before: of('before'), after: of('after') };
}

function isImportLine(line: string, isGo: boolean): boolean {
  return !COMMENT.test(line) && (IMPORT.test(line) || (isGo && GO_IMPORT.test(line)));
}

const wordsOfStep = oncePer((step: Step) =>
  wordsIn(
    step.rows.filter((row) => row.step === step),
    step.file,
  ),
);
const wordsOfFile = oncePer((file: UndoableFile) => wordsIn(file.rows, file));

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key) ?? [];
  list.push(value);
  lists.set(key, list);
}
