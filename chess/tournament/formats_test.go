package tournament

import (
	"slices"
	"strings"
	"testing"

	"pawnpost/chess/game"
)

func overrule(t *testing.T, event Tournament, id PairingID, result Result) Tournament {
	event, _, err := event.Overrule(id, result, noon)
	expect(t, err, nil)
	return event
}

func roundOff(t *testing.T, event Tournament, round int, players ...game.PlayerID) Tournament {
	for _, player := range players {
		var err error
		event, err = event.WithRoundOff(player, round, true)
		expect(t, err, nil)
	}
	return event
}

func teamMatch(t *testing.T, s Settings, teams ...TeamID) Tournament {
	s.Format, s.Teams = Teams, redsBlues
	event := entered(t, s, 0)
	for i, team := range teams {
		var err error
		event, err = event.Enter(Entrant{Player: game.Player{ID: game.PlayerID(i + 1), Name: "P" + string(rune('1'+i))}, Team: team})
		expect(t, err, nil)
	}
	return event
}

func wantCSV(t *testing.T, event Tournament, lines ...string) {
	t.Helper()
	var file strings.Builder
	expect(t, event.WriteCSV(&file), nil)
	if want := "\uFEFF" + strings.Join(lines, "\r\n") + "\r\n"; file.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &file, want)
	}
}

func TestALateEntrantIsPairedByRating(t *testing.T) {
	event, err := started(t, Settings{Format: Swiss, Rounds: 3, Break: game.Day}, 6).Enter(Entrant{Player: game.Player{ID: 7}, Rating: 2000})
	expect(t, err, nil)
	event = record(t, event, WhiteWins, WhiteWins, WhiteWins)
	if field := event.contenders(); field[3].seat != 6 {
		t.Errorf("the best of those without a point is seat %d", field[3].seat)
	}
}

func TestALateEntrantIsNotHandedTheBye(t *testing.T) {
	event, err := started(t, Settings{Format: Swiss}, 6).Enter(Entrant{Player: game.Player{ID: 7}})
	expect(t, err, nil)
	if event = record(t, event, WhiteWins, WhiteWins, WhiteWins); event.Round != 2 || event.Entrants[6].Bye != 0 {
		t.Errorf("in round %d, the late entrant is %+v", event.Round, event.Entrants[6])
	}
}

func TestARoundOffIsNotFollowedByTheBye(t *testing.T) {
	event, _, err := roundOff(t, roundOff(t, entered(t, Settings{Format: Swiss}, 5), 1, 5), 2, 5).Start(noon)
	expect(t, err, nil)
	if event = record(t, event, Draw, Draw, Draw, Draw); event.Round != 3 || event.Entrants[4].Bye != 0 {
		t.Errorf("in round %d, the player who was away is %+v", event.Round, event.Entrants[4])
	}
}

func TestTiebreaksOfMissedRoundsAndRoundsOff(t *testing.T) {
	event, err := started(t, Settings{Format: Swiss, Rounds: 2}, 4).Enter(Entrant{Player: game.Player{ID: 5, Name: "P5"}})
	expect(t, err, nil)
	event = record(t, roundOff(t, event, 2, 1), WhiteWins, BlackWins, BlackWins, BlackWins)
	// P5's missed round adds their own point to their Buchholz, and nothing to P2's. P1's round off does likewise.
	wantCSV(t, event,
		"No,Rank,Name,Points,Buchholz,Sonneborn-Berger,Wins,Withdrawn,Round 1,Round 2",
		"1,1,P2,1,2,1,1,no,4b1,2w0",
		"2,1,P5,1,2,1,1,no,,1b1",
		"3,3,P1,1,1,0,1,no,5w1,Z",
		"4,3,P4,1,1,0,1,no,1w0,5b1",
		"5,5,P3,0,2,0,0,no,3b0,4w0")
}

func TestRoundsOffNeitherEndNorHoldUpASwiss(t *testing.T) {
	event := roundOff(t, started(t, Settings{Format: Swiss, Rounds: 5}, 6), 2, 1, 2, 3, 4, 5, 6)
	event = record(t, roundOff(t, event, 3, 2, 3, 5, 6), Draw, Draw, Draw)
	// Players 1 and 4 have met, and are all that is left for round 3.
	if event.Round != 4 || len(event.Playing()) != 3 || !slices.Equal(event.Crosstable().Rows[0].Cells[1:3], []string{"H", "bye"}) {
		t.Errorf("round %d is on, with %v", event.Round, event.Crosstable().Rows)
	}
}

func TestRoundsOffThatAreRefused(t *testing.T) {
	swiss := started(t, Settings{Format: Swiss}, 4)
	for want, c := range map[error]struct {
		event  Tournament
		player game.PlayerID
		round  int
	}{
		ErrPaired: {swiss, 1, 1}, ErrNoRound: {swiss, 1, 4}, ErrNotEntered: {leave(t, swiss, 1), 1, 2},
		ErrNoByes: {started(t, Settings{Format: Knockout}, 4), 1, 2}, ErrOver: {record(t, started(t, Settings{Format: Swiss}, 2), Draw), 1, 2},
	} {
		_, err := c.event.WithRoundOff(c.player, c.round, true)
		expect(t, err, want)
	}
}

