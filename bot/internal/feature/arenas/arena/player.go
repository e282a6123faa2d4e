package arena

import (
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
)

// Rest is how long a player has after a result to see it, and to pause. A move typed for that game has arrived by then.
const Rest = 15 * time.Second

// Pause is why a player gets no more games. The zero value is that they do.
type Pause string

// The reasons to pause.
const (
	// ByChoice is also that of someone who has left, or let a first move pass.
	ByChoice Pause = "choice"
	// ByOutage is that of someone who may have walked away while the bot was down.
	ByOutage Pause = "outage"
)

// Player is what an arena knows of one seat. Its size does not grow with the games played, and
// its zero value, with a Seat, is ready for a first game.
type Player struct {
	Seat tournament.Seat `json:"-"`
	Score
	Paused Pause `json:",omitzero"`
	// Playing is their game in progress. Without one, they can be paired from Ready on.
	Playing game.ID   `json:",string,omitzero"`
	Ready   time.Time `json:",omitzero"`

	// Latest is their latest game, which had this Board, Color and Opponent.
	Latest   tournament.PairingID `json:",omitzero"`
	Board    int                  `json:",omitzero"`
	Color    chess.Color          `json:",omitzero"`
	Opponent tournament.Seat      `json:",omitzero"`
	// Meetings counts their latest games in a row against the Opponent.
	Meetings int `json:",omitzero"`
	// Whites is how many more games they have had as White than as Black.
	Whites int `json:",omitzero"`
}

// Game is one game of an arena. Its arrays are indexed by colour.
type Game struct {
	// Number counts an arena's games from 1.
	Number  tournament.PairingID `json:"-"`
	ID      game.ID              `json:",string"`
	Seats   [2]tournament.Seat
	Ratings [2]int
	// Previous is each player's game before this one, or zero.
	Previous [2]tournament.PairingID
	// Result stays Pending if the game outlasts the arena.
	Result tournament.Result `json:",omitzero"`
}

// Side returns the colour of one of its players.
func (g Game) Side(seat tournament.Seat) chess.Color {
	if g.Seats[chess.White] == seat {
		return chess.White
	}
	return chess.Black
}

func (g Game) absentee() (side chess.Color, forfeited bool) {
	if g.Result == tournament.WhiteForfeits {
		return chess.White, true
	}
	return chess.Black, g.Result == tournament.BlackForfeits
}

// Begin seats a player at a game.
func (p Player) Begin(g Game, board int) Player {
	side := g.Side(p.Seat)
	if opponent := g.Seats[side.Other()]; opponent != p.Opponent {
		p.Opponent, p.Meetings = opponent, 0
	}
	p.Playing, p.Latest, p.Board, p.Color, p.Meetings = g.ID, g.Number, board, side, p.Meetings+1
	if side == chess.White {
		p.Whites++
	} else {
		p.Whites--
	}
	return p
}

// Finish scores the game that a player was in, and has them rest.
func (p Player) Finish(g Game, at time.Time) Player {
	p.Score, p.Playing, p.Ready = p.with(g, p.Seat), 0, at.Add(Rest)
	return p
}

// Resume ends a pause. The time that it took does not count as waiting.
func (p Player) Resume(at time.Time) Player {
	if p.Paused != "" && p.Ready.Before(at) {
		p.Ready = at
	}
	p.Paused = ""
	return p
}

// IsReady reports whether a player waits for a game.
func (p Player) IsReady(at time.Time) bool {
	return p.Paused == "" && p.Playing == 0 && !p.Ready.After(at)
}
