import type { Node } from 'web-tree-sitter';
import { java } from '../../code/languages/java.js';
import { parserFor } from '../../code/parser.js';

const CODE = /^(block|constructor_body|static_initializer|line_comment|block_comment)$/;
const CONSTANT_TYPE = /^(byte|short|int|long|char|float|double|boolean|(java\.lang\.)?String)$/;

/** Part of the outline only if the rest mentions one of its names. */
interface Aside {
  names: string[];
  words: string[];
}

/**
 * All of a Java file that the compilation of another can depend on: declarations and constants, which javac copies
 * into their users. Undefined if the file does not parse.
 */
export async function outlineOf(source: string): Promise<string | undefined> {
  const tree = (await parserFor(java.grammars['.java'] ?? '')).parse(source);
  try {
    if (!tree || tree.rootNode.hasError) return undefined;
    // Lombok makes public methods of private members.
    const outliner = new Outliner(source.includes('lombok'));
    return outliner.withAsides(outliner.wordsOf(tree.rootNode)).join(' ');
  } finally {
    tree?.delete();
  }
}

class Outliner {
  private readonly asides = new Set<Aside>();

  constructor(private readonly keepsPrivate: boolean) {}

  wordsOf(node: Node): string[] {
    if (CODE.test(node.type)) return [];
    if (node.childCount === 0 || node.type.endsWith('literal')) return [node.text];
    const modifiers = node.firstChild?.type === 'modifiers' ? node.firstChild.children : [];
    const isHidden = !this.keepsPrivate && modifiers.some(({ type }) => type === 'private');
    if (isHidden && node.type === 'method_declaration') return [];
    if (node.type === 'variable_declarator' && !isOfConstantType(node)) {
      return node.children.flatMap((child) =>
        child.id === node.childForFieldName('value')?.id ? [] : child.text,
      );
    }
    const words = node.children.flatMap((child) => this.wordsOf(child));
    const names = node.type === 'import_declaration' ? words.slice(-2, -1) : isHidden ? fieldNames(node) : [];
    if (names.length === 0 || names[0] === '*') return words;
    this.asides.add({ names, words });
    return [];
  }

  withAsides(words: readonly string[]): readonly string[] {
    const mentioned = new Set(words);
    const needed = [...this.asides].filter(({ names }) => names.some((name) => mentioned.has(name)));
    for (const aside of needed) this.asides.delete(aside);
    return needed.length === 0
      ? words
      : this.withAsides([...words, ...needed.flatMap((aside) => aside.words)]);
  }
}

function isOfConstantType(declarator: Node): boolean {
  return CONSTANT_TYPE.test(declarator.parent?.childForFieldName('type')?.text ?? '');
}

function fieldNames(declaration: Node): string[] {
  return declaration
    .childrenForFieldName('declarator')
    .map((one) => one.childForFieldName('name')?.text ?? '');
}
