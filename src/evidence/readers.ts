import { posix } from 'node:path';
import type { ChangedUnit } from '../changes/edits.js';
import type { SourceFile } from '../code/source-file.js';
import { holdsLine, unitAt, type Unit, type UnitId } from '../model/unit.js';

const WORD = /[\p{L}\p{N}_$]+/gu;
const MAX_MENTIONS = 300;
/** A value can reach a method through this many variables outside any method. */
const MAX_HOPS = 4;
const MAX_STATEMENT_LINES = 40;
/** For a namesake in a file that never names the unit's class or module. */
const DOUBTFUL = 0.2;
const COMMENT = /^\s*(\/\/(?!go:)|\/?\*|# )/;
const ASSIGNMENT = /^[^=(]{0,200}?([\p{L}\p{N}_$]+)\s*(?::[^=]{0,100})?=(?![=>])|^var\s+(\w+)/u;

/** A line of a method that uses a unit. */
export interface Reader {
  unit: Unit;
  line: number;
  /** From 0 to 1: a name alone may be another's. */
  certainty: number;
}

/** For each unit that is not a method, since no call leads to it and no coverage shows that it was used. */
export type Readers = ReadonlyMap<UnitId, readonly Reader[]>;

/** A name to look for, and the unit whose value it holds. */
interface Lead {
  origin: Unit;
  name: string;
  /** Where the name is declared. Undefined for a file's or a package's name, which any code may use. */
  home: Pick<Unit, 'path' | 'owners'> | undefined;
  certainty: number;
}

export function findReaders(
  units: readonly Pick<ChangedUnit, 'unit' | 'names' | 'formerName'>[],
  files: readonly SourceFile[],
): Readers {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const others = units.filter(({ unit }) => unit.kind !== 'method');
  const readers = new Map(others.map(({ unit }) => [unit.id, membersOf(unit, byPath.get(unit.path))]));
  let leads = others.flatMap(({ unit, names, formerName }) =>
    [...new Set([...names, ...(formerName === undefined ? [] : [formerName])])].map((name): Lead => ({
      origin: unit,
      name,
      home: byPath.has(unit.path) ? unit : undefined,
      certainty: 1,
    })),
  );
  for (let hop = 0; hop <= MAX_HOPS && leads.length > 0; hop++) {
    const next = new Map<string, Lead>();
    for (const { lead, file, rows, line } of mentions(leads, files)) {
      const { origin } = lead;
      const certainty = lead.certainty * certaintyIn(file, lead);
      const found = readers.get(origin.id) ?? [];
      if (found.length >= MAX_MENTIONS || (file.path === origin.path && holdsLine(origin, line))) continue;
      const method = unitAt(file.methods, line);
      const name = method ? undefined : variableAt(rows, line);
      if (method) found.push({ unit: method, line, certainty });
      else if (name !== undefined && name !== lead.name && certainty > DOUBTFUL) {
        next.set(`${origin.id} ${file.path} ${name}`, {
          origin,
          name,
          home: { path: file.path, owners: [] },
          certainty,
        });
      }
    }
    leads = [...next.values()];
  }
  return readers;
}

/** A type's heading, with its annotations and supertypes, bears on each of its methods. */
function membersOf({ name, kind }: Unit, file: SourceFile | undefined): Reader[] {
  const members = kind === 'field' ? [] : (file?.methods.filter(({ owners }) => owners.includes(name)) ?? []);
  return members.map((unit) => ({ unit, line: unit.body.startLine, certainty: 1 }));
}

function* mentions(leads: readonly Lead[], files: readonly SourceFile[]) {
  const byWord = new Map<string, Lead[]>();
  for (const lead of leads) {
    const [longest = ''] = (lead.name.match(WORD) ?? []).toSorted((a, b) => b.length - a.length);
    byWord.set(longest, [...(byWord.get(longest) ?? []), lead]);
  }
  for (const file of files) {
    const rows = file.text.split('\n');
    for (const [index, row] of rows.entries()) {
      for (const word of new Set(row.match(WORD)?.filter((one) => byWord.has(one)))) {
        for (const lead of byWord.get(word) ?? []) {
          if (isMention(row, lead)) yield { lead, file, rows, line: index + 1 };
        }
      }
    }
  }
}

function isMention(row: string, { name, home, origin }: Lead): boolean {
  const at = row.indexOf(name);
  if (at < 0 || COMMENT.test(row)) return false;
  if (home) return true;
  // A file or a setting is named in a string, and a package in an import.
  return (
    /["'`/{]/.test(row[at - 1] ?? '') ||
    /^\s*\/\/go:embed /.test(row) ||
    (origin.kind !== 'resource' && /^\s*(import|from) /.test(row))
  );
}

function certaintyIn({ path, text }: SourceFile, { home }: Lead): number {
  if (!home || home.path === path) return 1;
  const { dir, name, ext } = posix.parse(home.path);
  const isNamedByFolder = ext === '.go' || ['__init__', 'index'].includes(name);
  const labels = [...home.owners, isNamedByFolder ? posix.basename(dir) : name].filter(Boolean);
  const isKnown =
    (isNamedByFolder && posix.dirname(path) === posix.dirname(home.path)) ||
    labels.some((label) => text.includes(label));
  return isKnown ? 0.8 : DOUBTFUL;
}

/** The name that the statement around a line assigns or imports. */
function variableAt(rows: readonly string[], line: number): string | undefined {
  const row = rows[line - 1] ?? '';
  if (/^\s*(import|from) /.test(row))
    return row
      .replace(/ from ["'].*/, '')
      .match(WORD)
      ?.at(-1);
  const above = row.startsWith('//go:')
    ? [rows[line] ?? '']
    : rows.slice(Math.max(0, line - MAX_STATEMENT_LINES), line).reverse();
  let indent = Infinity;
  for (const text of above) {
    const depth = text.search(/\S/);
    if (depth < 0 || depth >= indent) continue;
    const [, name, declared] = ASSIGNMENT.exec(text) ?? [];
    if (name ?? declared) return name ?? declared;
    indent = depth;
  }
  return undefined;
}
