import type { Node } from 'web-tree-sitter';

const TYPES = ['type_annotation', 'type_arguments', 'type_parameters', 'type_alias_declaration'];
const KEYWORDS = ['final', 'readonly', 'var', 'let', 'const'];
const ANNOTATIONS = ['marker_annotation', 'annotation'];
const FOR_THE_COMPILER = /^@(Override|Deprecated|Suppress\w*|SafeVarargs|FunctionalInterface)\b/;

/**
 * The text with spaces for what only a compiler or a type checker reads: type hints, generics, `final`. Every other
 * character keeps its place.
 */
export function withoutFormalities(text: string, root: Node): string {
  let [kept, position] = ['', 0];
  for (const node of root.descendantsOfType([...TYPES, ...KEYWORDS, ...ANNOTATIONS, 'type'])) {
    const start = startOfFormality(node);
    if (start === undefined || start < position) continue;
    kept += text.slice(position, start) + text.slice(start, node.endIndex).replace(/[^\n]/g, ' ');
    position = node.endIndex;
  }
  return kept + text.slice(position);
}

function startOfFormality(node: Node): number | undefined {
  if (ANNOTATIONS.includes(node.type)) return FOR_THE_COMPILER.test(node.text) ? node.startIndex : undefined;
  if (node.type !== 'type') return node.startIndex;
  // Python's hints. Those of a class's attributes are obeyed by dataclasses and validators.
  const mark = node.previousSibling;
  const isOfAttribute =
    node.parent?.type === 'assignment' && node.parent.parent?.parent?.parent?.type === 'class_definition';
  const isHint = mark?.type === '->' || (mark?.type === ':' && !isOfAttribute);
  return node.isNamed && isHint ? mark.startIndex : undefined;
}
