const { parseResult } = require('../src/results');

test.each([
  ['Rovers 2-0 United', 2],
  ['West Park 10-1 Athletic', 10],
])('reads the home goals of %s', (line, goals) => {
  expect(parseResult(line).homeGoals).toBe(goals);
});

test('refuses a line with no score', () => {
  expect(() => parseResult('Rovers v United')).toThrow('Not a result');
});
