package arena

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
)

const beat = 5 * time.Second

// simulation plays an arena, and keeps a history of its own to hold each pairing against.
type simulation struct {
	Arena
	t    *testing.T
	lots *rand.Rand
	// length says how long a game takes.
	length func(Game) time.Duration

	now time.Time
	// promised is the time until which the last beat saw nobody to pair.
	promised  time.Time
	playing   map[int]running
	history   map[tournament.Seat][]Game
	games     int
	mostGames int
}

type running struct {
	Game
	ends time.Time
}

func simulate(t *testing.T, players int, length time.Duration) *simulation {
	s := &simulation{
		Arena: newArena(players, length), t: t, lots: rand.New(rand.NewPCG(uint64(players), 1)),
		now: start, playing: map[int]running{}, history: map[tournament.Seat][]Game{},
	}
	s.length = func(Game) time.Duration { return time.Duration(s.lots.Int64N(int64(GameLength(blitz)))) }
	return s
}

// run has someone pause or come back at one beat in so many, unless that is zero.
func (s *simulation) run(pauseEvery int) {
	results := []tournament.Result{
		tournament.WhiteWins, tournament.WhiteWins, tournament.BlackWins, tournament.BlackWins, tournament.Draw,
		tournament.WhiteForfeits, tournament.BlackForfeits, tournament.Void,
	}
	for ; s.now.Before(s.Ends) || len(s.playing) > 0; s.now = s.now.Add(beat) {
		if s.now.Sub(s.Ends) > time.Hour {
			s.t.Fatalf("%d players never stop", len(s.Players))
		}
		for board := 1; board <= s.mostGames; board++ {
			if g, on := s.playing[board]; on && !g.ends.After(s.now) {
				delete(s.playing, board)
				g.Result = results[s.lots.IntN(len(results))]
				for _, seat := range g.Seats {
					s.Players[seat], s.history[seat] = s.Players[seat].Finish(g.Game, s.now), append(s.history[seat], g.Game)
				}
			}
		}
		if p := &s.Players[s.lots.IntN(len(s.Players))]; pauseEvery > 0 && s.lots.IntN(pauseEvery) == 0 && p.Paused == "" {
			p.Paused = ByChoice
		} else if p.Paused != "" {
			*p, s.promised = p.Resume(s.now), s.now
		}
		s.pair()
	}
}

func (s *simulation) justMet(a, b tournament.Seat) bool {
	met := func(a, b tournament.Seat) bool {
		games := s.history[a]
		return len(games) > 0 && slices.Contains(games[len(games)-1].Seats[:], b)
	}
	return met(a, b) || met(b, a)
}

func (s *simulation) whites(seat tournament.Seat) (more int) {
	for _, g := range s.history[seat] {
		if more--; g.Seats[chess.White] == seat {
			more += 2
		}
	}
	return more
}

func (s *simulation) pair() {
	fail := func(what string, about ...tournament.Seat) {
		s.t.Fatalf("%d players, after %v: %s: %v", len(s.Players), s.now.Sub(start), what, about)
	}
	var free int
	for _, p := range s.Players {
		if p.Paused == "" && p.Playing == 0 {
			free++
		}
	}
	pairings := s.Pair(s.now)
	if len(pairings) > 0 && s.now.Before(s.promised) {
		fail("two are paired before the next chance")
	}
	s.mostGames = max(s.mostGames, len(s.playing)+len(pairings))
	for _, p := range pairings {
		white, black := p.Seats[chess.White], p.Seats[chess.Black]
		switch _, taken := s.playing[p.Board]; {
		case s.Ends.Sub(s.now) <= LastMoments:
			fail("a game begins in the last moments")
		case taken || p.Board < 1 || p.Board > s.mostGames:
			fail("the board is taken, or one too many", white, black)
		case s.justMet(white, black) && free > 2:
			fail("a rematch while another is free", white, black)
		case s.whites(white) > s.whites(black):
			fail("White has had that colour more", white, black)
		}
		s.games++
		g := Game{Number: tournament.PairingID(s.games), ID: game.ID(s.games), Seats: p.Seats, Ratings: [2]int{1000 + int(white), 1000 + int(black)}}
		for _, seat := range p.Seats {
			player := s.Players[seat]
			if player.Paused != "" || player.Playing != 0 || player.Ready.After(s.now) {
				fail("paired while paused, playing or resting", seat)
			}
			s.Players[seat] = player.Begin(g, p.Board)
		}
		s.playing[p.Board] = running{g, s.now.Add(s.length(g))}
	}
	s.promised = s.NextChance(s.now)
	left := slices.DeleteFunc(slices.Clone(s.Players), func(p Player) bool { return !p.IsReady(s.now) })
	if s.TakesGames(s.now) && (len(left) > 2 || len(left) == 2 && !s.justMet(left[0].Seat, left[1].Seat)) {
		fail("two wait who could play", left[0].Seat, left[1].Seat)
	}
	for _, p := range pairings {
		for side, seat := range p.Seats {
			if len(left) == 2 && !s.justMet(seat, left[0].Seat) && !s.justMet(p.Seats[1-side], left[1].Seat) {
				fail("two wait who could have split a pair", left[0].Seat, left[1].Seat)
			}
		}
	}
}