func TestARulingInAKnockoutCountsUntilTheNextRoundIsPaired(t *testing.T) {
	resting := record(t, started(t, Settings{Format: Knockout, Break: game.Day}, 4), WhiteWins, WhiteWins)
	if final := overrule(t, resting, 1, BlackWins).Bracket()[1][0]; final.Seats != [2]Seat{3, 1} {
		t.Errorf("the final is %v", final.Seats)
	}
	if drawn := overrule(t, resting, 1, Draw); !drawn.NextRound.IsZero() || len(drawn.Playing()) != 1 {
		t.Errorf("a ruled draw leaves the games %v, and a break until %v", drawn.Playing(), drawn.NextRound)
	}
	paired, _ := resting.Tick(noon.Add(2 * game.Day))
	if late := overrule(t, paired, 1, BlackWins).Bracket(); late[1][0].Seats != [2]Seat{0, 1} || !late[0][0].Overruled || late[0][1].Overruled {
		t.Errorf("a late ruling gives %+v", late)
	}
	for result, want := range map[Result][2]int{BlackWins: {1, 2}, Draw: {1, 1}, Void: {2, 2}} {
		if s := overrule(t, record(t, paired, WhiteWins), 3, result).Standings(); [2]int{s[0].Rank, s[1].Rank} != want {
			t.Errorf("a final that is ruled %s ranks %d and %d", result, s[0].Rank, s[1].Rank)
		}
	}
}

func TestAVoidReplaySendsNobodyThrough(t *testing.T) {
	replaying := record(t, started(t, Settings{Format: Knockout}, 2), Draw)
	if again := overrule(t, replaying, 2, Void).Playing(); len(again) != 1 || again[0].Seats != replaying.Playing()[0].Seats {
		t.Errorf("it is followed by %v", again)
	}
	if s := overrule(t, leave(t, replaying, 1), 2, Void).Standings(); s[0].Seat != 1 || s[0].Rank != 1 {
		t.Errorf("once its Black has withdrawn, %+v is first", s[0])
	}
	if s := overrule(t, record(t, replaying, WhiteWins), 2, Void).Standings(); s[0].Rank != 2 {
		t.Errorf("after the finish, %+v is first", s[0])
	}
}

func TestAKnockoutAsCSV(t *testing.T) {
	wantCSV(t, record(t, started(t, Settings{Format: Knockout}, 3), Draw, Draw, BlackWins),
		"No,Rank,Name,Points,Seed,Wins,Withdrawn,Round 1,Round 2",
		"1,1,P2,2,2,1,no,3w½ 3b½,2b1",
		"2,2,P1,0,1,0,no,,1w0",
		"3,3,P3,1,3,0,no,1b½ 1w½,")
}

func TestAReserveTakesAWithdrawnPlayersReturnGame(t *testing.T) {
	event, _, err := teamMatch(t, Settings{Double: true}, 1, 2, 2).Start(noon)
	expect(t, err, nil)
	event.Settings.Teams[1].Name = "=Blues"
	wantCSV(t, record(t, leave(t, event, 2), Draw, WhiteWins),
		"No,Rank,Name,Points,Team,Team points,Wins,Withdrawn,Round 1,Round 2",
		"1,1,P2,0.5,'=Blues,1.5,0,yes,3b½,",
		"2,1,P3,1,'=Blues,1.5,1,no,,3w1",
		"3,2,P1,0.5,Reds,0.5,0,no,1w½,2b0")
}

func TestEntriesToATeamMatch(t *testing.T) {
	event := teamMatch(t, Settings{MaxPlayers: 4}, 1, 1)
	_, _, err := event.Start(noon)
	expect(t, err, ErrTooFew)
	for team, want := range map[TeamID]error{0: ErrNoTeam, 1: ErrTeamFull, 2: nil, 3: ErrNoTeam} {
		_, err := event.Enter(Entrant{Player: game.Player{ID: 9}, Team: team})
		expect(t, err, want)
	}
	smaller := event.Settings
	smaller.MaxPlayers = 2
	_, err = event.WithSettings(smaller)
	expect(t, err, ErrOverfull)
	for teams, want := range map[[2]Team]TeamID{{{ID: 2}, {ID: 1}}: 1, {{ID: 2}, {ID: 3}}: 3, {{ID: 4}, {ID: 3}}: 4, {{ID: 1}, {ID: 1}}: 0, {{ID: 1}}: 0} {
		s := event.Settings
		s.Teams = teams
		if changed, err := event.WithSettings(s); want == 0 {
			expect(t, err, ErrTeams)
		} else if len(changed.Squad(want)) != 2 {
			t.Errorf("%v has the players %+v", teams, changed.Entrants)
		}
	}
}
