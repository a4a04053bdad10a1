import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { undone } from '../../src/changes/edits.js';
import { qualifiedName } from '../../src/model/unit.js';
import { changeBetween, unitsChangedIn } from '../support/changes.js';

async function unitsOf(...file) {
  return (await unitsChangedIn(...file)).map(({ unit }) => `${unit.kind} ${qualifiedName(unit)}`);
}

const SOURCES = {
  'A.java': `import java.util.List;
@Entity
class A extends B {
  @Column(length = 5)
  static final String NAME = "a";
  void first() {
    a();
  }
  void second() {
    b();
  }
  enum Size {
    SMALL(1),
    LARGE(9);
  }
}
`,
  'a.py': `from math import floor
RATE = 20
TABLE = {
    'a': 1,
}
class Cart:
    limit: int = 3
    @cached
    def first(self):
        """Does a."""
        if self.ready:
            a(
                *rest,
            )
        last()
    def second(self):
        return f'{self.x:.2f}'
register(Cart)
`,
  'a.js': `import { b } from './b.js';
export const LIMIT = 5;
export function half(n) {
  return n / 2;
}
export class Cart {
  #count = 0;
  add() {
    this.#count += 1;
  }
}
`,
  'a.go': `package a
const (
	Low = 1
	High = 9
)
const Step = 2
//go:embed rates.csv
var rates string
var pattern = compile("a+")
func (c Cart) Total() int {
	return 1
}
`,
  'A.kt': 'const val LIMIT = 5\nclass Cart {\n    val rate = 2\n}\n',
  'tests/conftest.py': 'PRICE = 3\ndef cart():\n    return 1\n',
  'tests/data/rows.csv': 'a,1\n',
  'src/main/resources/app.yml': '# The shop\nshop:\n  port: 80\n',
  'pom.xml':
    '<project>\n<version>1</version>\n<dependency>\n<artifactId>gson</artifactId>\n<version>2.8</version>\n</dependency>\n</project>\n',
  'package.json': '{\n  "version": "1.0.0",\n  "dependencies": {\n    "left-pad": "^1.1.0"\n  }\n}\n',
  'requirements.txt': 'Flask==2.0\n',
  'tests/requirements.txt': 'Flask==2.0\n',
  'tests/fixtures/requirements.txt': 'Flask==2.0\n',
  'go.mod': 'module a\nrequire example.com/dates v1.2.0\n',
};

const afterEdit = (path, from, to) => {
  expect(SOURCES[path]).toContain(from);
  return unitsOf(path, SOURCES[path], SOURCES[path].replace(from, to));
};

