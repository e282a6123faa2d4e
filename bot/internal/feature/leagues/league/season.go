package league

import (
	"slices"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
)

const (
	// Batch is the most games that open together.
	Batch = 4
	// BatchGap is the wait before more games of the same round open.
	BatchGap = time.Minute
	// Rest is the time between two seasons, in which members can join and arbiters can still change who moves.
	Rest = 3 * game.Day
	// pliesAllowed is how many moves, at the full allowance, the games of the last round have time for.
	pliesAllowed = 80
)

// Fixture is a pairing with the index of its division.
type Fixture struct {
	Division int
	tournament.Pairing
}

// Ratings has the present rating of each member.
type Ratings map[game.PlayerID]int

// RoundGap is the wait between two rounds, which do not wait for each other's results.
func (l League) RoundGap() time.Duration { return min(max(l.Control.Pace(), game.Day), 7*game.Day) }

// Grace is how long a season goes on, at most, once all of its games have opened.
func (l League) Grace() time.Duration {
	return min(max(pliesAllowed*l.Control.Pace(), 30*game.Day), 365*game.Day)
}

// Start begins the next season. Its first games are due at once.
func (l League) Start(ratings Ratings, at time.Time) (_ League, err error) {
	switch {
	case l.Stage == Ended:
		return l, ErrEnded
	case l.Stage == Playing:
		return l, ErrPlaying
	case len(l.Members) < tournament.MinPlayers:
		return l, ErrTooFew
	}
	settings := tournament.Settings{Name: l.Name, Format: tournament.RoundRobin, Control: l.Control, AllAtOnce: true}
	var divisions []tournament.Tournament
	for _, members := range cut(l.ladder(ratings), l.Size) {
		division := tournament.Tournament{Settings: settings, State: tournament.Open, Created: at}
		for _, m := range members {
			division.Entrants = append(division.Entrants, tournament.Entrant{Player: m.Player, Username: m.Username, Rating: ratings[m.Player.ID]})
		}
		if division, _, err = division.Start(at); err != nil {
			return l, err
		}
		divisions = append(divisions, division)
	}
	l.Members = slices.Clone(l.Members)
	for i := range l.Members {
		l.Members[i].New = false
	}
	l.Stage, l.Season, l.Divisions, l.Next = Playing, l.Season+1, divisions, at
	return l, nil
}

// Due returns the instant from which there is something to do: Start while the league rests, and else Tick.
func (l League) Due() (time.Time, bool) {
	if !l.Paused.IsZero() {
		return time.Time{}, false
	}
	return l.Next, !l.Next.IsZero()
}

// IsDue reports whether that instant has come.
func (l League) IsDue(at time.Time) bool {
	due, planned := l.Due()
	return planned && !at.Before(due)
}

// Pause stops the calendar. Results still count.
func (l League) Pause(at time.Time) League {
	if l.Paused.IsZero() && l.Stage != Ended {
		l.Paused = at
	}
	return l
}

// Resume puts back what was planned by the length of the pause.
func (l League) Resume(at time.Time) League {
	if !l.Paused.IsZero() && !l.Next.IsZero() {
		l.Next, l.Counted = l.Next.Add(at.Sub(l.Paused)), at
	}
	l.Paused = time.Time{}
	return l
}

// IsWaiting reports whether Next ends a time that members were promised: that for a season's games, or the rest after it.
func (l League) IsWaiting() bool {
	_, planned := l.Due()
	return planned && !l.IsOpening()
}

// Credit lengthens such a time by the outages in it, which may overlap. It counts none of them twice.
func (l League) Credit(now game.Now) League {
	if !l.IsWaiting() || !now.At.After(l.Counted) {
		return l
	}
	for _, outage := range slices.SortedFunc(slices.Values(now.Outages), func(a, b game.Span) int { return a.From.Compare(b.From) }) {
		from := slices.MaxFunc([]time.Time{outage.From, l.Counted}, time.Time.Compare)
		until := slices.MinFunc([]time.Time{outage.Until, now.At}, time.Time.Compare)
		if until.After(from) {
			l.Next, l.Counted = l.Next.Add(until.Sub(from)), until
		}
	}
	l.Counted = now.At
	return l
}

func isUnopened(p tournament.Pairing) bool { return p.Result == tournament.Pending && p.Game == 0 }

// IsOpening reports whether the season has games that are still to open.
func (l League) IsOpening() bool {
	return slices.ContainsFunc(l.Divisions, func(t tournament.Tournament) bool { return slices.ContainsFunc(t.Pairings, isUnopened) })
}

// nextRound lists the fixtures of the earliest round that still need a game, by division.
func (l League) nextRound() (fixtures []Fixture) {
	for d, division := range l.Divisions {
		for _, p := range division.Pairings {
			switch {
			case !isUnopened(p):
			case len(fixtures) == 0 || p.Round == fixtures[0].Round:
				fixtures = append(fixtures, Fixture{d, p})
			case p.Round < fixtures[0].Round:
				fixtures = []Fixture{{d, p}}
			}
		}
	}
	return fixtures
}

