import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { unionOf } from '../../../src/model/test-run.js';
import { casesOf } from '../../../src/runners/jvm/coverage.js';
import { readSteps } from '../../../src/runners/jvm/steps.js';

/** Each step is an event's fields, then the line of A.java that ran before it. */
const textOf = (...steps) =>
  steps.map(([fields, line]) => `${fields.replaceAll(' ', '\0')}\0\n\tA.java\t${line} \n`).join('');
const linesByCase = (...steps) =>
  readSteps(textOf(...steps)).cases.map(({ parts }) => [...unionOf(parts).get('A.java')].sort());

describe("a JVM's steps", () => {
  it("give a class's set-up to each of its tests, and to no other class's", () => {
    expect(
      linesByCase(
        ...[
          ['start 1 C a', 1],
          ['passed 1 C a', 2],
          ['start 2 C$N b', 3],
          ['failed 2 C$N b', 4],
          ['leave', 5],
        ],
        ...[
          ['start 3 D c', 6],
          ['passed 3 D c', 7],
        ],
      ),
    ).toEqual([
      [1, 2],
      [1, 3, 4],
      [6, 7],
    ]);
  });

  it('give what runs once to every later test', () => {
    expect(
      linesByCase(
        ['start 1 C a', 1],
        ['pause', 2],
        ['once', 3],
        ['passed 1 C a', 4],
        ['start 2 D b', 5],
        ['failed 2 D b', 6],
      ),
    ).toEqual([
      [1, 2, 3, 4],
      [3, 5, 6],
    ]);
  });

  it('give tests that overlap all that ran meanwhile', () => {
    expect(
      linesByCase(['start 1 C a', 1], ['start 2 C b', 2], ['passed 1 C a', 3], ['failed 2 C b', 4]),
    ).toEqual([
      [1, 2, 3],
      [1, 3, 4],
    ]);
  });

  it('leave out a row that was not analysed', () => {
    expect(
      linesByCase(['start 1 C a', 1], ['unmeasured 1', 2], ['start 2 C a', 3], ['failed 2 C a', 4]),
    ).toEqual([[1, 3, 4]]);
  });

  it('yield only whole tests when cut anywhere', () => {
    const text = textOf(['start 1 C a', 1], ['passed 1 C a', 2], ['start 2 C b', 3], ['passed 2 C b', 4]);
    fc.assert(
      fc.property(fc.nat(text.length), (length) => {
        const methods = readSteps(text.slice(0, length)).cases.map(({ method }) => method);
        expect(methods).toEqual(['a', 'b'].slice(0, methods.length));
      }),
    );
  });
});

describe('the cases behind a reported test', () => {
  const ran = (method, names, hasFailed = true, className = 'shop.CartTest') => ({
    className,
    method,
    names,
    hasFailed,
  });
  const cases = [
    ran('adds', ['adds(int)[1]', '[1] a']),
    ran('adds', ['adds(int)[2]', '[2] b']),
    ran('adds', ['adds(int)[3]', '[3] c'], false),
    ran('drops', ['drops(int)[1]', '[1] a']),
    ran('adds', ['adds()'], true, 'shop.CartTest$Full'),
    ran('adds', ['adds()'], true, 'shop.TillTest'),
  ];

  it.each([
    ["Surefire's row", 'shop.CartTest', 'adds(int)[2]', undefined, [1]],
    ["older Surefire's row", 'shop.CartTest', 'adds{int}[2]', undefined, [1]],
    ["Gradle's row, which only the source ties to a method", 'shop.CartTest', '[1] a', 'drops', [3]],
    ['a nested test', 'shop.CartTest$Full', 'adds', undefined, [4]],
    ['a labelled class', 'A cart', 'it drops', 'drops', [3]],
    ["a class's own failure", 'shop.TillTest', 'executionError', undefined, [5]],
  ])('are found for %s', (_, className, name, method, expected) => {
    const source = method && { name: method, owners: ['CartTest'] };
    const found = casesOf(
      { id: `${className}#${name}`, result: 'failed' },
      { className, name, source },
      cases,
    );
    expect(found.map((one) => cases.indexOf(one))).toEqual(expected);
  });
});
