import { outlineOf, type Declaration } from '../code/outline.js';
import type { SourceFile } from '../code/source-file.js';
import type { Hunk } from '../model/change.js';
import { holdsLine, plainUnit, qualifiedName, type Unit, type UnitKind } from '../model/unit.js';
import { undone, type ChangedUnit, type Edit } from './edits.js';
import { blocksOfEdits } from './source-edits.js';

const KINDS: Record<Declaration['role'], UnitKind> = {
  function: 'method',
  value: 'field',
  type: 'module',
  import: 'module',
  statement: 'module',
};
const NAME = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;
const UNPACKING = /^\s*(?:export )?(?:const|let|var) [{[]([^=]*)=/;
const IMPORT_WORDS = new Set(['import', 'from', 'as', 'static', 'type', 'package']);

/** The methods and other declarations of a source file that the hunks change. */
export async function unitsOfSource(file: SourceFile, hunks: readonly Hunk[]): Promise<ChangedUnit[]> {
  const old = undone(file.text, hunks);
  const lines = old.hunks.flat();
  const methods = methodsByLine(file);
  const removed = lines.filter(({ kind }) => kind === 'removed');
  const outside = lines.filter(({ kind, line }) => kind !== 'removed' && !methods[line]);
  const after = await outlineOf(
    file,
    outside.map(({ line }) => line),
  );
  const before =
    removed.length > 0
      ? await outlineOf(
          { ...file, text: old.text },
          removed.map(({ oldLine }) => oldLine),
        )
      : undefined;

  const rows = file.text.split('\n');
  const roles = new Map<string, Declaration['role']>();
  const declared = (declaration: Declaration, span = declaration): Unit => {
    const unit = unitOfDeclaration(file.path, declaration, rows, span);
    roles.set(unit.id, declaration.role);
    return unit;
  };
  const unitAt = (line: number) => {
    const declaration = after.declarations.get(line);
    return methods[line] ?? (declaration && declared(declaration));
  };
  const holderOf = (edit: Edit & { oldLine: number }, block: readonly Edit[]): Unit | undefined => {
    if (edit.kind === 'added') return unitAt(edit.line);
    const was = before?.declarations.get(edit.oldLine);
    const added = block.filter(({ kind }) => kind === 'added').map(({ line }) => line);
    // What was removed lay between two lines of the new file, or was replaced by the block's added lines.
    const [above, below] = [unitAt(edit.line - 1), unitAt(edit.line)];
    const near = [...added.map(unitAt), below, above].filter((unit) => unit !== undefined);
    if (!was) return near[0];
    const name = [...was.owners, was.name].join('.');
    const namesake = near.find(
      (unit) => `${qualifiedName(unit)}.`.startsWith(`${name}.`) && was.role !== 'type',
    );
    const around = below && holdsLine(below, edit.line - 1) ? below : undefined;
    const replacement =
      added[0] === undefined ? undefined : near.find(({ kind }) => kind === KINDS[was.role]);
    const line = Math.min(edit.line, rows.length);
    return (
      namesake ??
      around ??
      replacement ??
      near.find((unit) => qualifiedName(unit) === name) ??
      declared(was, { ...was, startLine: line, endLine: line })
    );
  };

  const changed = new Map<string, ChangedUnit>();
  for (const block of blocksOfEdits(old.hunks, { before, after, methods })) {
    for (const edit of block) {
      const unit = holderOf(edit, block);
      if (!unit) continue;
      const known = changed.get(unit.id) ?? { unit, edits: [], names: [] };
      known.edits.push(edit);
      const was = edit.kind === 'removed' ? before?.declarations.get(edit.oldLine) : undefined;
      if (was && was.role !== 'import' && edit.tokens.includes(was.name)) known.formerName ??= was.name;
      changed.set(unit.id, known);
    }
  }
  const declares = ({ unit, edits }: ChangedUnit) =>
    edits.some(({ kind }) => kind === 'added') ? unit.name : [];
  const kept = new Set([...file.methods.map(({ name }) => name), ...[...changed.values()].flatMap(declares)]);
  return [...changed.values()].map(({ formerName, ...one }) => {
    const role = roles.get(one.unit.id);
    return {
      ...one,
      names: namesOf(one, role),
      isImport: role === 'import',
      ...(formerName !== undefined && !kept.has(formerName) && { formerName }),
    };
  });
}

export function unitOfDeclaration(
  path: string,
  declaration: Declaration,
  rows: readonly string[],
  { startLine, endLine } = declaration,
): Unit {
  const { role, name, owners } = declaration;
  const code = rows.slice(startLine - 1, endLine).join('\n');
  return plainUnit({ kind: KINDS[role], path, name, owners, startLine, endLine, code });
}

/** The innermost method of each line. */
function methodsByLine({ methods }: SourceFile): (Unit | undefined)[] {
  const byLine: Unit[] = [];
  for (const method of methods)
    for (let line = method.startLine; line <= method.endLine; line++) byLine[line] = method;
  return byLine;
}

function namesOf({ unit, edits }: ChangedUnit, role: Declaration['role'] | undefined): string[] {
  if (role !== 'import' && role !== 'statement')
    return [
      /[\p{L}\p{N}_$#]+/u.exec(unit.name.replace(/^(module\.)?exports\.|^this\./, ''))?.[0] ?? unit.name,
    ];
  // An import's last word is the name that it binds, and a statement acts on what it names first.
  const words = (text: string) =>
    text.split(/[^\p{L}\p{N}_$]+/u).filter((word) => NAME.test(word) && !IMPORT_WORDS.has(word));
  const unpacked = UNPACKING.exec(unit.code)?.[1];
  if (unpacked !== undefined) return [...new Set(words(unpacked))];
  const names = edits.flatMap(({ text, tokens }) =>
    role === 'import' ? [...words(tokens.join(' ')), ...words(text).slice(-1)] : words(text).slice(0, 1),
  );
  return [...new Set(names)];
}
