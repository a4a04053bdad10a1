import type { SourceFile } from '../../code/source-file.js';
import type { Unit } from '../../model/unit.js';
import type { CandidateIndex } from '../../ranking/candidate-index.js';
import { oncePer } from '../../system/once.js';
import { createMasker } from '../../system/secrets.js';
import { truncate } from '../../system/text.js';

const MAX_SHOWN = 3;
const MAX_LINE_LENGTH = 160;
const ASSIGNMENT = /^[^=(/#*]{0,200}?\b(\w+)\s*(?::[^=]{0,100})?=(?![=>])/;
const CAPITALS = /^[A-Z_][A-Z\d_]{2,}$/;

/** The lines outside any method that give a value to a name in `shown`: a method cannot be judged without them. */
export function constantsIn(shown: string, { path, startLine }: Unit, index: CandidateIndex): string[] {
  const file = index.files.get(path);
  return [...new Set(shown.match(/\w+/g))]
    .flatMap((name) => (file && assignmentsOf(file).get(name)) ?? sharedConstants(index).get(name) ?? [])
    .filter(({ line, text }) => line !== startLine && !shown.includes(text))
    .slice(0, MAX_SHOWN)
    .map(({ text }) => truncate(createMasker([])(text), MAX_LINE_LENGTH));
}

const assignmentsOf = oncePer(({ text, methods }: SourceFile) => {
  const rows = text.split('\n');
  for (const { startLine, endLine } of methods) rows.fill('', startLine - 1, endLine);
  return new Map(
    rows.flatMap((row, offset) => {
      const name = ASSIGNMENT.exec(row)?.[1];
      return name === undefined ? [] : [[name, { line: offset + 1, text: row.trim() }] as const];
    }),
  );
});

/** From other files, only names in capitals: any other may be a local variable's. */
const sharedConstants = oncePer(
  ({ files }: CandidateIndex) =>
    new Map(
      [...files.values()].flatMap((file) => [...assignmentsOf(file)].filter(([name]) => CAPITALS.test(name))),
    ),
);
