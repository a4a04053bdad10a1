const { parseResults } = require('./results');
const { Team } = require('./team');

function compareTeams(a, b) {
  if (a.points() !== b.points()) return b.points() - a.points();
  if (a.goalDifference() !== b.goalDifference()) return a.goalDifference() - b.goalDifference();
  return a.name.localeCompare(b.name);
}

class League {
  #teams = new Map();

  static from(text) {
    const league = new League();
    for (const result of parseResults(text)) league.add(result);
    return league;
  }

  team(name) {
    if (!this.#teams.has(name)) this.#teams.set(name, new Team(name));
    return this.#teams.get(name);
  }

  add({ home, away, homeGoals, awayGoals }) {
    this.team(home).record(homeGoals, awayGoals);
    this.team(away).record(awayGoals, homeGoals);
  }

  standings() {
    return [...this.#teams.values()].sort(compareTeams);
  }

  relegated(count) {
    return this.standings().slice(-count);
  }
}

module.exports = { League };
