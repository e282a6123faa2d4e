package ratings

import (
	"context"
	"encoding/json"
	"hash/crc64"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// A leaderboard's post is compared with the ratings at intervals. So nothing that changes a rating or a bar
// has to know of it, and a result neither reads nor writes it.

// postRecord is kept under the ID of the command that asked for the post. It has no due time while a notice is under way.
const postRecord storage.RecordKind = "leaderboard"

// The kinds of notice. They are stored.
const (
	makePost      game.NoticeKind = "leaderboard_post"
	editPost      game.NoticeKind = "leaderboard_edit"
	eraseFromPost game.NoticeKind = "leaderboard_erase"
)

const (
	lookEvery = 5 * time.Minute
	// retryAfter is the wait after Discord has refused an edit, and while the bot is out of the server.
	retryAfter = time.Hour
)

type checksum uint64

// post is a leaderboard that keeps itself current. It names nobody.
type post struct {
	Pool    Pool
	Channel ids.Channel
	// Message is zero until it is posted, and Shown stands for what it shows.
	Message ids.Message
	Shown   checksum `json:",string"`
	Trouble storage.Trouble
	// Stopped says that all that is left is to take the names off it.
	Stopped bool
}

type storedPost = host.Record[post]

func (f *feature) post(ctx context.Context, guild ids.Guild, key storage.RecordKey) (storedPost, error) {
	return host.Decode[post](f.Store.Record(ctx, guild, postRecord, key))
}

func (f *feature) posts(ctx context.Context, guild ids.Guild) (posts []storedPost, _ error) {
	records, err := f.Store.Records(ctx, storage.RecordQuery{Guild: guild, Kind: postRecord})
	for _, stored := range records {
		p, err := host.Decode[post](stored, nil)
		if err != nil {
			return nil, err
		}
		posts = append(posts, p)
	}
	return posts, err
}

// postNotice keeps edits in a queue of their own, where one that yields to boards holds up nothing.
func postNotice(kind game.NoticeKind, p storedPost) storage.Notice {
	queue := host.ServerQueue(p.Guild).Beside("leaderboard")
	if kind == makePost {
		queue = host.ChannelQueue(p.Value.Channel)
	}
	n := host.NoticeOf(kind, queue)
	n.Guild, n.Record = p.Guild, p.Key
	return n
}

func (f *feature) drawPost(ctx context.Context, p storedPost) (m discord.Message, _ checksum, _ error) {
	v := f.VoiceIn(p.Guild)
	if p.Value.Stopped {
		return v.Say("ratings.post.stopped"), 0, nil
	}
	r, err := f.rank(ctx, p.Guild, p.Value.Pool)
	if err != nil {
		return m, 0, err
	}
	card, _ := r.card(v, 0, f.Clock.Now())
	card.Footer = chat.Joined(" ", v.T("ratings.post.current"), v.T("ratings.provisional"))
	if len(r.members) == 0 {
		card.Text, card.Footer = r.pool.nobody(v), v.T("ratings.post.current")
	}
	m.Embeds, m.Rows = []discord.Embed{card}, chat.Rows(v.Button("ratings.post.my-rank", discord.Plain, LeaderboardControl(r.pool, p.Key)))
	shown, err := json.Marshal(card)
	return m, checksum(crc64.Checksum(shown, crc64.MakeTable(crc64.ISO))), err
}

// lookAtPost asks for an edit if the post is out of date.
func (f *feature) lookAtPost(ctx context.Context, due storage.Due) error {
	if f.IsDown(due.Guild) {
		return host.ErrServerDown
	}
	p, err := f.post(ctx, due.Guild, due.RecordKey)
	if err != nil {
		return err
	}
	_, present, err := f.drawPost(ctx, p)
	if err != nil {
		return err
	}
	return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		p, err := f.post(ctx, due.Guild, due.RecordKey)
		switch {
		case err != nil || p.Due.IsZero():
			return err
		case !f.HasJoined(p.Guild):
			p.Due = tx.Now.Add(retryAfter)
		case present == p.Value.Shown && !p.Value.Stopped:
			p.Due = tx.Now.Add(lookEvery)
		default:
			p.Due = time.Time{}
			tx.Send(postNotice(editPost, p))
		}
		return p.Save(tx)
	})
}

func (f *feature) deliverPost(ctx context.Context, n host.Delivery) error {
	p, err := f.post(ctx, n.Guild, n.Record)
	if err != nil {
		return err
	} else if p.Version == 0 || n.Kind == editPost && p.Value.Message == 0 {
		return n.Drop(ctx)
	}
	m, shown, err := f.drawPost(ctx, p)
	if err != nil {
		return err
	}
	return n.Post(ctx, func() (ids.Message, error) {
		switch mark := LeaderboardControl(p.Value.Pool, p.Key); {
		case n.Kind == makePost && p.Value.Stopped:
			return f.FindMarked(ctx, n.Notice, mark)
		case n.Kind == makePost:
			return f.SendMarked(ctx, n.Notice, m, mark)
		case shown == p.Value.Shown && !p.Value.Stopped:
			return p.Value.Message, nil
		}
		edit := n.Notice
		edit.Erasing = edit.Erasing || p.Value.Stopped
		return f.Refresh(ctx, edit, p.Value.Channel, p.Value.Message, m)
	}, func(tx *host.Tx, sent host.Sent) error { return f.notePost(ctx, tx, n.Notice, p, shown, sent) })
}

// notePost lets go of a post that was deleted. One that could not be made stays, for the admins to see why.
func (f *feature) notePost(ctx context.Context, tx *host.Tx, n storage.Notice, drawn storedPost, shown checksum, sent host.Sent) error {
	p, err := f.post(ctx, n.Guild, n.Record)
	if err != nil || p.Version == 0 {
		return err
	}
	if n.Kind == makePost {
		p.Value.Message = sent.Message
	}
	edited := n.Kind == editPost
	switch p.Value.Trouble = sent.Trouble; {
	case edited && (drawn.Value.Stopped && sent.Trouble == "" || sent.Trouble == storage.ChannelGone), p.Value.Stopped && p.Value.Message == 0:
		tx.DropRecords = append(tx.DropRecords, p.Record)
		return nil
	case edited && sent.Trouble != "":
		p.Due = tx.Now.Add(retryAfter)
	case p.Value.Stopped:
		tx.Send(postNotice(editPost, p))
	case sent.Trouble == "":
		p.Value.Shown, p.Due = shown, tx.Now.Add(lookEvery)
		// A post that was found, and not sent, shows the ratings of an earlier attempt.
		if !edited && ids.Event(sent.Message).Time().Before(tx.Now.Add(-host.NonceLife)) {
			p.Value.Shown = 0
		}
	}
	return p.Save(tx)
}

// eraseFromPosts has them edited at once, since a member who asks to be forgotten does not wait for the next look.
func eraseFromPosts(tx *host.Tx, m storage.Member) {
	tx.Send(postNotice(eraseFromPost, storedPost{Record: storage.Record{Guild: m.Guild}}))
}

func (f *feature) deliverErasure(ctx context.Context, n host.Delivery) error {
	return n.Finish(ctx, func(tx *host.Tx) error {
		posts, err := f.posts(ctx, n.Guild)
		for _, p := range posts {
			edit := postNotice(editPost, p)
			edit.Erasing = true
			tx.Send(edit)
		}
		return err
	})
}
