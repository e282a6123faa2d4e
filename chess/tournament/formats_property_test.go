package tournament

import (
	"cmp"
	"errors"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"pawnpost/chess/game"
)

var (
	anyResult  = []Result{WhiteWins, WhiteWins, BlackWins, BlackWins, Draw, Draw, Draw, WhiteForfeits, BlackForfeits, BothForfeit, Void}
	redsBlues  = [2]Team{{1, "Reds"}, {2, "Blues"}}
	afterBreak = noon.Add(time.Hour)
)

// trial plays one event at random.
type trial struct {
	*testing.T
	*rand.Rand
	// meddle, if set, may take a step of the format's own. check sees every step.
	meddle func(Tournament) Tournament
	check  func(before, after Tournament)
}

// forEveryField runs trials of 2 to 128 players, and more of the small ones, where players run out.
func forEveryField(t *testing.T, run func(r trial, players int)) {
	most := 128
	if testing.Short() {
		most = 20
	}
	for players := 2; players <= most; players++ {
		for seed := range 1 + 200/(players*players/4+1) {
			if run(trial{T: t, Rand: rand.New(rand.NewPCG(uint64(players), uint64(seed)))}, players); t.Failed() {
				t.Fatalf("with %d players and seed %d", players, seed)
			}
		}
	}
}

func (r trial) entrant(id int) Entrant {
	return Entrant{Player: game.Player{ID: game.PlayerID(id)}, Rating: 1000 + r.IntN(1000)}
}

func (r trial) open(s Settings, players int) Tournament {
	s.Break = time.Duration(r.IntN(2)) * time.Minute
	event := entered(r, s, 0)
	for id := 1; id <= players; id++ {
		e := r.entrant(id)
		if s.Format == Teams {
			if e.Team = TeamID(1 + r.IntN(2)); id <= 2 {
				e.Team = TeamID(id)
			}
		}
		next, err := event.Enter(e)
		if !errors.Is(err, ErrTeamFull) {
			expect(r, err, nil)
		}
		event = next
	}
	return event
}

// play runs an event to its end under results, withdrawals and rulings, and then rules once more.
func (r trial) play(open Tournament) Tournament {
	event, games, err := open.Start(noon)
	expect(r, err, nil)
	r.check(open, event)
	for steps := 0; !event.Over(); steps++ {
		before, entrants, pairings := event, slices.Clone(event.Entrants), slices.Clone(event.Pairings)
		var more []Pairing
		switch dice, result := r.IntN(30), anyResult[r.IntN(len(anyResult))]; {
		case steps > 5000:
			r.Fatalf("no end after round %d", event.Round)
		case dice == 0:
			event = event.Forget(event.Entrants[r.IntN(len(event.Entrants))].Player.ID, noon)
		case dice < 3 && len(event.Pairings) > 0:
			event, more, err = event.Overrule(PairingID(1+r.IntN(len(event.Pairings))), result, noon)
		case dice < 12 && r.meddle != nil:
			event = r.meddle(event)
		case len(games) == 0:
			if event, more = event.Tick(afterBreak); event.Round == before.Round && !event.Over() {
				r.Fatalf("stuck in round %d", event.Round)
			}
		default:
			event, more, err = event.Record(games[r.IntN(len(games))].ID, result, noon)
		}
		expect(r, err, nil)
		games = append(slices.DeleteFunc(games, func(p Pairing) bool { return event.Pairings[p.ID-1].Result != Pending }), more...)
		if !slices.Equal(games, event.Playing()) {
			r.Fatalf("started %v, but playing %v", games, event.Playing())
		} else if !slices.Equal(before.Entrants, entrants) || !slices.Equal(before.Pairings, pairings) {
			r.Fatal("a transition changed its receiver")
		}
		for _, p := range more {
			if event.Entrants[p.Seats[0]].Withdrawn || event.Entrants[p.Seats[1]].Withdrawn {
				r.Fatalf("%v has a player who withdrew", p)
			}
		}
		r.check(before, event)
	}
	if len(event.Pairings) > 0 {
		ruled, more, err := event.Overrule(PairingID(len(event.Pairings)), anyResult[r.IntN(len(anyResult))], noon)
		if expect(r, err, nil); len(more) > 0 || ruled.State != Finished || !reflect.DeepEqual(ruled.Entrants, event.Entrants) {
			r.Fatal("a ruling took a finished event up again")
		}
	}
	return event
}

func inRound(event Tournament, round int) []Pairing {
	return slices.DeleteFunc(slices.Clone(event.Pairings), func(p Pairing) bool { return p.Round != round })
}

