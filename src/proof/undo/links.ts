import { headingLine, type Unit } from '../../model/unit.js';
import { oncePer } from '../../system/once.js';
import type { PlacedRow, Step, UndoableFile } from './steps.js';

const MAX_SCANNED_LENGTH = 400;
const WORD = /[A-Za-z_$\x80-\xff][\w$\x80-\xff]*/g;
const COMMENT = /^\s*(\/\/|\/?\*|#)/;
const IMPORT = /^\s*(import\b|from\s+\S+\s+import\b|package\s)|\brequire\(/;
const GO_IMPORT = /^\s*(?:import\s+)?(?:\w+\s+)?"[\w./-]+"\s*$/;
const BY_KEYWORD =
  /\b(?:def|class|function|func|fun|interface|enum|record|type|const|let|var|val|object)\s+(?:\([^()]*\)\s*)?([\w$]+)/;
const BY_SIGNATURE = /^\s*(?:public|protected|private|static|final|async)\s[^=(]*?([\w$]+)\s*[(;]/;
const BY_ASSIGNMENT =
  /^\s*(?:[\w$<>[\],.?]+\s+){0,6}?(?:(?:self|this)\.)?([\w$]+(?:, [\w$]+){0,4})(?:: [\w[\], |.]{1,60})?\s*:?=(?![=>])/;

type Side = 'before' | 'after';

/** Which steps cannot be undone apart, judged by the names that they declare and use. */
export class Links {
  private readonly needs = new Map<Step, Step[]>();
  /** A new declaration, and the steps that use it. Undoing the last of those leaves it dead. */
  private readonly uses: { declaration: Step; users: Step[] }[] = [];
  private readonly mentions = { before: new Map<string, Step[]>(), after: new Map<string, Step[]>() };

  constructor(
    private readonly files: readonly UndoableFile[],
    private readonly unitOf: (step: Step) => Unit | undefined,
  ) {
    const steps = files.flatMap((file) => file.steps);
    const known = { before: new Set<string>(), after: new Set<string>() };
    for (const side of ['before', 'after'] as const) {
      for (const file of files) for (const word of wordsOfFile(file)[side]) known[side].add(word);
      for (const step of steps)
        for (const word of wordsOfStep(step)[side]) append(this.mentions[side], word, step);
    }
    for (const step of steps) {
      for (const inner of step.inner) append(this.needs, step, inner);
      for (const { name, isImport } of declaredIn(step, 'after')) {
        const users = this.usersOf(name, step, 'after', isImport || known.before.has(name));
        for (const user of users) append(this.needs, step, user);
        // An import that is left over does no harm, but in Go.
        if (users.length > 0 && (!isImport || step.file.path.endsWith('.go')))
          this.uses.push({ declaration: step, users });
      }
      for (const { name, isImport } of declaredIn(step, 'before')) {
        for (const user of this.usersOf(name, step, 'before', isImport || known.after.has(name)))
          append(this.needs, user, step);
      }
    }
  }

  close(steps: Iterable<Step>): Set<Step> {
    const closed = new Set(steps);
    for (let size = -1; size < closed.size;) {
      size = closed.size;
      for (const step of closed) for (const needed of this.needs.get(step) ?? []) closed.add(needed);
      for (const { declaration, users } of this.uses) {
        if (users.every((user) => closed.has(user))) closed.add(declaration);
      }
      for (const { steps: all, versions } of new Set([...closed].map(({ file }) => file))) {
        const isEmptied = !versions.before && all.every((step) => closed.has(step) || isPreamble(step));
        if (isEmptied) for (const step of all) closed.add(step);
      }
    }
    return closed;
  }

  /** With the other ends of changed signatures; failing that, with the files that the error names; or with its own. */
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
    const choices = [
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
    return this.uses
      .filter(({ declaration, users }) => !undone.has(declaration) && users.some((user) => undone.has(user)))
      .map(({ declaration }) => declaration);
  }

  /** The other steps that mention a name which only this side declares. */
  private usersOf(name: string, step: Step, side: Side, isInFileOnly: boolean): Step[] {
    const other = side === 'after' ? 'before' : 'after';
    const mentioning = (this.mentions[side].get(name) ?? []).filter((user) => user !== step);
    const unit = this.unitOf(step);
    const first = step.rows[0]?.line ?? 0;
    const isLocal =
      unit && unit.body.startLine <= first && first > headingLine(unit) && unit.kind !== 'field';
    if (isLocal && !step.rows.some((row) => /^\s*(self|this)\./.test(row[side] ?? ''))) {
      const rows = step.file.rows.filter(({ line }) => unit.startLine <= line && line <= unit.endLine);
      if (rows.some((row) => wordsOf(row[other]).includes(name))) return [];
      return mentioning.filter((user) => this.unitOf(user) === unit && (user.rows[0]?.line ?? 0) >= first);
    }
    if (wordsOfFile(step.file)[other].has(name)) return [];
    // A file that declares the name itself does not mean this one.
    const declares = (user: Step) =>
      user.file !== step.file && declaredIn(user, side).some((one) => one.name === name && !one.isImport);
    const apart = new Set(mentioning.filter(declares).map(({ file }) => file));
    return mentioning.filter(({ file }) => file === step.file || (!isInFileOnly && !apart.has(file)));
  }
}

function declaredIn(step: Step, side: Side): { name: string; isImport: boolean }[] {
  const kept = wordsOfStep(step)[side === 'after' ? 'before' : 'after'];
  const lines = step.rows
    .flatMap((row) => row[side]?.slice(0, MAX_SCANNED_LENGTH) ?? [])
    .filter((line) => line.trim() !== '');
  const width = (line: string) => line.search(/\S/);
  // What a new function declares within itself is nobody else's business.
  const outermost = lines.filter((line) => width(line) <= width(lines[0] ?? '') && !COMMENT.test(line));
  const isGo = step.file.path.endsWith('.go');
  const names = (
    isGo ? [...new Set([...outermost, ...lines.filter((line) => GO_IMPORT.test(line))])] : outermost
  ).flatMap((line): { name: string; isImport: boolean }[] => {
    const isImport = IMPORT.test(line) || (isGo && GO_IMPORT.test(line));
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

function isPreamble({ rows }: Step): boolean {
  const first = rows.map(({ after = '' }) => after).find((line) => line.trim() !== '' && !COMMENT.test(line));
  return first === undefined || IMPORT.test(first);
}

function wordsOf(line: string | undefined): string[] {
  return line === undefined || COMMENT.test(line)
    ? []
    : (line.slice(0, MAX_SCANNED_LENGTH).match(WORD) ?? []);
}

function wordsIn(rows: readonly PlacedRow[]): Record<Side, Set<string>> {
  const of = (side: Side) => new Set(rows.flatMap((row) => wordsOf(row[side])));
  return { before: of('before'), after: of('after') };
}

const wordsOfStep = oncePer((step: Step) => wordsIn(step.rows));
const wordsOfFile = oncePer((file: UndoableFile) => wordsIn(file.rows));

function append<Key>(lists: Map<Key, Step[]>, key: Key, step: Step): void {
  const list = lists.get(key) ?? [];
  list.push(step);
  lists.set(key, list);
}
