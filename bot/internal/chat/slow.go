package chat

import (
	"context"
	"errors"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
)

// The limits on slow work, for a whole process.
const (
	JobsPerMember = 3
	jobsPerServer = 100
	jobsInAll     = 300
	// Each server computes at one bench at most, so that the other is free for the rest.
	benches = 2
	// lookupsAtOnce bounds autocompletes and searches by name, of which a server has half.
	lookupsAtOnce = 4
)

// The sizes of file. A server has room for one medium and one large file, or for several that add up
// to as much. Small ones need no room, since the number of jobs bounds them.
const (
	SmallFile  = 64 << 10
	mediumFile = 1 << 20
	largeFile  = 8 << 20
)

func newWorkshop() *fair.Workshop {
	return &fair.Workshop{
		Jobs:      &fair.Quota{PerMember: JobsPerMember, PerServer: jobsPerServer, Total: jobsInAll},
		Benches:   fair.NewGate(benches, 1),
		Room:      fair.NewGate[fair.Bytes](4*mediumFile, mediumFile),
		LargeRoom: fair.NewGate[fair.Bytes](2*largeFile, largeFile),
		Large:     mediumFile,
	}
}

// AsJob gives an answer as a job of the workshop, with no bench. Whoever has too many jobs is told
// so at once. The member is also told of the answer's error, such as a file that could not be sent.
func (b *Shard) AsJob(work Answer) (Answer, error) {
	return func(ctx context.Context, c *Call) (err error) {
		if c.Job, err = b.workshop.Admit(c.Request.Asker()); errors.Is(err, fair.ErrMemberBusy) {
			return c.Reply(ctx, discord.Message{Text: c.N("chat.too-many-jobs", JobsPerMember)})
		} else if err != nil {
			return c.Reply(ctx, c.Say("chat.too-busy"))
		}
		defer c.Job.Finish()
		c.Late = &lateAnswer{bot: b}
		// From here on it is slow at its member's own wish, which stops no clock.
		err = b.Host.Repay(ctx, c.Request, false)
		b.serve(ctx, c, func(ctx context.Context, c *Call) (Answer, error) {
			return func(context.Context, *Call) error { return nil }, work(ctx, c)
		})
		return err
	}, nil
}

// Slowly runs a handler as a job, outside the channel's queue. The handler has a bench, and its answer has none.
func (b *Shard) Slowly(run Handler) Handler {
	return func(context.Context, *Call) (Answer, error) { return b.AsJob(atBench(run)) }
}

// atBench runs a step of a job in its turn, and then gives its answer.
func atBench(step Handler) Answer {
	return func(ctx context.Context, c *Call) error {
		var respond Answer
		err := c.Job.Do(ctx, func() (err error) {
			respond, err = step(ctx, c)
			return err
		})
		if err != nil {
			return err
		}
		return respond(ctx, c)
	}
}

// WaitThen ends a step of a job. It waits, with no bench, for the network or an
// engine, and then runs the next step.
func (b *Shard) WaitThen(wait func(context.Context) error, next Handler) (Answer, error) {
	return func(ctx context.Context, c *Call) error {
		if err := wait(ctx); err != nil {
			return err
		}
		return atBench(next)(ctx, c)
	}, nil
}

// Reserve makes room for files of about a size. Its error must end the step, which is run
// again once there is room.
func (c *Call) Reserve(size fair.Bytes) error {
	if size <= SmallFile {
		return nil
	}
	return c.Job.Reserve(size)
}

// ReplyWithFiles is Reply for a step that has reserved room. It keeps only what the files need.
func (c *Call) ReplyWithFiles(m discord.Message, errs ...error) (Answer, error) {
	c.keepRoomFor(m)
	return Reply(m, errs...)
}

func (c *Call) keepRoomFor(m discord.Message) {
	var size fair.Bytes
	for _, file := range m.Files {
		size += fair.Bytes(len(file.Data))
	}
	c.Job.Keep(size)
}
