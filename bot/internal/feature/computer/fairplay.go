package computer

import (
	"context"

	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/opening"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// errInPlay refuses an engine's help with a game that people are playing.
const errInPlay game.Refusal = "the position stands in a game between people"

// firstPlies count as book in any game, since Chess960 has none.
const firstPlies = 3

// setup leaves out castling rights and counters, which could be changed to get round a check.
type setup struct {
	board chess.Board
	turn  chess.Color
}

// RefuseHelp returns a refusal if a position of the line, past the named openings, is the
// present one in a game between people in the server, or else what the Guard says of them.
func (e *Engines) RefuseHelp(ctx context.Context, read *host.Reader, guild ids.Guild, line chess.Line) error {
	asked := map[setup]bool{}
	for ; ; line = line.Undo(1) {
		p := line.Position()
		if !opening.InBook(p) {
			asked[setup{p.Board(), p.Turn()}] = true
		}
		if line.Len() == 0 {
			break
		}
	}
	if len(asked) == 0 {
		return nil
	}
	if err := e.guard(ctx, read, guild, func(p chess.Position) bool { return asked[setup{p.Board(), p.Turn()}] }); err != nil {
		return err
	}
	return read.Scan(ctx, storage.GameQuery{Guild: guild}, func(g storage.Game) error {
		if g.Has(game.Computer) || !asked[setup{g.Position().Board(), g.ToMove()}] || g.Line.Len() < firstPlies && g.Line.Start().IsStart() {
			return nil
		}
		return errInPlay
	})
}
