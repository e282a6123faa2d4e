package sets

import (
	"context"
	"errors"
	"slices"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// askToDelete shows what would go: a set, or one puzzle of it.
func (f *feature) askToDelete(ctx context.Context, c *chat.Call, s set) (chat.Answer, error) {
	ask := func(question string, confirm chat.Control) (chat.Answer, error) {
		return chat.Reply(discord.Message{Text: question, Rows: chat.Rows(
			c.Button("sets.button.delete", discord.Danger, confirm), c.DismissButton("button.cancel", c.User.ID))})
	}
	number, one := c.Int("number")
	switch {
	case !one && s.Value.Solvers > 0:
		return ask(c.N("sets.delete.ask-with-results", s.Value.Solvers, "Set", s.title()), s.control(deleteVerb, 0))
	case !one:
		return ask(c.T("sets.delete.ask", "Set", s.title()), s.control(deleteVerb, 0))
	case number < 1 || number > len(s.Value.Items):
		return chat.Reply(discord.Message{Text: c.N("sets.delete.no-such-number", len(s.Value.Items), "Set", s.title())})
	}
	item := s.Value.Items[number-1]
	l, looksErr := f.LooksOf(ctx, c)
	found, err := f.puzzlesOf(ctx, s, item)
	if err = errors.Join(err, looksErr); err != nil {
		return nil, err
	}
	return ask(chat.Lines(c.T("sets.delete.ask-puzzle", "Set", s.title()), entry(l, number-1, found[0])), s.control(deleteVerb, 0, item.Key.String()))
}

func (f *feature) delete(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	var done discord.Message
	err := f.Host.Transact(ctx, c.ID, func(tx *host.Tx) error {
		s, err := f.managed(ctx, c)
		if err != nil {
			return err
		}
		one := part(c.Control.Detail, 1)
		if one == "" {
			done = c.Say("sets.delete.done", "Set", s.title())
			return f.erase(ctx, tx, s)
		}
		i := s.index(itemKeyOf(one))
		if i < 0 {
			return storage.ErrRepeat
		}
		s.unshelve(tx, s.Value.Items[i])
		s.Value.Items = slices.Delete(s.Value.Items, i, i+1)
		s.updatePosts(tx)
		done.Text = c.N("sets.delete.puzzle-done", len(s.Value.Items), "Set", s.title())
		return s.save(tx)
	})
	return chat.FollowOn(done, err)
}

func (s set) unshelve(tx *host.Tx, items ...item) {
	for _, item := range items {
		tx.DropPuzzles = append(tx.DropPuzzles, s.shelved(puzzle.Puzzle{ID: item.Puzzle}))
	}
}

// erase drafts the removal of a set's puzzles and of all that its author wrote. What is left
// of the record has its posts closed, and is due at once for [feature.purge].
func (f *feature) erase(ctx context.Context, tx *host.Tx, s set) error {
	s.unshelve(tx, s.Value.Items...)
	s.updatePosts(tx)
	left := setBody{Deleted: true}
	for _, a := range s.Value.Assignments {
		left.Assignments = append(left.Assignments, assignment{ID: a.ID, Channel: a.Channel, Message: a.Message})
	}
	s.Value, s.Members, s.Due = left, nil, tx.Now
	return errors.Join(s.Save(tx), f.recount(ctx, tx, s.Guild, -1))
}

// purge drafts the removal of a batch of a deleted set's work, and after the last that of the set, once its posts are closed.
func (f *feature) purge(ctx context.Context, tx *host.Tx, s set) (err error) {
	tx.DropRecords, err = f.Store.Records(ctx, storage.RecordQuery{Guild: s.Guild, Kind: workKind, Prefix: s.Key + "/", Limit: host.Batch})
	switch {
	case err != nil:
		return err
	case len(tx.DropRecords) == host.Batch:
		s.Due = tx.Now
	case len(s.Value.Assignments) > 0:
		s.Due = time.Time{}
	default:
		tx.DropRecords = append(tx.DropRecords, s.Record.Record)
		return nil
	}
	return s.Save(tx)
}

// forgetSets erases one of an author's sets at a time.
func (f *feature) forgetSets(ctx context.Context, tx *host.Tx, r host.Request) error {
	own, err := f.setsOf(ctx, r.Guild, r.Member)
	if err != nil || len(own) == 0 {
		return err
	}
	return f.erase(ctx, tx, own[0])
}

func (f *feature) forgetWork(ctx context.Context, tx *host.Tx, w storage.Record, _ ids.Member) error {
	tx.DropRecords = append(tx.DropRecords, w)
	s, err := f.load(ctx, w.Guild, part(string(w.Key), 0))
	if errors.Is(err, errGone) {
		return nil
	} else if err != nil {
		return err
	}
	s.Value.Solvers--
	return s.save(tx)
}
