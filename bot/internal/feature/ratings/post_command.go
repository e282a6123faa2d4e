package ratings

import (
	"cmp"
	"context"
	"slices"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

var postOptions = []chat.Option{
	chat.KindOption(discord.ChannelOption, "channel"), chat.ChoiceOption("pool", pools...), chat.ChoiceOption("post", "off"),
}

// setUpPost keeps one post for each pool. Without options it only lists them.
func (f *feature) setUpPost(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if !c.GivesAny(postOptions) {
		posts, err := f.posts(ctx, c.Guild)
		return chat.Reply(listPosts(c.Voice, posts), err)
	}
	pool, off, channel := chat.OneOf(c.Text("pool"), pools...), c.Text("post") == "off", cmp.Or(c.ChannelNamed("channel"), c.Channel)
	if !off && c.IsIn(channel) {
		if err := c.CanHostIn(channel); err != nil {
			return nil, err
		}
	}
	var posts []storedPost
	// The server's record is saved too, so that two admins at once cannot make two posts of one pool.
	_, err := f.Host.EditServer(ctx, c.Guild, c.ID, func(tx *host.Tx, _ *storage.Server) (err error) {
		if posts, err = f.posts(ctx, c.Guild); err != nil {
			return err
		}
		for i, p := range posts {
			if !p.Value.Stopped && (p.Value.Pool == pool || off && c.Text("pool") == "") {
				posts[i].Value.Stopped = true
				err = cmp.Or(err, stop(tx, posts[i]))
			}
		}
		if err != nil || off {
			return err
		}
		p := storedPost{
			Record: storage.Record{Kind: postRecord, Guild: c.Guild, Key: storage.RecordKey(ids.Format(c.ID))},
			Value:  post{Pool: pool, Channel: channel},
		}
		posts = append(posts, p)
		tx.Send(postNotice(makePost, p))
		return p.Save(tx)
	})
	return chat.Reply(listPosts(c.Voice, posts), err)
}

// stop leaves a post that is still on its way to the notice that makes it.
func stop(tx *host.Tx, p storedPost) error {
	if p.Value.Message != 0 {
		tx.Send(postNotice(editPost, p))
	} else if p.Value.Trouble != "" {
		tx.DropRecords = append(tx.DropRecords, p.Record)
		return nil
	}
	p.Due = time.Time{}
	return p.Save(tx)
}

func listPosts(v chat.Voice, posts []storedPost) discord.Message {
	posts = slices.DeleteFunc(posts, func(p storedPost) bool { return p.Value.Stopped })
	if len(posts) == 0 {
		return v.Say("ratings.post.none")
	}
	var lines []string
	for _, p := range posts {
		state := i18n.ID("ratings.post.kept")
		if p.Value.Trouble != "" && p.Value.Message == 0 {
			state = "ratings.post.not-made"
		} else if p.Value.Trouble != "" {
			state = "ratings.post.not-edited"
		}
		lines = append(lines, v.T(state, "Pool", p.Value.Pool.name(v), "Channel", chat.MentionChannel(p.Value.Channel)))
	}
	return discord.Message{Text: chat.Lines(append(lines, chat.Small(v.T("ratings.post.how", "Time", v.Duration(lookEvery))))...)}
}
