package host

import (
	"context"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/opening"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// ErrInPlay refuses an engine's help with a game that people are playing.
const ErrInPlay game.Refusal = "the position stands in a game between people"

// ErrTodaysPuzzle refuses an engine's help with the daily puzzle, until its solution is out.
const ErrTodaysPuzzle game.Refusal = "the position stands in the daily puzzle"

// firstPlies count as book in any game, since Chess960 has none.
const firstPlies = 3

// setup leaves out castling rights and counters, which could be changed to get round a check.
type setup struct {
	board chess.Board
	turn  chess.Color
}

// refuseHelp returns ErrInPlay if a position of the line, past the named openings, is the
// present one in a game between people in the server, and ErrTodaysPuzzle if its daily puzzle asks about it.
func (h *Host) refuseHelp(ctx context.Context, guild ids.Guild, line chess.Line) error {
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
	if err := h.refuseSpoiler(ctx, guild, asked); err != nil {
		return err
	}
	return h.scan(ctx, storage.GameQuery{Guild: guild}, func(g storage.Game) error {
		if g.Has(game.Computer) || !asked[setup{g.Position().Board(), g.ToMove()}] || g.Line.Len() < firstPlies && g.Line.Start().IsStart() {
			return nil
		}
		return ErrInPlay
	})
}

func (h *Host) refuseSpoiler(ctx context.Context, guild ids.Guild, asked map[setup]bool) error {
	server, err := h.Server(ctx, guild)
	if err != nil || server.Daily.Puzzle == "" {
		return err
	}
	daily, err := h.Posting(ctx, guild, server.Daily.Puzzle)
	if err != nil || daily.Closed {
		return err
	}
	for variation, moves := range append([][]chess.Move{daily.Puzzle.Solution}, daily.Puzzle.Variations...) {
		for played := 0; played < len(moves); played += 2 {
			if p, _ := daily.Puzzle.At(puzzle.Attempt{Played: played, Variation: variation}); asked[setup{p.Board(), p.Turn()}] {
				return ErrTodaysPuzzle
			}
		}
	}
	return nil
}