// through works out who wins a round of a knockout, from its pairings alone.
func through(r trial, games []Pairing) map[Seat]bool {
	wins, first := map[Seat]bool{}, map[[2]Seat]bool{}
	for _, p := range games {
		white, black := p.Seats[0], p.Seats[1]
		replay := first[[2]Seat{black, white}]
		_, whiteSeen := wins[white]
		_, blackSeen := wins[black]
		if !replay && (whiteSeen || blackSeen) {
			r.Fatalf("%v is neither a first game nor its replay, among %v", p, games)
		}
		first[p.Seats] = !replay
		wins[white] = p.Result == WhiteWins || p.Result == BlackForfeits
		wins[black] = p.Result == BlackWins || p.Result == WhiteForfeits || replay && p.Result == Draw
	}
	return wins
}

func TestKnockoutRules(t *testing.T) {
	forEveryField(t, func(r trial, players int) {
		out, whites := map[Seat]int{}, map[Seat]int{}
		r.check = func(before, after Tournament) {
			for round := max(before.Round, 1); round < after.Round || round == after.Round && after.Over(); round++ {
				for seat, wins := range through(r, inRound(after, round)) {
					if !wins {
						out[seat] = round
					}
				}
			}
			for _, p := range after.Pairings[len(before.Pairings):] {
				earlier := slices.DeleteFunc(slices.Clone(after.Pairings[:p.ID-1]), func(q Pairing) bool {
					return q.Round != p.Round || !slices.Contains(q.Seats[:], p.Seats[0])
				})
				if n := len(earlier); n > 0 && earlier[n-1].Result != Void && (n > 1 || earlier[0].Result != Draw) {
					r.Fatalf("%v needlessly follows %v", p, earlier)
				} else if n == 0 && cmp.Or(whites[p.Seats[0]]-whites[p.Seats[1]], int(p.Seats[0]-p.Seats[1])) > 0 {
					r.Fatalf("%v has the wrong colours after %v", p, whites)
				} else if n == 0 {
					whites[p.Seats[0]]++
					whites[p.Seats[1]]--
				}
				for _, seat := range p.Seats {
					if out[seat] != 0 && out[seat] < p.Round {
						r.Fatalf("seat %d went out in round %d, but has %v", seat, out[seat], p)
					}
				}
			}
		}
		event := r.play(r.open(Settings{Format: Knockout}, players))
		if want := bits.Len(uint(players - 1)); event.Round != want || len(out) < players-1 {
			r.Fatalf("%d rounds of %d put out %d players", event.Round, want, len(out))
		}
		standings := event.Standings()
		for i, s := range standings {
			if s.Out != out[s.Seat] || (s.Rank == 1) != (s.Out == 0) || i > 1 && s.Out > standings[i-1].Out {
				r.Fatalf("seat %d went out in round %d, but stands as %+v", s.Seat, out[s.Seat], s)
			}
		}
	})
}

func TestKnockoutSeedsMeetAsLateAsTheyCan(t *testing.T) {
	for _, players := range []int{2, 3, 4, 5, 6, 7, 8, 9, 12, 15, 16, 17, 31, 32, 33, 39, 64, 65, 100, 127, 128, 129, MaxSwissPlayers} {
		event := started(t, Settings{Format: Knockout}, players)
		for !event.Over() {
			result, p := BlackWins, event.Playing()[0]
			if p.Seats[0] < p.Seats[1] {
				result = WhiteWins
			}
			// So the best seeds have the byes, and the best 2, 4, 8 and so on are the last ones in.
			if places := 2 << (event.Rounds - p.Round); int(p.Seats[0]+p.Seats[1]) != places-1 {
				t.Fatalf("%d players: %v in the round of %d", players, p, places)
			}
			event = record(t, event, result)
		}
		if len(event.Pairings) != players-1 || event.Standings()[0].Seat != 0 {
			t.Fatalf("%d players: %d games, won by seat %d", players, len(event.Pairings), event.Standings()[0].Seat)
		}
	}
}