describe('a changed line', () => {
  it.each([
    ['A.java', 'a();', 'c();', 'method A.first'],
    ['A.java', '    a();\n', '', 'method A.first'],
    ['A.java', '  void first() {\n    a();\n  }\n', '', 'method A.first'],
    ['A.java', 'void first', 'void initial', 'method A.initial'],
    ['A.java', '"a"', '"a "', 'field A.NAME'],
    ['A.java', 'length = 5', 'length = 4', 'field A.NAME'],
    ['A.java', '@Entity\n', '', 'module A'],
    ['A.java', 'extends B', 'extends C', 'module A'],
    ['A.java', 'LARGE(9)', 'LARGE(8)', 'field A.Size.LARGE'],
    ['A.java', 'util.List', 'awt.List', 'module import java.awt.List'],
    ['a.py', 'RATE = 20', 'RATE = 21', 'field RATE'],
    ['a.py', 'RATE = 20\n', '', 'field RATE'],
    ['a.py', "'a': 1", "'a': 2", 'field TABLE'],
    ['a.py', 'int = 3', 'int = 4', 'field Cart.limit'],
    ['a.py', '    @cached\n', '', 'method Cart.first'],
    ['a.py', '*rest', '* others', 'method Cart.first'],
    ['a.py', '        last()\n', '', 'method Cart.first'],
    ['a.py', '        last()', '            last()', 'method Cart.first'],
    ['a.py', '.2f', '.3f', 'method Cart.second'],
    ['a.py', 'register(Cart)', 'register(None)', 'module register(None)'],
    ['a.py', 'import floor', 'import ceil as floor', 'module from math import ceil as floor'],
    ['a.js', '#count = 0', '#count = 1', 'field Cart.#count'],
    ['a.js', 'half', 'halve', 'method halve'],
    ['a.js', 'LIMIT = 5', 'LIMIT = 6', 'field LIMIT'],
    ['a.go', 'High = 9', 'High = 8', 'field High'],
    ['a.go', 'package a\n', 'package a\nimport (\n\t"fmt"\n)\n', 'module "fmt"'],
    ['a.go', 'Step = 2', 'Step = 3', 'field Step'],
    ['a.go', 'rates.csv', 'fees.csv', 'field rates'],
    ['a.go', '"a+"', '"a*"', 'field pattern'],
    ['a.go', 'return 1', 'return 2', 'method Cart.Total'],
    ['A.kt', 'LIMIT = 5', 'LIMIT = 6', 'field LIMIT'],
    ['A.kt', 'rate = 2', 'rate = 3', 'field Cart.rate'],
    ['tests/conftest.py', 'return 1', 'return 2', 'test cart'],
    ['tests/conftest.py', 'PRICE = 3', 'PRICE = 4', 'test PRICE'],
    ['tests/data/rows.csv', '1', '2', 'test rows.csv'],
    ['src/main/resources/app.yml', '  port', 'port', 'resource app.yml'],
    ['pom.xml', '2.8', '2.9', 'dependency gson'],
    ['pom.xml', '<version>1<', '<version>2<', 'resource pom.xml'],
    ['package.json', '^1.1.0', '^2.0.0', 'dependency left-pad'],
    ['requirements.txt', '2.0', '3.0', 'dependency Flask'],
    ['tests/requirements.txt', '2.0', '3.0', 'dependency Flask'],
    ['tests/fixtures/requirements.txt', '2.0', '3.0', 'test requirements.txt'],
    ['go.mod', 'v1.2.0', 'v1.3.0', 'dependency example.com/dates'],
  ])('in %s, from %j to %j, belongs to the %s', async (path, from, to, unit) => {
    expect(await afterEdit(path, from, to)).toEqual([unit]);
  });

  it.each([
    ['A.java', 'a();', 'a(); // why'],
    ['A.java', '    a();', '    /*\n     * why;\n     */\n    a();'],
    ['A.java', 'first() {\n    a();', 'first()\n  { a();'],
    ['a.py', 'Does a.', 'Does a.\n\n        Twice.\n        '],
    ['a.py', "'a': 1", '"a": 1'],
    ['a.py', 'a(\n                *rest,\n            )', 'a(*rest)'],
    ['a.js', "'./b.js';", '"./b.js"'],
    ['src/main/resources/app.yml', 'The shop', 'Our shop'],
  ])('in %s, from %j to %j, is no change', async (path, from, to) => {
    expect(await afterEdit(path, from, to)).toEqual([]);
  });

  it('is found among lines whose ends and indents changed', async () => {
    const after = SOURCES['a.py']
      .replace('RATE = 20', 'RATE = 2')
      .replaceAll('    ', '  ')
      .replaceAll('\n', '\r\n');
    expect(await unitsOf('a.py', SOURCES['a.py'], after)).toEqual(['field RATE']);
  });

  it('is no suspect in an excluded or vendored file', async () => {
    expect(await unitsOf('app.yml', 'a: 1\n', 'a: 2\n', { exclude: ['*.yml'] })).toEqual([]);
    expect(await unitsOf('vendor/app.yml', 'a: 1\n', 'a: 2\n')).toEqual([]);
  });
});

it('gives back the old text from the new one and the hunks', () => {
  const text = fc
    .array(fc.constantFrom('a\n', 'b\n', '\n', 'c\n'), { maxLength: 25 })
    .map((rows) => rows.join(''));
  fc.assert(
    fc.property(text, text, fc.nat(3), (before, after, context) => {
      const [file] = changeBetween({ f: before }, { f: after }, context).files;
      expect(undone(after, file?.hunks ?? []).text).toBe(before);
    }),
  );
});
