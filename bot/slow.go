package bot

import (
	"context"
	"errors"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/view"
)

// The limits on slow work, for a whole process.
const (
	jobsPerMember = 3
	jobsPerServer = 100
	jobsInAll     = 300
	// Each server computes at one bench at most, so that the other is free for the rest.
	benches = 2
	// lookupsAtOnce bounds autocompletes and searches for a tournament, of which a server has half.
	lookupsAtOnce = 4
)

// The sizes of file. A server has room for one medium and one large file, or for several that add up
// to as much. Small ones need no room, since the number of jobs bounds them.
const (
	smallFile  = 64 << 10
	mediumFile = 1 << 20
	largeFile  = 8 << 20
)

func newWorkshop() *fair.Workshop {
	return &fair.Workshop{
		Jobs:      &fair.Quota{PerMember: jobsPerMember, PerServer: jobsPerServer, Total: jobsInAll},
		Benches:   fair.NewGate(benches, 1),
		Room:      fair.NewGate[fair.Bytes](4*mediumFile, mediumFile),
		LargeRoom: fair.NewGate[fair.Bytes](2*largeFile, largeFile),
		Large:     mediumFile,
	}
}

func (c *call) asker() fair.Asker { return fair.Asker{Guild: c.Guild, Member: c.User.ID} }

// asJob gives an answer as a job of the workshop, with no bench. Whoever has too many jobs is told
// so at once. The member is also told of the answer's error, such as a file that could not be sent.
func (b *shardBot) asJob(work answer) (answer, error) {
	return func(ctx context.Context, c *call) (err error) {
		if c.job, err = b.workshop.Admit(c.asker()); errors.Is(err, fair.ErrMemberBusy) {
			return c.Reply(ctx, view.TooManyJobs(jobsPerMember))
		} else if err != nil {
			return c.Reply(ctx, view.Crowded())
		}
		defer c.job.Finish()
		c.late = &lateAnswer{bot: b}
		b.serve(ctx, c, func(ctx context.Context, c *call) (answer, error) {
			return func(context.Context, *call) error { return nil }, work(ctx, c)
		})
		return nil
	}, nil
}

// slowly runs a handler as a job, outside the channel's queue. The handler has a bench, and its answer has none.
func (b *shardBot) slowly(run handler) handler {
	return func(context.Context, *call) (answer, error) { return b.asJob(atBench(run)) }
}

// atBench runs a step of a job in its turn, and then gives its answer.
func atBench(step handler) answer {
	return func(ctx context.Context, c *call) error {
		var respond answer
		err := c.job.Do(ctx, func() (err error) {
			respond, err = step(ctx, c)
			return err
		})
		if err != nil {
			return err
		}
		return respond(ctx, c)
	}
}

// waitThen ends a step of a job. It waits, with no bench, for the network or an
// engine, and then runs the next step.
func (b *shardBot) waitThen(wait func(context.Context) error, next handler) (answer, error) {
	return func(ctx context.Context, c *call) error {
		if err := wait(ctx); err != nil {
			return err
		}
		return atBench(next)(ctx, c)
	}, nil
}

// reserve makes room for files of about a size. Its error must end the step, which is run
// again once there is room.
func (c *call) reserve(size fair.Bytes) error {
	if size <= smallFile {
		return nil
	}
	return c.job.Reserve(size)
}

// replyWithFiles is reply for a step that has reserved room. It keeps only what the files need.
func (c *call) replyWithFiles(m discord.Message, errs ...error) (answer, error) {
	var size fair.Bytes
	for _, file := range m.Files {
		size += fair.Bytes(len(file.Data))
	}
	c.job.Keep(size)
	return reply(m, errs...)
}
