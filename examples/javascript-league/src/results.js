const RESULT = /^(.+) (\d+)-(\d+) (.+)$/;

const isBlank = (line) => line.trim() === '';

function parseResult(line) {
  const match = RESULT.exec(line.trim());
  if (!match) throw new Error(`Not a result: ${line}`);
  const [, home, homeGoals, awayGoals, away] = match;
  return { home, away, homeGoals: Number(homeGoals), awayGoals: Number(awayGoals) };
}

function parseResults(text) {
  return text
    .split('\n')
    .filter((line) => !isBlank(line))
    .map(parseResult);
}

module.exports = { parseResult, parseResults };
