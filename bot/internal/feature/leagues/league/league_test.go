package league

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
)

var epoch = time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)

// club drives a league with no help but results, entries and ticks.
type club struct {
	*testing.T
	League
	now     time.Time
	ratings Ratings
	games   game.ID
}

func newClub(t *testing.T, size int) *club {
	l, err := New("Club", game.TimeControl{PerMove: 3 * game.Day}, size)
	if err != nil {
		t.Fatal(err)
	}
	return &club{T: t, League: l, now: epoch, ratings: Ratings{}}
}

func (c *club) take(l League, err error) {
	c.Helper()
	if c.League = l; err != nil {
		c.Fatal(err)
	}
}

func (c *club) enter(rating int) {
	id := game.PlayerID(1000 + len(c.ratings))
	c.ratings[id] = rating
	c.take(c.Join(game.Player{ID: id, Name: fmt.Sprint(id)}, "", c.now))
}

func (c *club) tick() (opened []Fixture) {
	c.Helper()
	due, planned := c.Due()
	if !planned {
		c.Fatalf("season %d has stalled", c.Season)
	}
	c.now = due
	c.League, opened = c.Tick(func(Fixture) game.ID { c.games++; return c.games }, c.now)
	return opened
}

func TestEverySeasonEndsByTheRules(t *testing.T) {
	for players := 2; players <= MaxPlayers; players++ {
		t.Run(fmt.Sprint(players), func(t *testing.T) {
			t.Parallel()
			lots := rand.New(rand.NewPCG(uint64(players), 1))
			c := newClub(t, MinSize+lots.IntN(MaxSize-MinSize+1))
			for range players {
				c.enter(800 + lots.IntN(1500))
			}
			for range 3 {
				for len(c.Members) < 2 {
					if _, planned := c.Due(); planned {
						t.Fatal("a season is planned without players")
					}
					c.enter(1500)
				}
				if due, _ := c.Due(); c.Season > 0 && !due.Equal(c.now.Add(Rest)) {
					t.Fatalf("the next season is due at %v, and it is %v", due, c.now)
				}
				before := c.League
				c.take(c.Start(c.ratings, c.now))
				c.checkDivisions(before)
				c.playSeason(lots)
			}
		})
	}
}

func (c *club) checkDivisions(before League) {
	if named := c.Named(); len(named) != len(before.Members) {
		c.Fatalf("%d play, of %d members", len(named), len(before.Members))
	}
	seats, last := 0, len(c.Divisions)-1
	for d, division := range c.Divisions {
		n := len(division.Entrants)
		if seats += n; d < last && n != c.Size || n < 2 || d > 0 && n < 3 || n > c.Size+2 {
			c.Fatalf("division %d has %d players, at a size of %d", d, n, c.Size)
		}
	}
	if seats != len(before.Members) {
		c.Fatalf("%d seats for %d members", seats, len(before.Members))
	}
	divisions := map[game.PlayerID]int{}
	for _, id := range c.Named() {
		divisions[id], _ = c.DivisionOf(id)
	}
	now := func(p game.Player) int { return divisions[p.ID] }
	for _, a := range before.Members {
		for _, b := range before.Members {
			if a.New && (!b.New || c.ratings[b.Player.ID] > c.ratings[a.Player.ID]) && now(a.Player) < now(b.Player) {
				c.Fatalf("the newcomer %v is above %v", a, b)
			}
		}
	}
	for d := range before.Divisions {
		up, level, down := before.Moves(d)
		switch {
		case slices.ContainsFunc(up, func(p game.Player) bool { return now(p) >= d }):
			c.Fatalf("of %v, someone was not promoted from %d", up, d)
		case d < len(before.Divisions)-1 && slices.ContainsFunc(level, func(p game.Player) bool { return now(p) > d }):
			c.Fatalf("of %v, someone was relegated from %d", level, d)
		case !before.hasGaps() && slices.ContainsFunc(down, func(p game.Player) bool { return now(p) != d+1 }):
			c.Fatalf("of %v, someone was not relegated from %d", down, d)
		case !slices.IsSortedFunc(before.Ranking(d), func(a, b game.Player) int { return now(a) - now(b) }):
			c.Fatalf("someone of division %d has passed a player who did better", d)
		}
	}
}

