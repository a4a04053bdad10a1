import type { Node } from 'web-tree-sitter';
import type { Edit } from './edit.js';

/** A node, and what to put in its place. */
export interface Mistake {
  node: Node;
  insert: Edit['insert'];
}

/** Finds the places for one sort of mistake. `isTyped`: the compiler would refuse a value of another type. */
export type Operator = (root: Node, isTyped: boolean) => Mistake[];

const OPPOSITES: Record<string, string> = {
  '+': '-',
  '-': '+',
  '*': '/',
  '/': '*',
  '//': '*',
  '+=': '-=',
  '-=': '+=',
  '<': '<=',
  '<=': '<',
  '>': '>=',
  '>=': '>',
  '==': '!=',
  '!=': '==',
  '===': '!==',
  '!==': '===',
  '&&': '||',
  '||': '&&',
  and: 'or',
  or: 'and',
  is: 'is not',
  'is not': 'is',
  in: 'not in',
  'not in': 'in',
};
const TRUTHS: Record<string, string> = { true: 'false', false: 'true', True: 'False', False: 'True' };

const OPERATIONS = [
  'binary_expression',
  'binary_operator',
  'comparison_operator',
  'boolean_operator',
  'augmented_assignment',
  'augmented_assignment_expression',
  'assignment_expression',
  'assignment_statement',
];
const FUNCTIONS = [
  'function_definition',
  'function_declaration',
  'function_expression',
  'arrow_function',
  'method_definition',
  'method_declaration',
  'constructor_declaration',
  'func_literal',
];
const NUMBERS = ['integer', 'number', 'int_literal', 'decimal_integer_literal', 'number_literal'];
const STRINGS = ['string', 'string_literal', 'interpreted_string_literal', 'raw_string_literal', 'regex'];
const ARGUMENTS = ['argument_list', 'arguments', 'value_arguments'];
const STATEMENTS = [
  'expression_statement',
  'assignment_statement',
  'inc_statement',
  'dec_statement',
  'if_statement',
];
const IMPORTS = ['import_statement', 'import_from_statement', 'import_declaration'];
/** A node that names a variable, to the field that holds the name. */
const DECLARATIONS: Record<string, string> = {
  formal_parameter: 'name',
  parameter_declaration: 'name',
  var_spec: 'name',
  variable_declarator: 'name',
  assignment: 'left',
  default_parameter: 'name',
  typed_default_parameter: 'name',
  required_parameter: 'pattern',
};
const PARAMETER_LISTS = ['parameters', 'formal_parameters', 'typed_parameter'];
const READERS = new Set([
  ...ARGUMENTS,
  'binary_expression',
  'binary_operator',
  'comparison_operator',
  'return_statement',
]);

const copyOf = (node: Node): [number, number] => [node.startIndex, node.endIndex - node.startIndex];

const wrongOperator: Operator = (root) =>
  root.descendantsOfType(OPERATIONS).flatMap((operation) => {
    const node = operation.children.find((child) => !child.isNamed && Object.hasOwn(OPPOSITES, child.type));
    // Nobody subtracts text by accident.
    const joinsText = node?.type.startsWith('+') && operation.descendantsOfType(STRINGS).length > 0;
    return node && !joinsText ? [{ node, insert: [OPPOSITES[node.type] ?? ''] }] : [];
  });

const wrongValue: Operator = (root) => [
  ...root
    .descendantsOfType(NUMBERS)
    .flatMap((node) =>
      /^(0|[1-9]\d{0,8})$/.test(node.text) ? [{ node, insert: [String(Number(node.text) + 1)] }] : [],
    ),
  ...root
    .descendantsOfType(['true', 'false'])
    .flatMap((node) =>
      Object.hasOwn(TRUTHS, node.text) ? [{ node, insert: [TRUTHS[node.text] ?? ''] }] : [],
    ),
];

const wrongVariable: Operator = (root, isTyped) =>
  root.descendantsOfType(FUNCTIONS).flatMap((scope) => {
    const variables = variablesOf(scope, isTyped);
    return ownNodes(scope, ['identifier']).flatMap((node) => {
      const meant = variables.find(({ name }) => name.text === node.text);
      if (!meant || !READERS.has(node.parent?.type ?? '')) return [];
      const other = variables.findLast(
        ({ name, type, from, until }) =>
          name.text !== node.text && type === meant.type && from < node.startIndex && node.startIndex < until,
      );
      return other ? [{ node, insert: [copyOf(other.name)] }] : [];
    });
  });

