package tournament

import (
	"slices"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
)

// MaxForfeits is the number of forfeits that withdraws a player.
const MaxForfeits = 2

// PairingID numbers a tournament's pairings from 1.
type PairingID int

// Pairing is one game of a tournament.
type Pairing struct {
	ID    PairingID
	Round int
	// Seats is indexed by chess.Color.
	Seats  [2]Seat
	Result Result
	// Game is set by Link. A pairing that was forfeited in advance has none.
	Game game.ID
}

// Pairing returns the pairing with this ID.
func (t Tournament) Pairing(id PairingID) (Pairing, bool) {
	if id < 1 || int(id) > len(t.Pairings) {
		return Pairing{}, false
	}
	return t.Pairings[id-1], true
}

// Players returns who plays in a pairing.
func (t Tournament) Players(p Pairing) (white, black game.Player) {
	return t.Entrants[p.Seats[chess.White]].Player, t.Entrants[p.Seats[chess.Black]].Player
}

// Marks returns a pairing's result by chess.Color. One that was unfinished at a cancellation is void.
func (t Tournament) Marks(p Pairing) [2]Mark {
	if p.Result == Pending && t.State == Cancelled {
		return Void.marks()
	}
	return p.Result.marks()
}

// Playing returns the pairings that have no result yet.
func (t Tournament) Playing() []Pairing {
	var playing []Pairing
	for _, p := range t.Pairings {
		if p.Result == Pending {
			playing = append(playing, p)
		}
	}
	return playing
}

// Link notes which game was started for a pairing.
func (t Tournament) Link(id PairingID, g game.ID) (Tournament, error) {
	p, exists := t.Pairing(id)
	if !exists {
		return t, ErrNoPairing
	}
	p.Game = g
	return t.with(p), nil
}

// Record enters a game's result, and moves on if it was the last of its round. It
// does nothing if the pairing has a result or the tournament was cancelled, so a
// repeat is harmless and never undoes an arbiter's decision.
func (t Tournament) Record(id PairingID, result Result, at time.Time) (Tournament, []Pairing, error) {
	p, err := t.decidable(id, result)
	if err != nil || p.Result != Pending || t.Over() {
		return t, nil, err
	}
	p.Result = result
	t = t.with(p)
	for side, mark := range result.marks() {
		if seat := p.Seats[side]; mark == Forfeited && t.forfeits(seat) >= MaxForfeits {
			t = t.withdrawn(seat)
		}
	}
	t, started := t.advance(at)
	return t, started, nil
}

// Overrule is an arbiter's Record: it sets, changes or voids any result, even after
// the finish. It neither withdraws nor readmits anyone, and rounds already paired stand.
func (t Tournament) Overrule(id PairingID, result Result, at time.Time) (Tournament, []Pairing, error) {
	p, err := t.decidable(id, result)
	switch {
	case err != nil:
		return t, nil, err
	case t.State == Cancelled:
		return t, nil, ErrOver
	}
	p.Result = result
	t, started := t.with(p).advance(at)
	return t, started, nil
}

func (t Tournament) decidable(id PairingID, result Result) (Pairing, error) {
	p, exists := t.Pairing(id)
	switch {
	case !exists:
		return p, ErrNoPairing
	case result.marks()[chess.White] == Unfinished:
		return p, ErrNoResult
	default:
		return p, nil
	}
}

func (t Tournament) with(p Pairing) Tournament {
	t.Pairings = slices.Clone(t.Pairings)
	t.Pairings[p.ID-1] = p
	return t
}

func (t Tournament) forfeits(seat Seat) int {
	count := 0
	for _, p := range t.Pairings {
		if side := slices.Index(p.Seats[:], seat); side >= 0 && p.Result.marks()[side] == Forfeited {
			count++
		}
	}
	return count
}