func (l League) hasGaps() bool {
	for d, division := range l.Divisions {
		if len(l.Ranking(d)) < len(division.Entrants) {
			return true
		}
	}
	return false
}

// playSeason leaves some games unfinished for ever. In a calm season nobody drops out.
func (c *club) playSeason(lots *rand.Rand) {
	results := []tournament.Result{tournament.WhiteWins, tournament.BlackWins, tournament.Draw, tournament.Pending, tournament.WhiteForfeits, tournament.BlackForfeits}
	calm := lots.IntN(2) == 0
	if calm {
		results = results[:4]
	}
	limit := c.now.Add(time.Duration(c.Size+2)*(c.RoundGap()+time.Hour) + c.Grace())
	met := map[[2]game.PlayerID]bool{}
	for c.Stage == Playing {
		opened := c.tick()
		if len(opened) > Batch || c.now.After(limit) {
			c.Fatalf("%d games opened at %v", len(opened), c.now)
		}
		for _, f := range opened {
			white, black := c.Divisions[f.Division].Players(f.Pairing)
			pair := [2]game.PlayerID{min(white.ID, black.ID), max(white.ID, black.ID)}
			if met[pair] || !c.Stays(white.ID) || !c.Stays(black.ID) {
				c.Fatalf("%v have met already, or one is out", pair)
			}
			met[pair] = true
		}
		for _, f := range opened {
			c.League = c.Record(f.Game, results[lots.IntN(len(results))], c.now)
		}
		switch event := lots.IntN(30); {
		case event < 2 && len(c.Members) < MaxPlayers:
			c.enter(800 + lots.IntN(1500))
		case event == 2:
			c.League = c.Overrule(c.games, tournament.Void, c.now)
		case calm || len(c.Members) == 0:
		case event == 3:
			c.take(c.Leave(c.Members[lots.IntN(len(c.Members))].Player.ID, c.now))
		case event == 4:
			id := c.Members[lots.IntN(len(c.Members))].Player.ID
			if c.League = c.Forget(id, c.now); slices.Contains(c.Named(), id) {
				c.Fatalf("%d is still named", id)
			}
		}
	}
	games := 0
	for _, division := range c.Divisions {
		if games += len(division.Entrants) * (len(division.Entrants) - 1) / 2; len(division.Playing()) > 0 {
			c.Fatal("the season is over with a pairing undecided")
		}
	}
	if calm && len(met) != games {
		c.Fatalf("%d games were opened, of %d", len(met), games)
	}
}

func started(t *testing.T, players int) *club {
	c := newClub(t, MinSize)
	for i := range players {
		c.enter(2000 - i)
	}
	c.take(c.Start(c.ratings, c.now))
	return c
}

func TestWhoeverPlaysNothingDropsOut(t *testing.T) {
	c := started(t, 2)
	f := c.tick()[0]
	_, black := c.Divisions[0].Players(f.Pairing)
	c.League = c.Record(f.Game, tournament.WhiteForfeits, c.now)
	if _, planned := c.Due(); planned || len(c.Members) != 1 || !c.Stays(black.ID) {
		t.Errorf("members %v, next season at %v", c.Members, c.Next)
	}
}

func TestRulingsMovePlayersOnlyUntilTheNextSeason(t *testing.T) {
	c := started(t, 8)
	for c.Stage == Playing {
		c.tick()
	}
	promoted := func(l League) game.PlayerID { up, _, _ := l.Moves(1); return up[0].ID }
	i := slices.IndexFunc(c.Divisions[1].Pairings, func(p tournament.Pairing) bool { return p.Seats[0] == 3 })
	ruled := c.Divisions[1].Pairings[i].Game
	if got := promoted(c.Overrule(ruled, tournament.WhiteWins, c.now)); got != 1007 {
		t.Errorf("during the rest, %d goes up", got)
	}
	next, _ := c.Start(c.ratings, c.now)
	if got := promoted(c.Archived(next).Overrule(ruled, tournament.WhiteWins, c.now)); got != 1004 {
		t.Errorf("afterwards, %d went up", got)
	}
}

