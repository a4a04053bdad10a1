export const UNIT_KINDS = ['method', 'field', 'module', 'test', 'resource', 'dependency'] as const;
export type UnitKind = (typeof UNIT_KINDS)[number];

/** The same in every run on the same files. */
export type UnitId = string;

/** Lines count from 1, and both ends belong to it. */
export interface Span {
  startLine: number;
  endLine: number;
}

export interface Call {
  /** The bare name of the function, method or constructed class. */
  name: string;
  /** The variable or type before the dot, as `plainName` gives it. */
  receiver: string | undefined;
  /** Undefined where the language does not overload by argument count. */
  argumentCount: number | undefined;
  line: number;
}

/** Anything that can be blamed. A method is one kind. */
export interface Unit extends Span {
  id: UnitId;
  kind: UnitKind;
  path: string;
  /** `total`. A constructor is named as the source names it; a test in a `describe` block has its title. */
  name: string;
  /** The enclosing types, functions and test suites, outermost first. */
  owners: string[];
  /** Parameter types as written where the language overloads by them, else undefined. */
  parameters: string[] | undefined;
  isConstructor: boolean;
  /** The lines whose coverage proves a call. A Python `def` line, for one, runs on import and is left out. */
  body: Span;
  /** The source from `startLine` to `endLine`. */
  code: string;
  /** Its docstring, or the comment just above it. */
  doc: string;
  calls: Call[];
  /** The contents of its string literals. */
  literals: string[];
  branchCount: number;
}

/** A unit that is no parsed function, and so has no calls or parameters of its own. */
export function plainUnit(
  unit: Pick<Unit, 'kind' | 'path' | 'name' | 'owners' | 'startLine' | 'endLine' | 'code'>,
): Unit {
  const { path, name, startLine, endLine } = unit;
  const nothing = {
    parameters: undefined,
    isConstructor: false,
    doc: '',
    calls: [],
    literals: [],
    branchCount: 0,
  };
  return { id: `${path}@${startLine} ${name}`, ...unit, body: { startLine, endLine }, ...nothing };
}

/** `Cart.total` */
export function qualifiedName(unit: Unit): string {
  return [...unit.owners, unit.name].join('.');
}

/** `Cart.total(Coupon, int)` */
export function signatureOf(unit: Unit): string {
  if (unit.kind !== 'method') return qualifiedName(unit);
  return `${qualifiedName(unit)}(${unit.parameters?.join(', ') ?? ''})`;
}

export function holdsLine(span: Span, line: number): boolean {
  return span.startLine <= line && line <= span.endLine;
}

/** The innermost unit that holds the line. `units` are in source order. */
export function unitAt<Kind extends Unit>(units: readonly Kind[], line: number): Kind | undefined {
  return units.findLast((unit) => holdsLine(unit, line));
}

export function codeBetween(unit: Unit, firstLine: number, lastLine: number): string {
  const start = Math.max(0, firstLine - unit.startLine);
  return unit.code
    .split('\n')
    .slice(start, lastLine - unit.startLine + 1)
    .join('\n');
}

/** The line that names the unit, below any annotations or decorators. */
export function headingLine(unit: Unit): number {
  const offset = unit.code
    .split('\n')
    .findIndex((line) => !/^\s*@\S+(\(.*)?$/.test(line) && line.includes(unit.name));
  return unit.startLine + Math.max(0, offset);
}