func TestTheRulesHoldForEveryField(t *testing.T) {
	t.Parallel()
	for players := 2; players <= 128; players++ {
		if testing.Short() && players > 16 && players%16 != 0 {
			continue
		}
		s := simulate(t, players, 20*time.Minute)
		s.run(6)
		for _, p := range s.Players {
			if again := ScoreOf(p.Seat, s.history[p.Seat]); !reflect.DeepEqual(again, p.Score) {
				t.Fatalf("of %d players, seat %d has %+v, but its games add up to %+v", players, p.Seat, p.Score, again)
			}
		}
		if s.games < players/2+1 {
			t.Errorf("%d players had only %d games", players, s.games)
		}
		ranked := Standings(make([]tournament.Entrant, players), s.Players)
		for i, below := range ranked[1:] {
			if above := ranked[i]; above.Points < below.Points || above.Rank > below.Rank || above.Rank == below.Rank && above.Performance() != below.Performance() {
				t.Fatalf("%+v stands above %+v", above, below)
			}
		}
	}
}

func TestALongArenaIsFairToAll(t *testing.T) {
	t.Parallel()
	for players := 2; players <= 12; players++ {
		s := simulate(t, players, 4*time.Hour)
		s.run(0)
		for _, p := range s.Players {
			if games, usual := len(s.history[p.Seat]), 2*s.games/players; 3*games < 2*usual || max(p.Whites, -p.Whites) > 3 {
				t.Errorf("of %d players, seat %d had %d games where %d is usual, and White %d times more", players, p.Seat, games, usual, p.Whites)
			}
		}
	}
}

func TestTwoAloneKeepPlayingAtOneBoard(t *testing.T) {
	s := simulate(t, 2, time.Hour)
	s.length = func(Game) time.Duration { return 2*time.Minute - Rest }
	if s.run(0); s.games != 29 || s.mostGames != 1 {
		t.Errorf("they had %d games, on %d boards", s.games, s.mostGames)
	}
}

func TestTwoPairsOutOfStepStillMix(t *testing.T) {
	s := simulate(t, 4, 2*time.Hour)
	s.length = func(g Game) time.Duration {
		if g.Number%4 == 1 {
			return 3 * time.Minute
		}
		return 6 * time.Minute
	}
	s.run(0)
	for seat, games := range s.history {
		var run, longest int
		for i, g := range games {
			if run++; i == 0 || !slices.Contains(games[i-1].Seats[:], g.Seats[g.Side(seat).Other()]) {
				run = 1
			}
			longest = max(longest, run)
		}
		if longest > 2 || len(games) < 12 {
			t.Errorf("seat %d had %d games, and %d in a row against one opponent", seat, len(games), longest)
		}
	}
}

func TestAGameThatNeverEndsHoldsUpNobodyForGood(t *testing.T) {
	s := simulate(t, 4, time.Hour)
	s.length = func(g Game) time.Duration {
		if g.Number == 1 {
			return time.Hour
		}
		return time.Minute
	}
	if s.run(0); len(s.history[3]) < 6 {
		t.Errorf("the other two had %d games", len(s.history[3]))
	}
}
