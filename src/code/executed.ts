import type { Unit } from '../model/unit.js';
import type { Method } from './language.js';
import type { SourceFile } from './source-file.js';

const WORD = /[\p{L}\p{N}_$#]+/gu;

/**
 * The methods that ran, going by the covered lines of each path. Loading a file covers the body of a one-line
 * function, so such a function counts only if code that ran, or a failing test's file, also names it or its owner.
 */
export function executedMethods(
  files: readonly SourceFile[],
  coverage: ReadonlyMap<string, ReadonlySet<number>>,
  testFiles: readonly SourceFile[],
): Set<Method> {
  const covered = files.flatMap((file) =>
    file.methods.filter((method) => isCovered(method, coverage.get(file.path))),
  );
  const executed = new Set(covered.filter((method) => !method.runsWhenDefined));
  const doubtful = covered.filter((method) => method.runsWhenDefined);
  if (doubtful.length === 0) return executed;
  const byName = new Map<string, Method[]>();
  for (const method of doubtful) {
    for (const name of [method.name, ...method.owners.slice(-1)]) {
      if (!byName.get(name)?.push(method)) byName.set(name, [method]);
    }
  }
  const running = [
    ...testFiles.map(({ text }) => text),
    ...files.map(outsideMethods),
    ...[...executed].map(({ code }) => code),
  ];
  for (const code of running) {
    for (const word of code.match(WORD) ?? []) {
      for (const method of byName.get(word) ?? []) {
        if (!executed.has(method)) running.push(method.code);
        executed.add(method);
      }
      byName.delete(word);
    }
  }
  return executed;
}

export function isCovered({ body }: Unit, lines: ReadonlySet<number> | undefined): boolean {
  for (let line = body.startLine; line <= body.endLine; line++) {
    if (lines?.has(line)) return true;
  }
  return false;
}

function outsideMethods({ text, methods }: SourceFile): string {
  const lines = text.split('\n');
  for (const { startLine, endLine } of methods) lines.fill('', startLine - 1, endLine);
  return lines.join('\n');
}
