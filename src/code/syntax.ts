import type { Node } from 'web-tree-sitter';

export function linesOf(node: Node): { startLine: number; endLine: number } {
  return { startLine: node.startPosition.row + 1, endLine: lastToken(node).endPosition.row + 1 };
}

/** Where a block has no closing bracket, the comments after its last statement are parsed into it. */
export function lastToken(node: Node): Node {
  let last = node;
  for (
    let child = last.lastChild;
    child;
    child = isComment(child) ? child.previousSibling : child.lastChild
  ) {
    if (!isComment(child)) last = child;
  }
  return last;
}

export function isComment(node: Node): boolean {
  return node.type.endsWith('comment');
}

/** The named children that are not comments. */
export function codeChildren(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child) => !isComment(child)) ?? [];
}

/** A call's receiver: its name, `?` for any other expression, and undefined when there is none. */
export function plainName(node: Node | null | undefined): string | undefined {
  if (!node) return undefined;
  return node.namedChildCount === 0 ? node.text : '?';
}
