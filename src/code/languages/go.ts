import { posix } from 'node:path';
import type { Node } from 'web-tree-sitter';
import { parseGoTrace } from '../go-trace.js';
import type { Definition, Language, Method } from '../language.js';
import { codeChildren, linesOf, plainName } from '../syntax.js';

export const go: Language = {
  name: 'Go',
  runtime: 'Go',
  grammars: { '.go': '@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm' },
  runsTopLevel: true,
  nodes: {
    definitions: ['function_declaration', 'method_declaration', 'func_literal'],
    scopes: [],
    calls: ['call_expression', 'type_conversion_expression'],
    branches: ['if_statement', 'for_statement', 'expression_case', 'type_case', 'communication_case'],
    strings: ['interpreted_string_literal', 'raw_string_literal'],
  },

  definition(node, outer) {
    if (node.type === 'func_literal') return outer ? subtestOf(node, outer) : packageValueOf(node);
    const name = node.childForFieldName('name')?.text;
    if (!name || !node.childForFieldName('body')) return undefined;
    const [receiver] = node.childForFieldName('receiver')?.descendantsOfType('type_identifier') ?? [];
    return { name, owners: receiver ? [receiver.text] : [], body: linesOf(node) };
  },

  scope: () => undefined,

  calls(node) {
    // With one argument, `Sum[int](x)` is parsed as a conversion.
    const callee =
      node.childForFieldName('function') ?? node.childForFieldName('type')?.childForFieldName('type');
    const name = callee?.namedChildCount === 0 ? callee : callee?.lastNamedChild;
    if (!name?.type.endsWith('identifier')) return [];
    const receiver = name === callee ? undefined : plainName(callee?.firstNamedChild);
    return [{ name: name.text, receiver, argumentCount: undefined }];
  },

  isTestPath: (path) => /_test\.go$|(^|\/)testdata\//.test(path),

  // A report names only the package.
  testFiles: () => [],

  searchFiles({ className }, testPaths) {
    const names = new Set(testPaths.map((path) => posix.basename(path)));
    return [...names].map((name) => posix.join(className, name));
  },

  isTest: (method, { name }) =>
    `/${name}/`.replace(/#\d+\//g, '/').includes(`/${method.name}/`) &&
    (method.owners.length > 0 || `${name}/`.startsWith(`${method.name}/`)),
  parseTrace: parseGoTrace,
};

/** `t.Run("a title", func…)`, named as Go reports it. A row of a table has no code of its own. */
function subtestOf(literal: Node, outer: Method): Definition | undefined {
  const call = literal.parent?.parent;
  const [title] = codeChildren(call?.childForFieldName('arguments'));
  const isRun = call?.childForFieldName('function')?.childForFieldName('field')?.text === 'Run';
  if (!isRun || !title?.type.endsWith('string_literal') || !go.isTestPath(outer.path)) return undefined;
  const name = title.text.slice(1, -1).replace(/\s/g, '_');
  return { name, extent: call, body: linesOf(literal), implicitCalls: [outer.name] };
}

/** A function in a package's variable, or in a field of one. */
function packageValueOf(literal: Node): Definition | undefined {
  const names: string[] = [];
  for (let holder = literal.parent; holder; holder = holder.parent) {
    const key = ['var_spec', 'keyed_element'].includes(holder.type) ? holder.firstNamedChild : undefined;
    if (key) names.unshift(key.text.replaceAll('"', ''));
  }
  const name = names.pop();
  return name ? { name, owners: names, body: linesOf(literal) } : undefined;
}
