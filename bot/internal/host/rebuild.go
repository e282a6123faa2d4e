package host

import (
	"context"
	"errors"
	"slices"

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
	// Restored says that no move is missing, but something else may be.
	Restored game.NoticeKind = "restored"
)

// ErrLostInRestore answers the last board of a game that the store does not have.
const ErrLostInRestore game.Refusal = "the game began after the backup"

// rebuildGames mends the games that are behind the boards in a channel's history. A board is
// posted only once it is saved, so the store has been restored from a backup. What was typed
// before such a board must not be played again: the moves made by command are missing from it.
// newest is the last message in the history.
func (h *Host) rebuildGames(ctx context.Context, guild ids.Guild, boards map[game.ID][]Message, newest ids.Message) error {
	for id, ofGame := range boards {
		var err error
		if last := ofGame[len(ofGame)-1]; h.backlogs.openedIn(guild)[last.Channel] != 0 {
			var g storage.Game
			g, err = h.read.Game(ctx, guild, id)
			// The earlier moves are in the old home. That is the older thread, so no two readers wait for each other.
			if home, moved := h.backlogs.laterHome(g, last); err == nil && moved && home.InThread() {
				err = h.catchUp(ctx, guild, g.Home.Channel)
			}
		}
		if err == nil {
			err = h.EditGame(ctx, guild, id, 0, func(tx *Tx, g storage.Game) error {
				tx.rebuild(g, ofGame, newest)
				return nil
			})
		}
		if errors.Is(err, ErrNoGame) {
			err = h.passOverLostGame(ctx, guild, ofGame[0], newest)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// passOverLostGame keeps the moves of a lost game from the one before it on its board, which is
// still on if its last board was deleted.
func (h *Host) passOverLostGame(ctx context.Context, guild ids.Guild, board Message, newest ids.Message) error {
	games, err := h.store.Games(ctx, storage.GameQuery{Guild: guild, Channel: board.Channel})
	if len(games) == 0 || games[0].Home.Board == 0 {
		return err
	}
	return h.EditGame(ctx, guild, games[0].ID, 0, func(tx *Tx, g storage.Game) error {
		if g.Answered < board.Message {
			tx.SaveGame(startOver(g, newest.Event()))
		}
		return nil
	})
}

func (tx *Tx) rebuild(g storage.Game, boards []Message, newest ids.Message) {
	known, turn, whole := standing{line: g.Line}, g.Turn, false
	home, moved := tx.host.backlogs.laterHome(g, boards[len(boards)-1])
	if moved {
		turn = 0 // The move itself took no turn.
	}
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
	if last == 0 || g.Over() {
		return
	}
	g.Home = home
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

// laterHome returns the home that a board is in, if the game has moved there from the one that is stored.
func (b *backlogs) laterHome(g storage.Game, board Message) (home storage.Home, moved bool) {
	// A board replies to its game's post, unless it is in the post's thread.
	home = storage.Home{Parent: board.Channel, Post: board.Answers, Channel: board.Channel}
	if home.Post == 0 {
		home.Parent, home.Post = b.openedIn(g.Guild)[board.Channel], ids.Message(board.Channel)
	}
	since := g.Home.Post
	if g.Home.Listed {
		since = ids.Message(g.Home.Channel)
	}
	if home.Parent == 0 || home.Channel == g.Home.Channel || home.Post <= since || board.Message <= g.Answered {
		return g.Home, false
	}
	if g.Home.Listed && home.InThread() && home.Parent == g.Home.Parent {
		home.Post, home.Listed, home.Board = 0, true, g.Home.Board
	}
	return home, true
}

// tellOfRestore speaks for what rebuilding does not mend. history is a channel's backlog,
// and games are those that the store had there before it was read.
func (h *Host) tellOfRestore(ctx context.Context, games []storage.Game, history []Message) error {
	boards := map[game.ID]Message{}
	var forgotten ids.Message
	for _, m := range history {
		// A reply may be an apology from a bot that could not save.
		if at := m.Message.Event().Time(); m.Shows.Game != 0 {
			boards[m.Shows.Game] = m
		} else if m.Own && m.Answers == 0 && at.After(h.downtime.From.Add(backlogMargin)) && at.Before(h.downtime.Until) {
			forgotten = m.Message
		}
	}
	for id, board := range boards {
		if slices.ContainsFunc(games, func(g storage.Game) bool { return g.ID == id }) {
			continue
		}
		_, err := h.read.Game(ctx, board.Guild, id)
		if errors.Is(err, ErrNoGame) {
			err = h.sendOnce(ctx, board.Message, board.refusal(ErrLostInRestore))
		}
		if err != nil {
			return err
		}
	}
	if forgotten == 0 || len(games) != 1 || !games[0].Home.InThread() || boards[games[0].ID].Shows.Turn > games[0].Turn {
		return nil
	}
	if forgotten < games[0].Answered {
		return nil // The channel is being read again, and the game was rebuilt the first time.
	}
	// A post that the store knows of has a receipt.
	n := NoticeOf(Restored, GameQueue(games[0].ID))
	n.Guild, n.Game = games[0].Guild, games[0].ID
	return h.sendOnce(ctx, forgotten, n)
}

// overtaken reports whether a notice about a restore has a better one behind it. Those, and news of
// a home's trouble, first wait until it is known whether their game has moved to a new thread.
func (n Delivery) overtaken(ctx context.Context) (bool, error) {
	ofRestore := n.Kind == Rebuilt || n.Kind == SetBack || n.Kind == Restored
	if !ofRestore && n.Kind != storage.Homeless {
		return false, nil
	}
	for thread := range n.host.backlogs.openedIn(n.Guild) {
		if err := n.host.catchUp(ctx, n.Guild, thread); err != nil {
			return false, err
		}
	}
	return ofRestore && (n.IsFollowedBy(Rebuilt) || n.IsFollowedBy(SetBack)), nil
}
