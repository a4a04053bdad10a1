const signed = (number) => (number > 0 ? `+${number}` : String(number));

function formatRow(team, index) {
  return `${index + 1}. ${team.name} ${team.points()} (${signed(team.goalDifference())})`;
}

exports.formatTable = function (league) {
  return league.standings().map(formatRow).join('\n');
};