func TestAnArchivedSeasonSaysWhoDidMove(t *testing.T) {
	c := started(t, 7)
	for c.Stage == Playing {
		c.tick()
	}
	// The six who are left play as one division.
	c.take(c.Leave(1006, c.now))
	next, _ := c.Start(c.ratings, c.now)
	_, _, down := c.Archived(next).Moves(0)
	if up, _, _ := c.Archived(next).Moves(1); len(down) != 0 || len(up) != 2 {
		t.Errorf("%v went up, and %v down", up, down)
	}
}

func TestAGameThatIsStruckOrVoidWasStillPlayed(t *testing.T) {
	for name, undo := range map[string]func(*club, Fixture){
		"void": func(c *club, f Fixture) { c.League = c.Overrule(f.Game, tournament.Void, c.now) },
		"struck": func(c *club, f Fixture) {
			_, black := c.Divisions[0].Players(f.Pairing)
			c.take(c.Leave(black.ID, c.now))
		},
	} {
		c := started(t, 4)
		first := c.tick()[0]
		player, _ := c.Divisions[0].Players(first.Pairing)
		c.League = c.Record(first.Game, tournament.WhiteWins, c.now)
		undo(c, first)
		// The player forfeits one of their other games, and wins the last by forfeit.
		forfeits := true
		for c.Stage == Playing {
			for _, f := range c.tick() {
				if white, black := c.Divisions[0].Players(f.Pairing); white == player || black == player {
					result := tournament.BlackForfeits
					if (white == player) == forfeits {
						result = tournament.WhiteForfeits
					}
					c.League, forfeits = c.Record(f.Game, result, c.now), false
				}
			}
		}
		if !c.Stays(player.ID) {
			t.Errorf("after a %s game, one forfeit dropped the player", name)
		}
	}
}

func TestOutagesPutTheCloseBackOnce(t *testing.T) {
	c := started(t, 2)
	c.tick()
	day := func(n int) time.Time { return epoch.AddDate(0, 0, n) }
	// Within the season these cover days 0 to 1, 3 to 8 and 9 to 10.
	now := game.Now{At: day(10), Outages: []game.Span{
		{From: day(5), Until: day(8)}, {From: day(-4), Until: day(1)}, {From: day(3), Until: day(6)}, {From: day(4), Until: day(5)}, {From: day(9), Until: day(11)},
	}}
	if got := c.Credit(now).Credit(now).Next.Sub(c.Next); got != 7*game.Day {
		t.Errorf("the close is put back by %v", got)
	}
}

func TestPausePutsTheCalendarBack(t *testing.T) {
	c := started(t, 4)
	c.tick()
	paused := c.Pause(c.now.Add(game.Day))
	if paused.IsDue(c.now.Add(100 * game.Day)) {
		t.Error("a paused league is due")
	}
	if due, _ := paused.Resume(c.now.Add(11 * game.Day)).Due(); !due.Equal(c.now.Add(13 * game.Day)) {
		t.Errorf("the next round is due at %v", due)
	}
}

func TestFullLeagueRefusesAndSurvivesStoring(t *testing.T) {
	c := started(t, MaxPlayers)
	c.tick()
	if _, err := c.Join(game.Player{ID: 5000}, "", c.now); !errors.Is(err, ErrFull) {
		t.Errorf("joining gave %v", err)
	}
	var loaded League
	body, err := json.Marshal(c.League)
	if err = errors.Join(err, json.Unmarshal(body, &loaded)); err != nil || !reflect.DeepEqual(loaded, c.League) {
		t.Errorf("it came back changed: %v", err)
	}
}
