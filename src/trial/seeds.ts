import { extname } from 'node:path';
import type { Node } from 'web-tree-sitter';
import { languageOf } from '../code/languages/index.js';
import { parserFor } from '../code/parser.js';
import { parseSource } from '../code/source-file.js';
import { unitAt, type Span } from '../model/unit.js';
import type { Edit, Fault } from './edit.js';
import { operators, type Mistake } from './operators.js';

const TYPED_EXTENSION = /^\.(java|go|kts?)$/;
const DECLARATION =
  /^(field_declaration|public_field_definition|field_definition|property_declaration|enum_constant|const_spec|var_spec|expression_statement|lexical_declaration|variable_declaration)$/;

export type Family = keyof typeof operators;

/** A mistake that could be made in a file. */
export interface Seed {
  edit: Edit;
  /** The line that it spoils, before the edit. */
  line: number;
  /** Where it lies after the edit. */
  fault: Fault;
  /** For a constant, the name that it is declared under. */
  name?: string | undefined;
}

/** Every mistake of a family that a source file has room for. A slip is inside a function, and a constant outside any. */
export async function seedsIn(path: string, text: string, family: Family): Promise<Seed[]> {
  const language = languageOf(path);
  if (!language) return [];
  const { methods } = await parseSource(path, text, language);
  const tree = (await parserFor(language.grammars[extname(path)] ?? '')).parse(text);
  if (!tree) return [];
  try {
    return Object.entries(operators[family]).flatMap(([operator, find]) =>
      find(tree.rootNode, TYPED_EXTENSION.test(extname(path))).flatMap((mistake) => {
        const method = unitAt(methods, mistake.node.startPosition.row + 1);
        const declaration = method ? undefined : declarationAround(mistake.node);
        const isInPlace = { slip: method, constant: declaration, build: true }[family];
        const seed =
          isInPlace &&
          seedOf(mistake, { path, operator }, method ?? spanOf(declaration ?? mistake.node), text);
        return seed ? [{ ...seed, name: declaration?.descendantsOfType('identifier')[0]?.text }] : [];
      }),
    );
  } finally {
    tree.delete();
  }
}

function seedOf(
  { node, insert }: Mistake,
  { path, operator }: Pick<Edit, 'path' | 'operator'>,
  unit: Span,
  text: string,
): Seed | undefined {
  const { startLine: line, endLine } = spanOf(node);
  if (insert.length > 0) {
    const edit = { path, operator, start: node.startIndex, length: node.endIndex - node.startIndex, insert };
    // Which of several lines differs would be a guess.
    if (endLine > line) return undefined;
    return { edit, line, fault: { path, lines: [line, line], unit: [unit.startLine, unit.endLine] } };
  }
  const start = text.lastIndexOf('\n', node.startIndex) + 1;
  const end = text.indexOf('\n', node.endIndex) + 1;
  if (end === 0 || `${text.slice(start, node.startIndex)}${text.slice(node.endIndex, end)}`.trim() !== '')
    return undefined;
  const lastLine = unit.endLine - (endLine - line + 1);
  // What is lost has no line: the fault lies between its neighbours.
  const fault: Fault = {
    path,
    lines: [line - 1, Math.min(line, lastLine)],
    unit: [unit.startLine, lastLine],
  };
  return { edit: { path, operator, start, length: end - start, insert }, line, fault };
}

function declarationAround(node: Node): Node | undefined {
  for (let holder = node.parent; holder; holder = holder.parent)
    if (DECLARATION.test(holder.type)) return holder;
  return undefined;
}

function spanOf({ startPosition, endPosition }: Node): Span {
  return { startLine: startPosition.row + 1, endLine: endPosition.row + 1 };
}

/** In a data file, each line's last letter or digit becomes another. */
export function seedsInData(path: string, text: string): Seed[] {
  const lines = text.split('\n');
  let offset = 0;
  return lines.flatMap((content, index) => {
    const start = offset + content.search(/[a-z\d][^a-z\d]*$/i);
    const isValue = start >= offset && !content.includes('#');
    offset += content.length + 1;
    if (!isValue) return [];
    const old = text.charAt(start);
    const insert = /\d/.test(old) ? String((Number(old) + 1) % 10) : old === 'x' ? 'y' : 'x';
    const line = index + 1;
    return [
      {
        edit: { path, operator: 'wrong datum', start, length: 1, insert: [insert] },
        line,
        fault: { path, lines: [line, line], unit: [1, lines.length] },
      },
    ];
  });
}
