import { codeBetween, type Call, type Unit } from '../model/unit.js';

const MAX_STATEMENT_LINES = 12;
const VARIABLE = /(?<![.\w])[a-z_]\w*\b(?!\s*\()/g;
const ASSIGNED = /\b(\w+)\s*:?=(?![=>])/;
const MUTATED = /^\s*(\w+)\./;
/** How much of a variable's relevance passes to its earlier uses, and to what it was made from. */
const FADE = 0.55;

export interface Statement {
  method: Unit;
  startLine: number;
  endLine: number;
  code: string;
}

/** The line and those that continue it, told by their brackets. */
export function statementAt(method: Unit, startLine: number): Statement {
  const lines = codeBetween(method, startLine, startLine + MAX_STATEMENT_LINES).split('\n');
  let open = 0;
  const last = lines.findIndex((line) => (open += line.split('(').length - line.split(')').length) <= 0);
  const kept = lines.slice(0, Math.max(0, last) + 1);
  return { method, startLine, endLine: startLine + kept.length - 1, code: kept.join('\n') };
}

export function callsIn({ method, startLine, endLine }: Statement): Call[] {
  return method.calls.filter(({ line }) => startLine <= line && line <= endLine);
}

/** The earlier statements that set or changed the values a statement uses, each with a relevance up to 1. */
export function statementsFeeding({ method, startLine, code }: Statement): [Statement, number][] {
  const lines = method.code.split('\n');
  const live = new Map(variablesIn(code).map((variable) => [variable, 1]));
  const feeding: [Statement, number][] = [];
  for (let line = startLine - 1; line > method.startLine; line--) {
    const text = lines[line - method.startLine] ?? '';
    const assigned = ASSIGNED.exec(text)?.[1];
    const variable = assigned ?? MUTATED.exec(text)?.[1] ?? '';
    const relevance = live.get(variable);
    if (relevance === undefined || /assert|expect\(/i.test(text)) continue;
    const statement = statementAt(method, line);
    feeding.push([statement, relevance]);
    live.delete(variable);
    for (const used of variablesIn(statement.code)) {
      if (used !== assigned && !live.has(used)) live.set(used, relevance * FADE);
    }
  }
  return feeding;
}

function variablesIn(code: string): string[] {
  return code.replace(/"[^"]*"/g, '').match(VARIABLE) ?? [];
}
