package computer

import (
	"context"
	"slices"

	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/opening"
	"pawnpost/storage"
)

// errInPlay refuses an engine's help with a game that people are playing.
const errInPlay game.Refusal = "the position stands in a game between people"

// firstPlies count as book in any game, since Chess960 and games at odds have none.
const firstPlies = 3

// RefuseHelp returns a refusal if a position of the lines, past the named openings, is the present one
// of a game between people or one move ahead of it. That goes for all games in the request's server, and for
// the asker's own in any. It also returns what the Guard says. It reads no finished game.
func (e *Engines) RefuseHelp(ctx context.Context, read *host.Reader, r host.Request, lines ...chess.Line) error {
	asked := setupsOf(lines)
	if len(asked) == 0 {
		return nil
	}
	if err := e.guard(ctx, read, r.Guild, asked.has); err != nil {
		return err
	}
	own, err := read.Store.Playing(ctx, r.Member)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(own, asked.helpWith) {
		return errInPlay
	}
	return read.Scan(ctx, storage.GameQuery{Guild: r.Guild}, func(g storage.Game) error {
		if asked.helpWith(g) {
			return errInPlay
		}
		return nil
	})
}

// setup leaves out castling rights and counters, which could be changed to get round a check.
type setup struct {
	board chess.Board
	turn  chess.Color
}

type setups map[setup]bool

// setupsOf returns the positions of some lines, but for those in the book.
func setupsOf(lines []chess.Line) setups {
	found := setups{}
	add := func(p chess.Position) {
		if !opening.InBook(p) {
			found[setup{p.Board(), p.Turn()}] = true
		}
	}
	for _, line := range lines {
		for p := range line.Steps() {
			add(p)
		}
		add(line.Position())
	}
	return found
}

func (s setups) has(p chess.Position) bool { return s[setup{p.Board(), p.Turn()}] }

// helpWith reports whether an engine's word on the setups would help in a running game. A game that is still in
// the book keeps nothing from the engine: otherwise one that waits after 1. e4 would stop every rare reply.
func (s setups) helpWith(g storage.Game) bool {
	p := g.Position()
	leadsThere := func(m chess.Move) bool {
		next, _ := p.Play(m)
		return s.has(next)
	}
	return !g.Has(game.Computer) && (s.has(p) || slices.ContainsFunc(p.LegalMoves(), leadsThere)) && !inBook(g.Line)
}

func inBook(line chess.Line) bool {
	start := line.Start()
	return opening.InBook(line.Position()) || line.Len() < firstPlies && (start.IsStart() || isOdds(start.Board()))
}

// isOdds reports whether a board is the usual start, less a piece or two.
func isOdds(b chess.Board) bool {
	const mostGiven = 2
	usual := chess.Start().Board()
	for s := range b.Occupied().Squares() {
		if b.At(s) != usual.At(s) {
			return false
		}
	}
	return usual.Occupied().Count()-b.Occupied().Count() <= mostGiven
}
