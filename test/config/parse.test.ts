import { expect, it } from 'vitest';
import { parseOptions } from '../../src/config/parse.js';

it('has the documented defaults, and takes an empty input for none', () => {
  expect(parseOptions({ top: ' ' })).toMatchObject({
    candidates: 40,
    top: 10,
    maxComments: 3,
    encoder: 'auto',
  });
});

it('reports every bad option at once, with its name, the rule and the value', () => {
  expect(() =>
    parseOptions({ top: '2.5', 'min-confidence': '75', format: 'xml', diff: 'a.diff', base: 'main' }),
  ).toThrow(
    [
      'Bad options:',
      '  top must be a whole number from 1 to 1000, but got "2.5".',
      '  format must be one of text, json, markdown, sarif, but got "xml".',
      '  min-confidence must be a number from 0 to 1, but got "75".',
      '  diff and base both name the change under test: give "a.diff" or "main", not both.',
    ].join('\n'),
  );
});

it('splits globs at commas and lines but not within braces, and accepts backslashes', () => {
  const { testReports } = parseOptions({ 'test-reports': 'a/*.xml, {b,c}/*.xml\r\n\nd\\*.xml' });
  expect(testReports).toEqual(['a/*.xml', '{b,c}/*.xml', 'd/*.xml']);
});
