import type { Node } from 'web-tree-sitter';

export function linesOf(node: Node): { startLine: number; endLine: number } {
  return { startLine: node.startPosition.row + 1, endLine: node.endPosition.row + 1 };
}

/** A call's receiver: its name, `?` for any other expression, and undefined when there is none. */
export function plainName(node: Node | null | undefined): string | undefined {
  if (!node) return undefined;
  return node.namedChildCount === 0 ? node.text : '?';
}
