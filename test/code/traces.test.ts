import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { languages } from '../../src/code/languages/index.js';
import { placesOf } from './parsing.js';

const word = fc.stringMatching(/^[a-z][a-z\d_é]{0,8}$/);
const frames = fc.array(fc.record({ stem: word, name: word, line: fc.integer({ min: 1, max: 99_999 }) }), {
  minLength: 1,
  maxLength: 6,
});

const causesLast = (print) => (chain) =>
  chain.map((thrown) => ['Oops: no', ...thrown.map(print)].join('\n')).join('\nCaused by: ');
const causesFirst = (start, print, end) => (chain) =>
  chain
    .map((thrown) => [start, ...thrown.map(print).reverse(), end].join('\n'))
    .reverse()
    .join('\n\nDuring handling of the above exception, another exception occurred:\n\n');
const jvm = causesLast(({ file, name, line }) => `\tat app.Type.${name}(${file.slice(4)}:${line})`);

const STYLES = [
  ['Java', 'java', 3, jvm],
  ['Kotlin', 'kt', 3, jvm],
  [
    'Python',
    'py',
    3,
    causesFirst(
      'Traceback (most recent call last):',
      (f) => `  File "${f.file}", line ${f.line}, in ${f.name}\n    f()`,
      'Oops: no',
    ),
  ],
  ['Python', 'py', 3, causesFirst('', (f) => `${f.file}:${f.line}: in ${f.name}\n    f()`, 'E   Oops: no')],
  ['JavaScript', 'js', 3, causesLast((f) => `    at ${f.name} (${f.file}:${f.line}:7)`)],
  ['TypeScript', 'ts', 3, causesLast((f) => ` ❯ ${f.name} ${f.file}:${f.line}:7`)],
  [
    'Go',
    'go',
    1,
    ([thrown]) =>
      [
        'panic: Oops: no',
        'goroutine 1 [running]:',
        ...thrown.map((f) => `app.${f.name}()\n\t${f.file}:${f.line} +0x1d`),
      ].join('\n'),
  ],
];

it.each(STYLES)(
  'reads back every exception and frame of a printed %s trace',
  (language, extension, maxLength, print) => {
    const { parseTrace } = languages.find(({ name }) => name === language);
    fc.assert(
      fc.property(
        fc.array(frames, { minLength: 1, maxLength }),
        fc.constantFrom('\n', '\r\n'),
        (generated, lineEnd) => {
          const chain = generated.map((thrown) =>
            thrown.map((f) => ({ ...f, file: `app/${f.stem}.${extension}` })),
          );
          const parsed = parseTrace(print(chain).replaceAll('\n', lineEnd));
          expect(placesOf(parsed)).toEqual(placesOf(chain.map((thrown) => ({ frames: thrown }))));
          for (const { heading } of parsed) expect(heading).toContain('Oops: no');
        },
      ),
    );
  },
);

describe.each(languages)("$name's trace reader", ({ parseTrace }) => {
  const pieces = fc.constantFrom(
    ...[
      '\n',
      '\t',
      ' ',
      'at ',
      '❯ ',
      '(',
      ')',
      ':',
      '12',
      '.',
      '/',
      '$',
      'a.py',
      'a.go',
      'A.java',
      'File "',
      '", line ',
    ],
    ...['Caused by: ', 'Suppressed: ', 'E ', 'panic: ', 'goroutine 1 ', 'Traceback (most recent call last):'],
  );

  it('gives nothing or at least one frame for any text', () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.oneof(pieces, fc.string()), maxLength: 60, size: 'max' }), (text) => {
        const chain = parseTrace(text);
        const found = chain.flatMap((thrown) => thrown.frames);
        expect(found.length > 0).toBe(chain.length > 0);
        for (const frame of found) expect(text).toContain(frame.text);
      }),
    );
  });
});
