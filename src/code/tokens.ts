import type { Node } from 'web-tree-sitter';
import type { Language } from './language.js';

const COMMENTS = ['comment', 'line_comment', 'block_comment', 'multiline_comment'];
/** A comment that the compiler obeys. */
export const DIRECTIVE = /^\/\/go:/;
/** Text like any string's, although the grammars have other names for it. */
const OTHER_TEXT = ['regex_pattern', 'character_literal', 'rune_literal'];
const TOKEN = /[\p{L}\p{N}_$]+|\S/gu;
const OPENING = new Set('([{');
const CLOSING = new Set(')]}');

/**
 * For each line, from index 0, the tokens that bear on what the code does. Two texts that differ only in comments,
 * docstrings, layout or the choice of quotes give the same tokens in the same order.
 */
export function tokensByLine(text: string, root: Node, language: Language): string[][] {
  const lines: string[][] = [[]];
  const isIndented = language.name === 'Python';
  const levelOf = indentLevels();
  let open = 0;
  const addCode = (code: string) => {
    code.split('\n').forEach((piece, index) => {
      if (index > 0) lines.push([]);
      for (const token of piece.match(TOKEN) ?? []) {
        if (isIndented && index > 0 && open === 0 && lines.at(-1)?.length === 0)
          lines.at(-1)?.push(levelOf(piece));
        open = Math.max(0, open + Number(OPENING.has(token)) - Number(CLOSING.has(token)));
        if (token !== ';' && token !== '\\') lines.at(-1)?.push(token === "'" ? '"' : token);
      }
    });
  };
  const addText = (content: string, isKept: boolean) => {
    content.split('\n').forEach((piece, index) => {
      if (index > 0) lines.push([]);
      if (isKept) lines.at(-1)?.push(`"${piece.replace(/\\(?=['"])/g, '')}`);
    });
  };

  let position = 0;
  const docstrings = isIndented ? ['string'] : [];
  for (const node of root.descendantsOfType([
    ...COMMENTS,
    ...docstrings,
    ...language.nodes.strings,
    ...OTHER_TEXT,
  ])) {
    const isProse = COMMENTS.includes(node.type) ? !DIRECTIVE.test(node.text) : isDocstring(node);
    if (node.startIndex < position || (docstrings.includes(node.type) && !isProse)) continue;
    addCode(text.slice(position, node.startIndex));
    const content = text.slice(node.startIndex, node.endIndex);
    // The caller may have blanked it out.
    addText(content, !isProse && content === node.text);
    position = node.endIndex;
  }
  addCode(text.slice(position));
  return withoutTrailingCommas(lines);
}

function isDocstring({ type, parent }: Node): boolean {
  return type === 'string' && parent?.type === 'expression_statement' && parent.namedChildCount === 1;
}

/** Tells the depth of each statement in turn, whatever the width of an indent. */
function indentLevels(): (line: string) => string {
  const widths = [0];
  return (line) => {
    const width = line.search(/\S/);
    while ((widths.at(-1) ?? 0) > width) widths.pop();
    if (widths.at(-1) !== width) widths.push(width);
    return ` ${widths.length}`;
  };
}

/** Only a comma that ends a line, since `(x,)` is a tuple and `(x)` is none. */
function withoutTrailingCommas(lines: string[][]): string[][] {
  const filled = lines.filter((tokens) => tokens.length > 0);
  filled.forEach((tokens, index) => {
    if (tokens.at(-1) === ',' && CLOSING.has(filled[index + 1]?.[0] ?? '')) tokens.pop();
  });
  return lines;
}
