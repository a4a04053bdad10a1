import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { outline, parse } from './parsing.js';

const braced = (heading) => (name, body) => [`${heading(name)} {`, ...body, '}'];
const SYNTAX = {
  'A.java': {
    write: braced((name) => `void ${name}()`),
    call: 'run();',
    comment: '//',
    around: ['class A {', '}'],
  },
  'a.kt': { write: braced((name) => `fun ${name}()`), call: 'run()', comment: '//' },
  'a.py': { write: (name, body) => [`def ${name}():`, ...body], call: 'run()', comment: '#' },
  'a.js': { write: braced((name) => `function ${name}()`), call: 'run();', comment: '//' },
  'a.tsx': { write: braced((name) => `export const ${name} = (): void =>`), call: 'run();', comment: '//' },
  'a.go': {
    write: braced((name) => `func ${name}()`),
    call: 'run()',
    comment: '//',
    around: ['package a', ''],
  },
};

const functions = fc.array(
  fc.record({
    name: fc.stringMatching(/^f_[a-zé]{0,6}$/),
    statements: fc.integer({ min: 1, max: 3 }),
    note: fc.constantFrom('', '} def f(): {', '価格 😀', '"'),
  }),
  { maxLength: 5 },
);

describe.each(Object.entries(SYNTAX))(
  'the methods of %s',
  (path, { write, call, comment, around = ['', ''] }) => {
    function program(specs) {
      const lines = [around[0]];
      const expected = specs.map(({ name, statements, note }) => {
        const start = lines.length + 1;
        lines.push(...write(name, Array(statements).fill(`    ${call}`)));
        const place = `${name} ${start}-${lines.length}`;
        lines.push(`    ${comment} ${note}`, '');
        return place;
      });
      return { lines: [...lines, around[1]], expected };
    }

    it('are found at their lines, whatever the comments and line ends', async () => {
      await fc.assert(
        fc.asyncProperty(functions, fc.constantFrom('\n', '\r\n'), async (specs, lineEnd) => {
          const { lines, expected } = program(specs);
          expect((await outline(path, lines.join(lineEnd))).map((text) => text.replace('A.', ''))).toEqual(
            expected,
          );
        }),
      );
    });

    it('match the text at their lines, however the file is damaged', async () => {
      const junk = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('{', '}', '(', '"', '\n', '`'));
      await fc.assert(
        fc.asyncProperty(functions, fc.nat(200), fc.nat(20), junk, async (specs, at, removed, inserted) => {
          const whole = program(specs).lines.join('\n');
          const text = whole.slice(0, at) + inserted + whole.slice(at + removed);
          for (const { startLine, endLine, body, code } of (await parse(path, text)).methods) {
            const lines = text.split('\n').slice(startLine - 1, endLine);
            expect(lines.join('\n').startsWith(code)).toBe(true);
            expect(
              startLine <= body.startLine && body.startLine <= body.endLine && body.endLine <= endLine,
            ).toBe(true);
          }
        }),
      );
    });
  },
);