func TestTeamMatchRules(t *testing.T) {
	forEveryField(t, func(r trial, players int) {
		r.check = func(before, after Tournament) {
			if before.Round == 1 && after.Round == 2 {
				checkReservesStepIn(r, after)
			}
			if before.Begun() {
				return
			}
			reds, blues, first := after.Squad(1), after.Squad(2), inRound(after, 1)
			if len(first) != min(len(reds), len(blues)) {
				r.Fatalf("%d boards for %d against %d", len(first), len(reds), len(blues))
			}
			for _, squad := range [][]Seat{reds, blues} {
				if !slices.IsSortedFunc(squad, func(a, b Seat) int { return after.Entrants[b].Rating - after.Entrants[a].Rating }) {
					r.Fatalf("%v is not in the order of ratings", squad)
				}
			}
			for i, p := range first {
				if p.Seats[i%2] != reds[i] || p.Seats[1-i%2] != blues[i] {
					r.Fatalf("board %d has %v", i+1, p.Seats)
				}
			}
		}
		s := Settings{Format: Teams, Teams: redsBlues, Double: r.IntN(2) == 0, AllAtOnce: r.IntN(3) == 0}
		event := r.play(r.open(s, min(players, s.Capacity())))
		first, second, busy := inRound(event, 1), inRound(event, 2), map[Seat]bool{}
		if len(first)+len(second) != s.cycles()*len(first) {
			r.Fatalf("%d games, then %d", len(first), len(second))
		}
		for i, p := range second {
			for color, seat := range p.Seats {
				was := event.Entrants[first[i].Seats[1-color]]
				if busy[seat] || event.Entrants[seat].Team != was.Team || seat != first[i].Seats[1-color] && !was.Withdrawn {
					r.Fatalf("%v returns %v", p, first[i])
				}
				busy[seat] = true
			}
		}
		var points [2]Points
		for _, s := range event.Standings() {
			points[s.Entrant.Team-1] += s.Points
		}
		for _, s := range event.Standings() {
			if behind := points[s.Entrant.Team-1] < max(points[0], points[1]); points != event.TeamScores() || (s.Rank == 2) != behind || s.Rank > 2 {
				r.Fatalf("at %v, the score is %v and there is %+v", points, event.TeamScores(), s)
			}
		}
	})
}

func checkReservesStepIn(r trial, event Tournament) {
	idle := slices.DeleteFunc(event.active(), func(seat Seat) bool {
		return slices.ContainsFunc(event.Pairings, func(p Pairing) bool { return slices.Contains(p.Seats[:], seat) })
	})
	for _, p := range inRound(event, 2) {
		for _, seat := range p.Seats {
			if e := event.Entrants[seat]; e.Withdrawn && len(idle) > 0 && event.Entrants[idle[0]].Team == e.Team {
				r.Fatalf("%v is forfeited while %v wait", p, idle)
			}
		}
	}
}

func TestSwissRulesWithLateEntriesAndByes(t *testing.T) {
	forEveryField(t, func(r trial, players int) {
		r.meddle = func(event Tournament) Tournament {
			if r.IntN(8) == 0 {
				next, err := event.Enter(r.entrant(1000 + len(event.Entrants)))
				if (err == nil) != (event.Rounds-event.Round >= event.Round) {
					r.Fatalf("in round %d of %d, an entry gives %v", event.Round, event.Rounds, err)
				}
				return next
			}
			next, _ := event.WithRoundOff(event.Entrants[r.IntN(len(event.Entrants))].Player.ID, event.Round+r.IntN(3), r.IntN(5) > 0)
			return next
		}
		r.check = func(before, after Tournament) {
			for round := before.Round + 1; round <= after.Round; round++ {
				checkEveryoneHasOnePlace(r, after, round)
			}
			if after.Over() && after.Round < after.Rounds && after.contested() {
				if pairable(after, false) || slices.ContainsFunc(after.Entrants, func(e Entrant) bool { return e.RoundsOff.Has(after.Round + 1) }) {
					r.Fatalf("it ended needlessly after round %d", after.Round)
				}
			}
		}
		open := r.open(Settings{Format: Swiss, Rounds: r.IntN(6)}, players)
		for id := range players * r.IntN(2) {
			open, _ = open.WithRoundOff(game.PlayerID(id+1), 1+r.IntN(2), true)
		}
		event, met := r.play(open), map[[2]Seat]bool{}
		for _, p := range event.Pairings {
			if met[p.Seats] {
				r.Fatalf("%v is a second meeting", p)
			}
			met[p.Seats], met[[2]Seat{p.Seats[1], p.Seats[0]}] = true, true
		}
		for _, s := range event.Standings() {
			asked := 0
			for i, e := range s.Encounters {
				if s.Entrant.RoundsOff.Has(e.Round) {
					asked++
				}
				if half := s.Entrant.RoundsOff.Has(e.Round) && asked == 1 && e.Round < event.Rounds; e.Round != s.Entrant.Missed+i+1 || half != (e.Mark == HalfBye) {
					r.Fatalf("%+v has the rounds %v", s.Entrant, s.Encounters)
				}
			}
		}
	})
}

func checkEveryoneHasOnePlace(r trial, event Tournament, round int) {
	games, someoneOff := map[Seat]int{}, slices.ContainsFunc(event.Entrants, func(e Entrant) bool { return e.RoundsOff.Has(round) })
	for _, p := range inRound(event, round) {
		games[p.Seats[0]]++
		games[p.Seats[1]]++
	}
	for seat, e := range event.Entrants {
		places := games[Seat(seat)]
		for _, has := range [...]bool{e.Bye == round, e.RoundsOff.Has(round), e.Unpaired.Has(round)} {
			if has {
				places++
			}
		}
		if places > 1 || (places == 0) != e.Withdrawn || e.Unpaired.Has(round) && !someoneOff {
			r.Fatalf("%+v has %d places in round %d", e, places, round)
		}
	}
}