// Tick opens a batch of games, each under an ID from newID, and returns them for the caller to start. With none left
// to open it closes the season, and unfinished games count as draws. It is harmless at any time.
// Waits run from the tick, so rounds never pile up behind an outage.
func (l League) Tick(newID func(Fixture) game.ID, at time.Time) (League, []Fixture) {
	if l.Stage != Playing || !l.IsDue(at) {
		return l, nil
	}
	waiting := l.nextRound()
	if len(waiting) == 0 {
		for d, division := range l.Divisions {
			for _, p := range division.Playing() {
				l = l.recorded(d, p.ID, tournament.Draw, at)
			}
		}
		return l.settled(at), nil
	}
	opened := waiting[:min(len(waiting), Batch)]
	for i, f := range opened {
		opened[i].Game = newID(f)
		linked, _ := l.Divisions[f.Division].Link(f.ID, opened[i].Game)
		l = l.with(f.Division, linked)
	}
	switch {
	case !l.IsOpening():
		l.Next, l.Counted = at.Add(l.Grace()), at
	case len(waiting) > Batch:
		l.Next = at.Add(BatchGap)
	default:
		l.Next = at.Add(l.RoundGap())
	}
	return l, opened
}

// Record enters the result of a game, unless it has one already or is none of the latest season's.
func (l League) Record(id game.ID, result tournament.Result, at time.Time) League {
	if f, found := l.fixture(id); found {
		return l.recorded(f.Division, f.ID, result, at).settled(at)
	}
	return l
}

// Overrule is an arbiter's Record, which also changes a result. It brings back nobody who has dropped out.
func (l League) Overrule(id game.ID, result tournament.Result, at time.Time) League {
	if f, found := l.fixture(id); found {
		if ruled, _, err := l.Divisions[f.Division].Overrule(f.ID, result, at); err == nil {
			return l.with(f.Division, ruled).settled(at)
		}
	}
	return l
}

func (l League) fixture(id game.ID) (Fixture, bool) {
	for d, division := range l.Divisions {
		if i := slices.IndexFunc(division.Pairings, func(p tournament.Pairing) bool { return p.Game == id }); i >= 0 && id != 0 {
			return Fixture{d, division.Pairings[i]}, true
		}
	}
	return Fixture{}, false
}

func (l League) recorded(d int, id tournament.PairingID, result tournament.Result, at time.Time) League {
	division, _, _ := l.Divisions[d].Record(id, result, at)
	return l.with(d, division)
}

// settled draws what follows from a change: forfeits, who drops out, the season's end, and whether another can follow.
func (l League) settled(at time.Time) League {
	if !l.Paused.IsZero() {
		// Resume adds the whole pause to whatever is planned here.
		at = l.Paused
	}
	if l.Stage == Playing {
		opening := l.IsOpening()
		l = l.withForfeits(at)
		if !slices.ContainsFunc(l.Divisions, func(t tournament.Tournament) bool { return !t.Over() }) {
			l = l.withoutAbsent()
			l.Stage, l.Next = Resting, time.Time{}
		} else if opening && !l.IsOpening() {
			l.Next, l.Counted = at.Add(l.Grace()), at
		}
	}
	switch {
	case l.Stage != Resting:
	case len(l.Members) < tournament.MinPlayers:
		l.Next = time.Time{}
	case l.Next.IsZero():
		l.Next, l.Counted = at.Add(Rest), at
	}
	return l
}

// withForfeits drops those who have withdrawn from their division, and decides their games that have not opened.
func (l League) withForfeits(at time.Time) League {
	for d, division := range l.Divisions {
		for _, p := range division.Pairings {
			switch white, black := division.Entrants[p.Seats[chess.White]].Withdrawn, division.Entrants[p.Seats[chess.Black]].Withdrawn; {
			case !isUnopened(p):
			case white && black:
				l = l.recorded(d, p.ID, tournament.BothForfeit, at)
			case white:
				l = l.recorded(d, p.ID, tournament.WhiteForfeits, at)
			case black:
				l = l.recorded(d, p.ID, tournament.BlackForfeits, at)
			}
		}
		for _, e := range division.Entrants {
			if e.Withdrawn && l.Stays(e.Player.ID) {
				l = l.without(e.Player.ID)
			}
		}
	}
	return l
}

// withoutAbsent drops those who forfeited a game and played none, which in a small division can be short of two forfeits.
// A game was played even if the standings leave it out, as they do when it is void or the opponent left early.
func (l League) withoutAbsent() League {
	for _, division := range l.Divisions {
		forfeited, played := map[tournament.Seat]bool{}, map[tournament.Seat]bool{}
		for _, p := range division.Pairings {
			switch white, black := p.Seats[chess.White], p.Seats[chess.Black]; p.Result {
			case tournament.WhiteForfeits:
				forfeited[white] = true
			case tournament.BlackForfeits:
				forfeited[black] = true
			case tournament.BothForfeit:
				forfeited[white], forfeited[black] = true, true
			default:
				played[white], played[black] = true, true
			}
		}
		for seat := range forfeited {
			if id := division.Entrants[seat].Player.ID; l.Stays(id) && !played[seat] {
				l = l.without(id)
			}
		}
	}
	return l
}
