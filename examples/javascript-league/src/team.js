const POINTS = { W: 3, D: 1, L: 0 };

const outcomeOf = (scored, conceded) => {
  if (scored === conceded) return 'D';
  return scored > conceded ? 'W' : 'L';
};

class Team {
  outcomes = [];
  goalsFor = 0;
  goalsAgainst = 0;

  constructor(name) {
    this.name = name;
  }

  record(scored, conceded) {
    this.outcomes.push(outcomeOf(scored, conceded));
    this.goalsFor += scored;
    this.goalsAgainst += conceded;
  }

  points() {
    return this.outcomes.reduce((sum, outcome) => sum + POINTS[outcome], 0);
  }

  goalDifference() {
    return this.goalsFor - this.goalsAgainst;
  }

  form = (games = 5) => this.outcomes.slice(-games).join('');
}

module.exports = { Team };
