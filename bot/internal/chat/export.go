package chat

import (
	"context"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/storage"
)

// gatherer adds games to a file. It may be run again from the start.
type gatherer func(ctx context.Context, add func(storage.Game) error) error

// Export ends a step of a slow call with a file of games. It is a step of its own, so that only
// the gathering is repeated if the file turns out large and has to wait for room.
func (b *Shard) Export(subject string, intro discord.Message, gather gatherer) (Answer, error) {
	step := func(ctx context.Context, c *Call) (Answer, error) {
		archive := Archive{Voice: c.Voice, Day: c.ID.Time(), Subject: subject, Intro: intro, Send: func(part discord.Message) error {
			return c.Job.Aside(ctx, func() error {
				if err := c.Reply(ctx, part); err != nil {
					return err
				}
				return c.Job.ShareRoom(ctx)
			})
		}}
		err := gather(ctx, func(g storage.Game) error {
			if err := c.Reserve(roomToGrow(archive.Size())); err != nil {
				return err
			}
			return archive.Add(g)
		})
		if err != nil {
			return nil, err
		}
		return c.ReplyWithFiles(archive.Rest())
	}
	return atBench(step), nil
}

// roomToGrow rounds up to the next size of file, so that a modest export waits for no large one.
func roomToGrow(size int) fair.Bytes {
	switch {
	case size <= SmallFile:
		return SmallFile
	case size <= mediumFile:
		return mediumFile
	default:
		return largeFile
	}
}
