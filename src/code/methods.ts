import type { Method } from './language.js';

/** `Cart.total` */
export function qualifiedName(method: Method): string {
  return [...method.owners, method.name].join('.');
}

/** `Cart.total(Coupon, int)` */
export function signatureOf(method: Method): string {
  return `${qualifiedName(method)}(${method.parameters?.join(', ') ?? ''})`;
}

export function holdsLine(range: { startLine: number; endLine: number }, line: number): boolean {
  return range.startLine <= line && line <= range.endLine;
}

/** The innermost method that holds the line. `methods` are in source order. */
export function methodAt(methods: readonly Method[], line: number): Method | undefined {
  return methods.findLast((method) => holdsLine(method, line));
}

export function codeBetween(method: Method, firstLine: number, lastLine: number): string {
  const start = Math.max(0, firstLine - method.startLine);
  return method.code
    .split('\n')
    .slice(start, lastLine - method.startLine + 1)
    .join('\n');
}

/** The line that names the method, below any annotations or decorators. */
export function headingLine(method: Method): number {
  const offset = method.code
    .split('\n')
    .findIndex((line) => !/^\s*@\S+(\(.*)?$/.test(line) && line.includes(method.name));
  return method.startLine + Math.max(0, offset);
}
