package sets

import (
	"context"
	"crypto/rand"
	"slices"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// create makes a set, which is empty if the command names no source.
func (f *feature) create(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	name := tidy(c.Text("name"))
	if name == "" {
		return c.Tell("sets.needs-name")
	}
	// Whatever can be refused is, before a file is fetched.
	if err := f.mayCreate(ctx, c, name); err != nil {
		return nil, f.unlessRepeat(ctx, c, err)
	}
	return func(ctx context.Context, c *chat.Call) error {
		remaining, stop := f.Host.Watch(c.Guild, [2]ids.Member{c.User.ID})
		defer stop()
		h := newHaul(nil)
		job, err := f.Slowly(func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
			return f.gather(ctx, c, h, func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
				return f.saveNew(ctx, c, name, h, func() bool { return remaining()[0] == 0 })
			})
		})(ctx, c)
		if err != nil {
			return err
		}
		return job(ctx, c)
	}, nil
}

// unlessRepeat keeps a command that Discord delivers twice from being refused for what it did the first time.
func (f *feature) unlessRepeat(ctx context.Context, c *chat.Call, err error) error {
	return f.Host.Transact(ctx, c.ID, func(*host.Tx) error { return err })
}

func (f *feature) mayCreate(ctx context.Context, c *chat.Call, name string) error {
	count, err := f.countOf(ctx, c.Guild)
	if err != nil {
		return err
	}
	own, err := f.setsOf(ctx, c.Guild, c.User.ID)
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(own, func(s set) bool { return s.isCalled(name) }):
		return c.Refuse("sets.name-taken", "Name", chat.Escape(name))
	case len(own) >= maxPerMember:
		return errMemberFull
	case count.Value >= maxPerServer:
		return errServerFull
	}
	return nil
}

func (f *feature) saveNew(ctx context.Context, c *chat.Call, name string, h *haul, forgotten func() bool) (chat.Answer, error) {
	var s set
	err := f.Host.Transact(ctx, c.ID, func(tx *host.Tx) error {
		if forgotten() {
			return errGone
		}
		// The count is read first, so that it conflicts with any set that mayCreate misses.
		if err := f.recount(ctx, tx, c.Guild, +1); err != nil {
			return err
		}
		if err := f.mayCreate(ctx, c, name); err != nil {
			return err
		}
		s.Record.Record = storage.Record{Kind: setKind, Guild: c.Guild, Key: keyOf(c.ID), Members: []ids.Member{c.User.ID}}
		s.Value = setBody{Name: name, Author: c.User.Name}
		return s.extend(tx, h.puzzles)
	})
	if len(h.puzzles) == 0 {
		return chat.Reply(discord.Message{Text: c.N("sets.created-empty", maxPuzzles, "Set", s.title())}, err)
	}
	m := h.report(c.Voice, c.N("sets.created", len(h.puzzles), "Set", s.title()), chat.Small(c.T("sets.what-next")))
	m.Rows = chat.Rows(contentsButton(c.Voice, s, 0))
	return chat.Reply(m, err)
}

func (f *feature) add(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	s, err := f.own(ctx, c)
	switch {
	case err != nil:
		return nil, err
	case len(s.Value.Items) >= maxPuzzles:
		return nil, f.unlessRepeat(ctx, c, errSetFull)
	case !c.GivesAny(slices.Concat(positionOptions, libraryOptions, []chat.Option{chat.FileOption, countOption})):
		return c.Tell("sets.needs-source")
	}
	return f.Slowly(func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		had, err := f.puzzlesOf(ctx, s, s.Value.Items...)
		if err != nil {
			return nil, err
		}
		h := newHaul(had)
		return f.gather(ctx, c, h, func(ctx context.Context, c *chat.Call) (chat.Answer, error) { return f.saveMore(ctx, c, s.Key, h) })
	})(ctx, c)
}

func (f *feature) saveMore(ctx context.Context, c *chat.Call, key storage.RecordKey, h *haul) (chat.Answer, error) {
	var s set
	err := f.Host.Transact(ctx, c.ID, func(tx *host.Tx) (err error) {
		if s, err = f.load(ctx, c.Guild, string(key)); err != nil {
			return err
		}
		// Another command may have added to the set meanwhile.
		had, err := f.puzzlesOf(ctx, s, s.Value.Items...)
		if err != nil {
			return err
		}
		if now := newHaul(had); len(h.puzzles) > now.room || slices.ContainsFunc(h.puzzles, func(p puzzle.Puzzle) bool { return !now.take(p) }) {
			return errChanged
		}
		return s.extend(tx, h.puzzles)
	})
	if err != nil {
		return nil, err
	}
	var assigned string
	if len(s.Value.Assignments) > 0 {
		assigned = chat.Small(c.T("sets.added-to-assigned"))
	}
	total := len(s.Value.Items)
	m := h.report(c.Voice, c.N("sets.added", len(h.puzzles), "Set", s.title(), "Total", strconv.Itoa(total)), assigned)
	m.Rows = chat.Rows(contentsButton(c.Voice, s, total-len(h.puzzles)))
	return chat.Reply(m)
}

// extend drafts the set with copies of more puzzles. Their IDs are random, since an ID opens a puzzle to anyone.
func (s *set) extend(tx *host.Tx, more []puzzle.Puzzle) error {
	for _, p := range more {
		p.ID = puzzle.ID(rand.Text()[:puzzle.MaxIDLength])
		tx.Puzzles = append(tx.Puzzles, s.shelved(p))
		s.Value.Last++
		s.Value.Items = append(s.Value.Items, item{s.Value.Last, p.ID, tx.Now})
	}
	s.updatePosts(tx)
	return s.save(tx)
}
