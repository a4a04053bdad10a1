import type { Method } from '../code/language.js';
import type { SourceFile } from '../code/source-file.js';
import { diffLinesOf, type Change, type DiffLine } from '../model/change.js';
import { holdsLine, type UnitId } from '../model/unit.js';

const BLANK_OR_COMMENT = /^\s*($|\/\/|\/\*|\*\/|\*$|\* [^;]*$|#)/;

/** Each touched unit, with the lines added to it or removed from it. */
export type ChangedUnits = ReadonlyMap<UnitId, readonly DiffLine[]>;

export function changedUnits(change: Change, files: ReadonlyMap<string, SourceFile>): ChangedUnits {
  const changed = new Map<UnitId, DiffLine[]>();
  for (const file of change.files) {
    const methods = files.get(file.path)?.methods ?? [];
    const edits = diffLinesOf(file)
      .filter(({ kind, text }) => kind !== 'context' && !BLANK_OR_COMMENT.test(text))
      .filter(({ line }) => !methods.some((method) => isInDocstring(line, method)));
    for (const method of methods) {
      const own = edits.filter((edit) => touches(edit, method));
      if (own.length > 0) changed.set(method.id, own);
    }
  }
  return changed;
}

/** A docstring that shares its last line with code, or is the whole body, counts as code. */
function isInDocstring(line: number, { docstring, body }: Method): boolean {
  return docstring !== undefined && docstring.endLine < body.startLine && holdsLine(docstring, line);
}

function touches({ kind, line, text }: DiffLine, method: Method): boolean {
  if (kind === 'added') return holdsLine(method, line);
  if (line > method.startLine && line <= method.endLine) return true;
  // Where indentation ends a function, its removed last lines lie just past its new end.
  const indent = indentOf(method.code);
  const lastLine = method.code.slice(method.code.lastIndexOf('\n') + 1);
  return line === method.endLine + 1 && indentOf(lastLine) > indent && indentOf(text) > indent;
}

function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}
