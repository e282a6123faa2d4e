package rounds

import (
	"context"
	"fmt"
	"slices"

	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	roundRecord storage.RecordKind = "tournament_round"
	// editRound edits a round's post. Its Round is the post's count of edits, so all but the latest can be dropped.
	editRound game.NoticeKind = "edit_round"
)

// roundPost is where a round's pairings are listed. Message is zero until they are, and once it is deleted.
type roundPost struct {
	Round   int         `json:"round"`
	Channel ids.Channel `json:"channel,string,omitzero"`
	Message ids.Message `json:"message,string,omitzero"`
	Edits   int         `json:"edits,omitzero"`
}

func (f *feature) roundPost(ctx context.Context, t storage.Tournament, round int) (host.Record[roundPost], error) {
	r, err := host.Decode[roundPost](f.Store.Record(ctx, t.Guild, roundRecord, storage.RecordKey(fmt.Sprintf("%d/%d", t.ID, round))))
	r.Value.Round = round
	return r, err
}

// postRound posts the present round, and has it edited if anything changed before that was recorded.
func (f *feature) postRound(ctx context.Context, n host.Delivery, t storage.Tournament) error {
	return n.Post(ctx, func() (ids.Message, error) {
		m, err := f.roundMessage(ctx, t, t.Round)
		if err != nil {
			return 0, err
		}
		return f.Send(ctx, n.Notice, t.Channel, m)
	}, func(tx *host.Tx, sent host.Sent) error {
		r, err := f.roundPost(ctx, t, t.Round)
		if err != nil {
			return err
		}
		if r.Value.Channel, r.Value.Message = t.Channel, sent.Message; r.Value.Edits > 0 {
			return requestEdit(tx, t, r)
		}
		return r.Save(tx)
	})
}

// requestEdit drafts an edit, in a queue in which no thread or announcement waits.
func requestEdit(tx *host.Tx, t storage.Tournament, r host.Record[roundPost]) error {
	if r.Value.Edits++; r.Value.Message != 0 {
		n := host.NoticeOf(editRound, host.ChannelQueue(r.Value.Channel).Beside("rounds"))
		n.Guild, n.Tournament, n.Record, n.Round = t.Guild, t.ID, r.Key, r.Value.Edits
		tx.Send(n)
	}
	return r.Save(tx)
}

// updateRound has a round's post brought up to date, once for a whole transaction.
func (f *feature) updateRound(ctx context.Context, tx *host.Tx, t storage.Tournament, round int) error {
	if t.Settings.AllAtOnce {
		round = t.Round
	}
	r, err := f.roundPost(ctx, t, round)
	if err != nil || slices.ContainsFunc(tx.Records, func(drafted storage.Record) bool { return drafted.Kind == r.Kind && drafted.Key == r.Key }) {
		return err
	}
	return requestEdit(tx, t, r)
}

// updateListing is updateRound for a change to one pairing, if the post shows that.
func (f *feature) updateListing(ctx context.Context, tx *host.Tx, t storage.Tournament, id tournament.PairingID) error {
	p, _ := t.Pairing(id)
	if _, index := boardOf(t, p); index < 0 || index >= boardsPerPage {
		return nil
	}
	return f.updateRound(ctx, tx, t, p.Round)
}

// updateResult updates the posts that a result changes. It may add a replay, and is part of a team's score from then on.
func (f *feature) updateResult(ctx context.Context, tx *host.Tx, t storage.Tournament, r storage.Round) (err error) {
	switch {
	case isKnockout(t):
		return f.updateRound(ctx, tx, t, r.Number)
	case isTeamMatch(t):
		for round := r.Number; round <= t.Round && err == nil; round++ {
			err = f.updateRound(ctx, tx, t, round)
		}
		return err
	default:
		return f.updateListing(ctx, tx, t, r.Pairing)
	}
}

// updateRoundsOf updates every round's post that may name a member.
func (f *feature) updateRoundsOf(ctx context.Context, tx *host.Tx, t storage.Tournament, member ids.Member) (err error) {
	_, entered := t.Seat(member)
	for round := 1; entered && round <= t.Round && err == nil; round++ {
		err = f.updateRound(ctx, tx, t, round)
	}
	return err
}

func (f *feature) relink(ctx context.Context, tx *host.Tx, g storage.Game) error {
	if !isInRound(g) {
		return nil
	}
	t, err := tournaments.Find(ctx, f.Store, g.Guild, g.Round.Tournament)
	if err != nil {
		return err
	}
	return f.updateListing(ctx, tx, t, g.Round.Pairing)
}

// deliverEdit gives way to everything else that the bot has to send, unless it takes a name off the post.
func (f *feature) deliverEdit(ctx context.Context, n host.Delivery) error {
	r, err := host.Decode[roundPost](f.Store.Record(ctx, n.Guild, roundRecord, n.Record))
	if err != nil {
		return err
	} else if r.Value.Message == 0 || n.Round < r.Value.Edits && !n.Erasing {
		return n.Drop(ctx)
	}
	t, err := tournaments.Find(ctx, f.Store, n.Guild, n.Tournament)
	if err != nil {
		return err
	}
	return n.Post(ctx, func() (ids.Message, error) {
		m, err := f.roundMessage(ctx, t, r.Value.Round)
		if err != nil {
			return 0, err
		}
		return f.Refresh(ctx, n.Notice, r.Value.Channel, r.Value.Message, m)
	}, func(tx *host.Tx, sent host.Sent) error {
		if sent.Trouble != storage.ChannelGone {
			return nil
		}
		r, err := f.roundPost(ctx, t, r.Value.Round)
		if err != nil || r.Version == 0 {
			return err
		}
		r.Value.Message = 0
		return r.Save(tx)
	})
}
