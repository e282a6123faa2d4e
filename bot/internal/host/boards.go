package host

import (
	"context"
	"slices"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// ErrOtherBoard answers a move or a command in the thread of an earlier round.
const ErrOtherBoard game.Refusal = "the game is on another board"

// typingTime is how long after a game's sudden end a move for it may still arrive.
const typingTime = 15 * time.Second

// TakeOver gives a board the thread of an earlier game, and reports whether that has one to leave it.
// The next game has to wait in that game's queue, so that it follows its last post.
func (p *Place) TakeOver(last storage.Game) bool {
	if last.Home.Board != p.Board || !last.Home.InThread() || last.Home.Parent != p.Channel {
		return false
	}
	p.Thread = last.Home.Channel
	return true
}

// CheckBoard gives ErrOtherBoard if a request from a board's thread is taken to be about the
// game there, while its member is playing that tournament somewhere else.
func (rd *Reader) CheckBoard(ctx context.Context, r Request, meant ...storage.Game) error {
	if len(meant) != 1 {
		return nil
	}
	here := meant[0]
	if here.Home.Board == 0 || here.Home.Channel != r.Channel || here.Has(r.Member) && !here.Over() {
		return nil
	}
	own, err := rd.Store.Games(ctx, storage.GameQuery{Guild: r.Guild, Member: r.Member})
	if slices.ContainsFunc(own, func(g storage.Game) bool {
		return g.Round.Tournament == here.Round.Tournament && g.Home.Channel != r.Channel
	}) {
		return ErrOtherBoard
	}
	return err
}

// MayBeLate reports whether a written move may be meant for the last game on g's board, which has
// just ended while its writer was thinking. Such a move is played only once it is confirmed.
func (rd *Reader) MayBeLate(ctx context.Context, r Request, g storage.Game) (bool, error) {
	if g.Home.Board == 0 || !g.Home.InThread() || g.Line.Len() > 1 {
		return false, nil
	}
	last, err := rd.lastFinished(ctx, g.Guild, g.Home.Channel)
	if last.ID == 0 {
		return false, err
	}
	// A variant's own ending is not foreseen: a third check, say, looks like a move to answer.
	foreseen := last.Outcome.Ending == chess.Checkmate || last.Outcome.Ending == game.Resignation && last.EndedBy == last.ToMove()
	// Its last board may have come late.
	told := max(ids.EventAt(last.Ended), last.Seen)
	return !foreseen && last.Players[last.ToMove()].ID == r.Member && r.Event.Time().Sub(told.Time()) < typingTime, err
}
