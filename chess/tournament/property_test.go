package tournament

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// colors returns each seat's colours so far, as in "wbbw".
func colors(players int, pairings []Pairing) []string {
	had := make([]string, players)
	for _, p := range pairings {
		had[p.Seats[0]] += "w"
		had[p.Seats[1]] += "b"
	}
	return had
}

func imbalance(had string) int { return abs(2*strings.Count(had, "w") - len(had)) }

func fair(had string) bool {
	return imbalance(had) <= 2 && !strings.HasSuffix(had, "www") && !strings.HasSuffix(had, "bbb")
}

// pairable searches for any next Swiss round, if asked one with fair colours.
func pairable(before Tournament, fairly bool) bool {
	had, met := colors(len(before.Entrants), before.Pairings), map[[2]Seat]bool{}
	for _, p := range before.Pairings {
		met[p.Seats], met[[2]Seat{p.Seats[1], p.Seats[0]}] = true, true
	}
	var search func(seats []Seat) bool
	search = func(seats []Seat) bool {
		if len(seats) == 0 {
			return true
		}
		a, rest := seats[0], seats[1:]
		for i, b := range rest {
			suits := !fairly || fair(had[a]+"w") && fair(had[b]+"b") || fair(had[a]+"b") && fair(had[b]+"w")
			if suits && !met[[2]Seat{a, b}] && search(slices.Concat(rest[:i], rest[i+1:])) {
				return true
			}
		}
		return len(seats)%2 == 1 && before.Entrants[a].Bye == 0 && search(rest)
	}
	return search(before.active())
}

// checkSwissRound holds what one Tick did to the rules.
func checkSwissRound(t rapid.TB, before, after Tournament, boards []Pairing) {
	if len(boards) == 0 {
		if after.State != Finished || before.contested() && pairable(before, false) {
			t.Fatalf("%s with no round %d", after.State, before.Round+1)
		}
		return
	}
	had, places, unfair := colors(len(after.Entrants), after.Pairings), map[Seat]int{}, false
	for _, p := range boards {
		for _, old := range before.Pairings {
			if slices.Contains(old.Seats[:], p.Seats[0]) && slices.Contains(old.Seats[:], p.Seats[1]) {
				t.Fatalf("%v repeats %v", p, old)
			}
		}
		for _, seat := range p.Seats {
			places[seat]++
			unfair = unfair || !fair(had[seat])
		}
	}
	if unfair && pairable(before, true) {
		t.Fatalf("round %d could have had fair colours: %v", after.Round, had)
	}
	for seat, e := range after.Entrants {
		if old := before.Entrants[seat].Bye; old != e.Bye {
			if old != 0 || len(boards) != len(before.active())/2 {
				t.Fatalf("seat %d has a second or needless bye", seat)
			}
			places[Seat(seat)]++
		}
		if got := places[Seat(seat)]; got > 1 || (got == 0) != e.Withdrawn {
			t.Fatalf("%+v has %d places in round %d", e, got, after.Round)
		}
	}
}

// playOut finishes an event with random results, withdrawals and rulings. It checks
// that every game is asked for once, and that no earlier state is changed.
func playOut(t rapid.TB, s Settings, players int, seed uint64) Tournament {
	random := rand.New(rand.NewPCG(seed, 0))
	before := entered(t, s, players)
	event, games, err := before.Start(noon)
	expect(t, err, nil)
	if s.Format == Swiss {
		checkSwissRound(t, before, event, games)
	}
	for !event.Over() {
		before = event
		entrants, pairings := slices.Clone(event.Entrants), slices.Clone(event.Pairings)
		var more []Pairing
		switch dice := random.IntN(40); {
		case dice == 0:
			event = event.Forget(event.Entrants[random.IntN(players)].Player.ID, noon)
		case len(games) == 0:
			if event, more = event.Tick(noon.Add(time.Hour)); event.Round == before.Round && !event.Over() {
				t.Fatalf("stuck in round %d", event.Round)
			}
			if s.Format == Swiss {
				checkSwissRound(t, before, event, more)
			}
		default:
			result, enter, i := playedResult(random), event.Record, random.IntN(len(games))
			if dice < 5 {
				result = []Result{WhiteForfeits, BlackForfeits, BothForfeit, Void}[dice-1]
			}
			if random.IntN(10) == 0 {
				enter = event.Overrule
			}
			event, more, err = enter(games[i].ID, result, noon)
			expect(t, err, nil)
			games = slices.Delete(games, i, i+1)
		}
		if games = append(games, more...); !slices.Equal(games, event.Playing()) {
			t.Fatalf("started %v, but playing %v", games, event.Playing())
		}
		if !slices.Equal(before.Entrants, entrants) || !slices.Equal(before.Pairings, pairings) {
			t.Fatalf("a transition changed its receiver")
		}
	}
	if len(games) > 0 || len(event.Standings())+len(event.Struck()) != players {
		t.Fatalf("finished with games %v and entrants %v", games, event.Entrants)
	}
	return event
}

func TestSwissRules(t *testing.T) {
	// Long events with few players are where colours and opponents run out.
	for name, most := range map[string]int{"small": 12, "large": 128} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			s := Settings{Format: Swiss, Break: time.Minute, Rounds: rapid.IntRange(0, 12).Draw(t, "rounds")}
			playOut(t, s, rapid.IntRange(2, most).Draw(t, "players"), rapid.Uint64().Draw(t, "seed"))
		}))
	}
}

func TestSwissRulesForEveryFieldSize(t *testing.T) {
	for players := 2; players <= 128; players++ {
		playOut(t, Settings{Format: Swiss, Break: time.Minute}, players, uint64(players))
	}
}

func TestRoundRobinsRunToTheEnd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := Settings{
			Format: RoundRobin, Double: rapid.Bool().Draw(t, "double"), AllAtOnce: rapid.Bool().Draw(t, "at once"),
			Break: time.Duration(rapid.IntRange(0, 1).Draw(t, "break")) * time.Minute,
		}
		n, seed := rapid.IntRange(2, s.Capacity()).Draw(t, "players"), rapid.Uint64().Draw(t, "seed")
		event := playOut(t, s, n, seed)
		if len(event.Pairings) != s.cycles()*n*(n-1)/2 {
			t.Fatalf("%d pairings", len(event.Pairings))
		}
		if again, games, _ := event.Record(1, Void, noon); games != nil || !reflect.DeepEqual(again, event) {
			t.Fatal("a second result was recorded")
		}
	})
}

func TestRoundRobinSchedules(t *testing.T) {
	for n := 2; n <= 128; n++ {
		for _, s := range []Settings{{Format: RoundRobin}, {Format: RoundRobin, Double: true}} {
			var pairings []Pairing
			met := make([]int, n*n)
			for round := range s.roundsFor(n) {
				busy := make([]bool, n)
				for _, seats := range bergerRound(n, round, s.Double) {
					white, black := int(seats[0]), int(seats[1])
					if white == black || busy[white] || busy[black] || met[white*n+black] > 0 || !s.Double && met[black*n+white] > 0 {
						t.Fatalf("%d players, round %d: %v", n, round, seats)
					}
					busy[white], busy[black], met[white*n+black] = true, true, 1
					pairings = append(pairings, Pairing{Seats: seats})
				}
			}
			for seat, had := range colors(n, pairings) {
				if len(had) != (n-1)*s.cycles() || imbalance(had) > 1 || strings.Contains(had, "www") || strings.Contains(had, "bbb") {
					t.Errorf("%d players, double %t: seat %d has %s", n, s.Double, seat, had)
				}
			}
		}
	}
}
