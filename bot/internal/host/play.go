package host

import (
	"context"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

// Action is a transition of package game, such as game.Game.Resign.
type Action func(g game.Game, player game.PlayerID, now game.Now) (game.Game, []game.Notice, error)

// AnyTurn stands in a Board for a command, which means the game as it is now.
const AnyTurn game.Turn = 0

// Act applies a member's action to a game and returns the game after it. It gives
// ErrStale if the game has moved on from the board's turn.
func (h *Host) Act(ctx context.Context, r Request, board Board, act Action) (storage.Game, error) {
	return h.atTurn(ctx, r, board, func(d *draft, g storage.Game) (storage.Game, error) {
		next, notices, err := act(g.Game, r.Member, h.When(r))
		if err == nil && next.TakebackOffer.ID != 0 && next.Has(game.Computer) {
			next, notices, err = next.Accept(game.Computer, next.TakebackOffer.ID, h.When(r))
		}
		if err != nil {
			return g, err
		}
		return d.advance(g, next, notices), nil
	})
}

// atTurn commits what play drafts for one of a game's players, if the game is still at the board's turn.
func (h *Host) atTurn(ctx context.Context, r Request, board Board, play func(*draft, storage.Game) (storage.Game, error)) (after storage.Game, err error) {
	if after, err = h.Current(ctx, r.Guild, board.Game); err != nil {
		return after, err
	}
	err = h.editGame(ctx, r.Guild, board.Game, r.Event, func(d *draft, g storage.Game) (err error) {
		after = g
		if err := CheckTurn(g, r, board.Turn); err != nil {
			return err
		}
		after, err = play(d, g)
		return err
	})
	return after, err
}

// CheckTurn refuses a spectator, and a button from a turn that has passed.
func CheckTurn(g storage.Game, r Request, turn game.Turn) error {
	switch {
	case !g.Has(r.Member):
		return game.ErrNotPlayer
	case turn == AnyTurn || turn == g.Turn:
		return nil
	case g.Over():
		return game.ErrOver
	default:
		return ErrStale
	}
}

// Move plays a move on the board that the member chose it from.
func (h *Host) Move(ctx context.Context, r Request, board Board, m chess.Move) (storage.Game, error) {
	return h.atTurn(ctx, r, board, func(d *draft, g storage.Game) (storage.Game, error) { return d.move(ctx, g, r, m) })
}

func (d *draft) move(ctx context.Context, g storage.Game, r Request, m chess.Move) (storage.Game, error) {
	next, notices, err := g.Move(r.Member, m, d.host.When(r))
	if err != nil {
		return g, err
	}
	if g.Has(game.Computer) {
		// Its answer would be a hint. Such a game ends no vacation either.
		if err := d.host.refuseHelp(ctx, r.Guild, chess.NewLine(next.Position())); err != nil {
			return g, err
		}
		return d.advance(g, next, notices), nil
	}
	member, err := d.host.Member(ctx, r.Guild, r.Member)
	if err != nil {
		return g, err
	}
	if member.Vacation.Active(r.Event.Time()) {
		if _, err := d.endVacation(ctx, member, r.Event.Time(), g.ID); err != nil {
			return g, err
		}
		// They are told even in a game that the vacation did not pause.
		next, _ = next.Resume(r.Member, r.Event.Time())
		notices = append([]game.Notice{{Kind: game.Resumed, Side: g.ToMove()}}, notices...)
	}
	return d.advance(g, next, notices), nil
}

// Writable returns a game if the request's member may now play a move that they
// wrote as text. That needs it to be written after the position could be seen.
func (h *Host) Writable(ctx context.Context, r Request, id game.ID) (storage.Game, error) {
	if g, err := h.Current(ctx, r.Guild, id); err != nil {
		return g, err
	}
	if err := h.awaitShown(ctx, r, id); err != nil {
		return storage.Game{}, err
	}
	g, err := h.gameAsSeen(ctx, r.Guild, id)
	if err != nil {
		return g, err
	}
	return g, h.checkWritten(g, r)
}

func (h *Host) checkWritten(g storage.Game, r Request) error {
	if g.ByVote() && !g.Over() {
		return ErrByVote
	}
	if _, err := g.Mover(r.Member, h.When(r)); err != nil {
		return err
	}
	if g.Seen == 0 || r.Event <= g.Seen {
		return ErrUnseen
	}
	return nil
}
