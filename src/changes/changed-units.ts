import type { Method } from '../code/language.js';
import { holdsLine } from '../code/methods.js';
import type { SourceFile } from '../code/source-file.js';
import type { DiffLine, FileChange } from './diff.js';

const BLANK_OR_COMMENT = /^\s*($|\/\/|\/\*|\*\/|\*$|\* [^;]*$|#)/;

/** Each touched method, with the lines added to it or removed from it. */
export type ChangedMethods = ReadonlyMap<Method, readonly DiffLine[]>;

export function changedMethods(
  changes: readonly FileChange[],
  files: ReadonlyMap<string, SourceFile>,
): ChangedMethods {
  const changed = new Map<Method, DiffLine[]>();
  for (const { path, lines } of changes) {
    const methods = files.get(path)?.methods ?? [];
    const edits = lines
      .filter(({ kind, text }) => kind !== 'context' && !BLANK_OR_COMMENT.test(text))
      .filter(({ line }) => !methods.some((method) => isInDocstring(line, method)));
    for (const method of methods) {
      const own = edits.filter((edit) => touches(edit, method));
      if (own.length > 0) changed.set(method, own);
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
