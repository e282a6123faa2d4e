package arenas

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/arenas/arena"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// What an arena's channel is told. These are stored.
const (
	begun game.NoticeKind = "arena_begun"
	ended game.NoticeKind = "arena_ended"
	// The Round of these two is their post's count of edits.
	editBegun game.NoticeKind = "arena_edit_begun"
	editEnded game.NoticeKind = "arena_edit_ended"
	// callBack pings those whom an outage has paused, among calledAtOnce seats from its Round on.
	callBack game.NoticeKind = "arena_call_back"
)

const (
	// refreshEvery is the least time between two edits of the standings.
	refreshEvery = 15 * time.Second
	calledAtOnce = 50
)

func noticeOf(kind game.NoticeKind, t storage.Tournament, queue host.Queue) storage.Notice {
	n := host.NoticeOf(kind, queue)
	n.Guild, n.Tournament = t.Guild, t.ID
	return n
}

// post returns the one that a kind of notice makes or edits, and the kind that edits it.
func (h *hall) post(kind game.NoticeKind) (_ *post, edit game.NoticeKind) {
	if kind == begun || kind == editBegun {
		return &h.Begun, editBegun
	}
	return &h.Ended, editEnded
}

// requestEdit drafts an edit, in a queue in which no thread or announcement waits. The hall must then be saved.
func requestEdit(tx *host.Tx, t storage.Tournament, h *hall, kind game.NoticeKind) {
	p, edit := h.post(kind)
	if p.Edits++; p.Message != 0 {
		n := noticeOf(edit, t, host.ChannelQueue(p.Channel).Beside("arenas"))
		n.Round = p.Edits
		tx.Send(n)
	}
}

// refresh has the standings in the channel edited, if they have changed and have stood for long enough.
func refresh(tx *host.Tx, t storage.Tournament, h *hall, standings []arena.Standing) {
	sum := crc32.NewIEEE()
	fmt.Fprintln(sum, len(standings))
	for _, s := range standings[:min(len(standings), postedRows)] {
		fmt.Fprintln(sum, s.Seat, s.Rank, s.Score, s.Paused != "")
	}
	if sum.Sum32() == h.Shown || tx.Now.Sub(h.Refreshed) < refreshEvery {
		return
	}
	if !h.Refreshed.IsZero() {
		requestEdit(tx, t, h, editBegun)
	}
	h.Shown, h.Refreshed = sum.Sum32(), tx.Now
}

// updatePosts has the post that shows the standings edited at once.
func (f *feature) updatePosts(ctx context.Context, tx *host.Tx, t storage.Tournament) error {
	h, err := f.ledger(tx, t).hall(ctx)
	if t.Over() {
		requestEdit(tx, t, &h.Value, editEnded)
	} else {
		requestEdit(tx, t, &h.Value, editBegun)
	}
	return errors.Join(err, h.Save(tx))
}

// deliverPost makes one of the two posts, and has it edited if anything changed before that was recorded.
func (f *feature) deliverPost(ctx context.Context, n host.Delivery) error {
	t, err := tournaments.Find(ctx, f.Store, n.Guild, n.Tournament)
	if err != nil {
		return err
	} else if n.Kind == begun && t.Over() {
		return n.Drop(ctx)
	}
	return n.Post(ctx, func() (ids.Message, error) {
		m, err := f.channelPost(ctx, t, n.Kind)
		if err != nil {
			return 0, err
		}
		return f.Send(ctx, n.Notice, t.Channel, m)
	}, func(tx *host.Tx, sent host.Sent) error {
		h, err := f.ledger(tx, t).hall(ctx)
		p, _ := h.Value.post(n.Kind)
		if p.Channel, p.Message = t.Channel, sent.Message; p.Edits > 0 {
			requestEdit(tx, t, &h.Value, n.Kind)
		}
		return errors.Join(err, h.Save(tx))
	})
}

