const { League } = require('../src/league');
const { formatTable } = require('../src/table');

const names = (teams) => teams.map((team) => team.name);

describe('League', () => {
  let league;

  beforeEach(() => {
    league = League.from(`
      Rovers 4-0 Athletic
      United 1-0 Wanderers
    `);
  });

  describe('standings', () => {
    it('puts the team with most points first', () => {
      league.add({ home: 'United', away: 'Rovers', homeGoals: 2, awayGoals: 1 });
      expect(names(league.standings())[0]).toBe('United');
    });

    it('separates teams level on points by goal difference', () => {
      expect(names(league.standings())).toEqual(['Rovers', 'United', 'Wanderers', 'Athletic']);
    });
  });

  it('keeps the recent form of a team', () => {
    league.add({ home: 'Athletic', away: 'Rovers', homeGoals: 1, awayGoals: 1 });
    expect(league.team('Rovers').form()).toBe('WD');
  });

  it('prints a table', () => {
    expect(formatTable(League.from('Rovers 2-0 United'))).toBe('1. Rovers 3 (+2)\n2. United 0 (-2)');
  });
});