const swappedArguments: Operator = (root, isTyped) =>
  root.descendantsOfType(FUNCTIONS).flatMap((scope) => {
    const variables = variablesOf(scope, isTyped);
    const typeOf = (node: Node) =>
      isTyped
        ? variables.find(({ name }) => name.text === node.text)?.type
        : /keyword|splat|spread|comment|function/.test(node.type)
          ? undefined
          : '';
    return ownNodes(scope, ARGUMENTS).flatMap((node) =>
      node.namedChildren.flatMap((first) => {
        const second = first.nextNamedSibling;
        if (
          !second ||
          first.text === second.text ||
          typeOf(first) === undefined ||
          typeOf(first) !== typeOf(second)
        )
          return [];
        const between = (from: number, to: number): [number, number] => [from, to - from];
        const insert = [
          between(node.startIndex, first.startIndex),
          copyOf(second),
          between(first.endIndex, second.startIndex),
          copyOf(first),
          between(second.endIndex, node.endIndex),
        ];
        return [{ node, insert }];
      }),
    );
  });

const lostStatement: Operator = (root) =>
  root.descendantsOfType(STATEMENTS).flatMap((node) => {
    const isShort =
      node.endPosition.row - node.startPosition.row < 3 && !node.childForFieldName('alternative');
    const isProse = STRINGS.includes(node.firstNamedChild?.type ?? '');
    const siblings = node.parent?.namedChildren.filter(({ type }) => !type.includes('comment')) ?? [];
    const isInBlock = /block|statement_list|body/.test(node.parent?.type ?? '') && siblings.length > 1;
    return isShort && !isProse && isInBlock ? [{ node, insert: [] }] : [];
  });

/** Drops a letter or digit from the middle of a string or a pattern. */
const wrongText: Operator = (root) =>
  root.descendantsOfType(STRINGS).flatMap((node) => {
    const isValue =
      node.parent?.type !== 'expression_statement' &&
      !/^import|^export_statement/.test(node.parent?.type ?? '');
    const places = [...node.text.matchAll(/(?<!\\)\b[a-z\d]/gi)]
      .map(({ index }) => index)
      .filter((index) => index > 0);
    const place = places[places.length >> 1];
    return isValue && place !== undefined ? [{ node, insert: without(node, place) }] : [];
  });

/** A name that the compiler, or Python's import, cannot find. */
const misspelling: Operator = (root, isTyped) => {
  const names = isTyped
    ? root
        .descendantsOfType(['method_invocation', 'call_expression'])
        .map((call) => call.childForFieldName('name') ?? call.childForFieldName('function'))
    : root.children
        .filter(({ type }) => IMPORTS.includes(type))
        .map((statement) => statement.childForFieldName('name'));
  return names.flatMap((node) =>
    node && /\w{4}$/.test(node.text) && !node.text.includes(' ')
      ? [{ node, insert: without(node, node.text.length - 2) }]
      : [],
  );
};

const lostBracket: Operator = (root) =>
  root
    .descendantsOfType(ARGUMENTS)
    .flatMap((node) =>
      node.startPosition.row === node.endPosition.row && node.text.endsWith(')')
        ? [{ node, insert: without(node, node.text.length - 1) }]
        : [],
    );

/** What a person gets wrong in a function, in a constant, and so that the code does not compile or load. */
export const operators = {
  slip: {
    'wrong operator': wrongOperator,
    'wrong value': wrongValue,
    'wrong variable': wrongVariable,
    'swapped arguments': swappedArguments,
    'lost statement': lostStatement,
  },
  constant: { 'wrong value': wrongValue, 'wrong text': wrongText },
  build: { misspelling, 'lost bracket': lostBracket },
} satisfies Record<string, Record<string, Operator>>;

function without({ startIndex, endIndex }: Node, place: number): Edit['insert'] {
  return [
    [startIndex, place],
    [startIndex + place + 1, endIndex - startIndex - place - 1],
  ];
}

/** Leaves out those of the functions within. */
function ownNodes(scope: Node, types: string[]): Node[] {
  const inner = scope.descendantsOfType(FUNCTIONS).filter(({ id }) => id !== scope.id);
  return scope
    .descendantsOfType(types)
    .filter(
      ({ startIndex }) => !inner.some((one) => one.startIndex <= startIndex && startIndex < one.endIndex),
    );
}

/** A function's parameters and variables, each with its type if that matters, and the offsets between which it is known. */
function variablesOf(scope: Node, isTyped: boolean) {
  return ownNodes(scope, [...Object.keys(DECLARATIONS), ...PARAMETER_LISTS]).flatMap((node) => {
    const field = DECLARATIONS[node.type];
    const type = isTyped
      ? (
          node.childForFieldName('type') ??
          (node.type === 'variable_declarator' ? node.parent?.childForFieldName('type') : null)
        )?.text
      : '';
    let block = node;
    while (block.parent && block.id !== scope.id && !/block|for_statement/.test(block.type))
      block = block.parent;
    const names = field ? node.childrenForFieldName(field) : node.namedChildren;
    return names
      .filter((name) => type !== undefined && name.type === 'identifier' && !/^(self|cls|_)$/.test(name.text))
      .map((name) => ({ name, type, from: node.endIndex, until: block.endIndex }));
  });
}
