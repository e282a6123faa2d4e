package leagues

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/feature/leagues/league"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	leagueRecord storage.RecordKind = "league"
	// current is the key of a server's league. Each finished season is a copy of it, under its seasonKey.
	current storage.RecordKey = "current"

	errNoLeague game.Refusal = "no such league"
)

// stored is a league with its place in Discord.
type stored struct {
	league.League
	// ID is the command that made it. It is zero in a blank record.
	ID      ids.Event
	Channel ids.Channel
	Threads bool
	// Lost says that the bot cannot post in Channel, so that the league is paused until it can, or has another.
	// Retry is when to look whether it can, or zero.
	Lost  bool
	Retry time.Time `json:",omitzero"`
	// Closed is when a finished season ended.
	Closed time.Time `json:",omitzero"`
	// Post is the league's post, or a finished season's. Stale says that an update of it is in the outbox.
	Post  ids.Message
	Stale bool
}

type record = host.Record[stored]

func seasonKey(id ids.Event, season int) storage.RecordKey {
	return storage.RecordKey(fmt.Sprintf("%d.%d", id, season))
}

func (f *feature) read(ctx context.Context, guild ids.Guild, key storage.RecordKey) (record, error) {
	return host.Decode[stored](f.Store.Record(ctx, guild, leagueRecord, key))
}

// drafted returns a record as a transaction has it so far, since one can end several games.
func (f *feature) drafted(ctx context.Context, tx *host.Tx, guild ids.Guild, key storage.RecordKey) (record, error) {
	return host.Decode[stored](tx.Record(ctx, guild, leagueRecord, key))
}

// handler serves a command or a button about the server's league.
type handler func(context.Context, *chat.Call, record) (chat.Answer, error)

// inLeague keeps the buttons of an earlier league from reaching the present one.
func (f *feature) inLeague(run handler) chat.Handler {
	return func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		switch r, err := f.read(ctx, c.Guild, current); {
		case err != nil:
			return nil, err
		case r.Value.ID == 0:
			return nil, errNoLeague
		case c.Control.Verb != "" && ids.Event(c.Control.Game) != r.Value.ID:
			return nil, league.ErrEnded
		default:
			return run(ctx, c, r)
		}
	}
}

// edit commits what change drafts for a league as it stands.
func (f *feature) edit(ctx context.Context, c *chat.Call, id ids.Event, change func(*host.Tx, record) error) error {
	return f.Host.Transact(ctx, c.ID, func(tx *host.Tx) error {
		r, err := f.read(ctx, c.Guild, current)
		if err != nil {
			return err
		} else if r.Value.ID != id {
			return league.ErrEnded
		}
		return change(tx, r)
	})
}

// progress drafts a league's next state, with the posts that it calls for.
func (f *feature) progress(ctx context.Context, tx *host.Tx, r record, next league.League) error {
	before := r
	r.Value.League = next
	if v := f.VoiceIn(r.Guild); !reflect.DeepEqual(post(v, before), post(v, r)) {
		r = redrawn(tx, r)
	}
	if next.Season != before.Value.Season {
		announce(tx, r, seasonBegun)
	}
	if before.Value.Stage == league.Playing && next.Stage == league.Resting {
		past := record{Record: storage.Record{Kind: leagueRecord, Guild: r.Guild, Key: seasonKey(r.Value.ID, next.Season)}}
		past.Value = stored{League: next, ID: r.Value.ID, Channel: r.Value.Channel, Closed: tx.Now}
		if err := errors.Join(f.award(ctx, tx, past), save(tx, redrawn(tx, past))); err != nil {
			return err
		}
	}
	if r.Key != current {
		if err := f.award(ctx, tx, r); err != nil {
			return err
		}
	}
	return save(tx, r)
}

func save(tx *host.Tx, r record) error {
	if r.Members = r.Value.Named(); r.Key == current {
		r.Due, _ = r.Value.Due()
		// A long wait is looked at daily, to notice that the bot was away or has been removed.
		if look := r.Value.Counted.Add(game.Day); r.Value.IsWaiting() && look.Before(r.Due) {
			r.Due = look
		}
		if r.Value.Lost && r.Value.Stage != league.Ended {
			r.Due = r.Value.Retry
		}
	}
	return r.Save(tx)
}

// redrawn keeps one update of the post in the outbox, however often the record changes.
func redrawn(tx *host.Tx, r record) record {
	if !r.Value.Stale {
		r.Value.Stale = true
		announce(tx, r, updatePost)
	}
	return r
}

func announce(tx *host.Tx, r record, kind game.NoticeKind) {
	n := host.NoticeOf(kind, host.ChannelQueue(r.Value.Channel))
	n.Guild, n.Record = r.Guild, r.Key
	if kind == seasonBegun {
		n.Record = seasonKey(r.Value.ID, r.Value.Season)
	}
	tx.Send(n)
}