// deliverEdit has the standings of an arena that is running posted again if they were deleted.
func (f *feature) deliverEdit(ctx context.Context, n host.Delivery) error {
	t, err := tournaments.Find(ctx, f.Store, n.Guild, n.Tournament)
	h, hallErr := f.ledger(nil, t).hall(ctx)
	p, _ := h.Value.post(n.Kind)
	if err = errors.Join(err, hallErr); err != nil {
		return err
	} else if p.Message == 0 || n.Round < p.Edits && !n.Erasing {
		return n.Drop(ctx)
	}
	return n.Post(ctx, func() (ids.Message, error) {
		m, err := f.channelPost(ctx, t, n.Kind)
		if err != nil {
			return 0, err
		}
		return f.Refresh(ctx, n.Notice, p.Channel, p.Message, m)
	}, func(tx *host.Tx, sent host.Sent) error {
		if sent.Trouble != storage.ChannelGone {
			return nil
		}
		h, err := f.ledger(tx, t).hall(ctx)
		gone, _ := h.Value.post(n.Kind)
		if *gone = (post{}); t.State == tournament.Running {
			tournaments.Announce(tx, t, begun)
		}
		return errors.Join(err, h.Save(tx))
	})
}

// channelPost words one of the two posts. Once the arena is over, only the second names anyone.
func (f *feature) channelPost(ctx context.Context, t storage.Tournament, kind game.NoticeKind) (discord.Message, error) {
	v, first := f.VoiceIn(t.Guild), kind == begun || kind == editBegun
	switch title := tournaments.Title(v, t); {
	case first && t.Over():
		m := v.Say("arenas.was-on", "Tournament", title, "Start", chat.Date(t.Started))
		m.Rows = chat.Rows(tournaments.StandingsButton(v, t, discord.Plain))
		return m, nil
	case t.State == tournament.Cancelled:
		return v.Say("tournaments.was-cancelled", "Tournament", title), nil
	}
	standings, err := f.ledger(nil, t).standings(ctx)
	m := discord.Message{Embeds: table(v, t, standings[:min(len(standings), postedRows)], 0, "")}
	if more := len(standings) - postedRows; more > 0 {
		m.Embeds[0].Footer = chat.Lines(v.N("arenas.more", more), m.Embeds[0].Footer)
	}
	all := tournaments.StandingsButton(v, t, discord.Primary)
	if first {
		m.Text = v.T("arenas.begun", "Tournament", tournaments.Title(v, t), "When", chat.Countdown(endOf(t)))
		m.Rows = chat.Rows(tournaments.JoinButton(v, t), pauseButton(v, t), all)
		return m, err
	}
	news, called := winners(v, standings, v.Mention)
	m.Text, m.Ping, m.Rows = headline(v, t, news), called, chat.Rows(append(fileButtons(v, t), all)...)
	return m, err
}

func (f *feature) deliverCallBack(ctx context.Context, n host.Delivery) error {
	t, err := tournaments.Find(ctx, f.Store, n.Guild, n.Tournament)
	players, playersErr := f.ledger(nil, t).players(ctx)
	if err = errors.Join(err, playersErr); err != nil {
		return err
	}
	var called []game.Player
	for seat := n.Round; seat < min(n.Round+calledAtOnce, len(players)); seat++ {
		if players[seat].Value.Paused == arena.ByOutage {
			called = append(called, t.Entrants[seat].Player)
		}
	}
	if t.Over() || len(called) == 0 || !arenaOf(t, nil).TakesGames(f.Clock.Now()) {
		return n.Drop(ctx)
	}
	v := f.VoiceIn(n.Guild)
	m := v.Say("arenas.call-back", "Tournament", tournaments.Title(v, t), "When", chat.Countdown(endOf(t)))
	m.Ping, m.Rows = chat.Ping(called...), chat.Rows(tournaments.JoinButton(v, t))
	m.Text = chat.Lines(m.Text, v.MentionAll(m.Ping))
	return n.Post(ctx, func() (ids.Message, error) { return f.Send(ctx, n.Notice, t.Channel, m) }, func(*host.Tx, host.Sent) error { return nil })
}
