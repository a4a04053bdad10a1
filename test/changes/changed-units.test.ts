import { expect, it } from 'vitest';
import { changedUnits } from '../../src/changes/changed-units.js';
import { languageOf } from '../../src/code/languages/index.js';
import { parseSource } from '../../src/code/source-file.js';
import { changeOf } from '../support/changes.js';

const SOURCES = {
  'A.java': 'class A {\n  void first() {\n    a();\n  }\n  void second() {\n    b();\n  }\n}',
  'a.py': 'def first():\n    a()\ndef second():\n    b()\n',
  'doc.py': 'def first():\n    """Does a.\n\n    Twice.\n    """\n    a()\n',
};

it.each([
  ['an added line', 'A.java', 'added', 3, '    a();', ['first']],
  ['a removed last statement', 'A.java', 'removed', 4, '    gone();', ['first']],
  ['a method removed between two', 'A.java', 'removed', 5, '    inGoneMethod();', []],
  ['a comment', 'A.java', 'added', 3, '    // why', []],
  ['context', 'A.java', 'context', 3, '    a();', []],
  ["a Python function's removed last line", 'a.py', 'removed', 3, '    gone()', ['first']],
  ['a line added to a docstring', 'doc.py', 'added', 4, '    Twice.', []],
  ["a docstring's reworded first line", 'doc.py', 'removed', 2, '    """Do a.', []],
  ['a statement removed below a docstring', 'doc.py', 'removed', 6, '    gone()', ['first']],
  ['a new signature above a docstring', 'doc.py', 'added', 1, 'def first():', ['first']],
])('maps %s', async (_, path, kind, line, text, expected) => {
  const files = new Map([[path, await parseSource(path, SOURCES[path], languageOf(path))]]);
  const changed = changedUnits(changeOf(path, [{ kind, line, text }]), files);
  expect(files.get(path).methods.flatMap(({ id, name }) => (changed.has(id) ? name : []))).toEqual(expected);
});
