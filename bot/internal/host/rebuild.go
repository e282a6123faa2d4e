package host

import (
	"context"
	"errors"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The kinds of notice for a game that was behind its boards. They are stored.
const (
	// Rebuilt says that all its moves were found.
	Rebuilt game.NoticeKind = "rebuilt"
	// SetBack says that its latest moves are lost.
	SetBack game.NoticeKind = "set_back"
)

// rebuildGames mends the games that are behind the boards in a channel's history. A board is
// posted only once it is saved, so the store has been restored from a backup. What was typed
// before such a board must not be played again: the moves made by command are missing from it.
// newest is the last message in the history.
func (h *Host) rebuildGames(ctx context.Context, guild ids.Guild, boards map[game.ID][]Message, newest ids.Message) error {
	for id, ofGame := range boards {
		err := h.EditGame(ctx, guild, id, 0, func(tx *Tx, g storage.Game) error {
			tx.rebuild(g, ofGame, newest)
			return nil
		})
		if err != nil && !errors.Is(err, ErrNoGame) {
			return err
		}
	}
	return nil
}

func (tx *Tx) rebuild(g storage.Game, boards []Message, newest ids.Message) {
	known, turn, whole := standing{line: g.Line}, g.Turn, false
	var last ids.Message
	for _, board := range boards {
		if board.Shows.Turn <= turn {
			continue
		}
		var next standing
		if next, whole = board.Trail.follow(known.line); whole {
			known = next
		}
		turn, last = board.Shows.Turn, board.Message
	}
	if turn == g.Turn || g.Over() {
		return
	}
	tx.host.log.Warn("a game was behind its boards, as after a restore", "game", g.ID, "all_moves_found", whole)
	next := g.Rebuild(known.line, known.outcome, known.endedBy, turn, tx.host.read.At(g.Guild, last.Event().Time()))
	notices := []game.Notice{{Kind: Rebuilt}, {Kind: game.NewBoard}}
	if next.Over() {
		notices = nil // Its last board is there already.
	} else if !whole {
		notices[0].Kind, last = SetBack, newest
	}
	g = tx.Advance(g, next, notices)
	if g.Answered = max(g.Answered, last); whole {
		g.Seen = last.Event()
	}
	tx.SaveGame(g)
}
