package bot

import (
	"context"
	"errors"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// call is one command, button press or menu choice.
type call struct {
	*discord.Interaction
	request host.Request
	// control is set for a button or a menu.
	control view.Control
	// club and daily, the daily puzzle's channel, are set for a handler that is guarded.
	club  storage.Club
	daily ids.Channel
	// job and late are set for a handler that runs slowly.
	job  *fair.Job
	late *lateAnswer
}

// picked returns the choice made in a menu.
func (c *call) picked() string {
	if len(c.Values) == 0 {
		return ""
	}
	return c.Values[0]
}

// answer talks to Discord. It runs outside the channel's queue, which it would hold up.
type answer func(context.Context, *call) error

// reply answers privately. It passes on the error of a view that can fail.
func reply(m discord.Message, errs ...error) (answer, error) {
	return func(ctx context.Context, c *call) error { return c.Reply(ctx, m) }, errors.Join(errs...)
}

// replace puts the answer in place of the message whose control was used.
func replace(m discord.Message, errs ...error) (answer, error) {
	return func(ctx context.Context, c *call) error { return c.Update(ctx, m) }, errors.Join(errs...)
}

// followOn replaces a private message whose control was used, and else replies privately.
func followOn(m discord.Message, errs ...error) (answer, error) {
	return func(ctx context.Context, c *call) error {
		if c.OnPrivate && !c.isOver() {
			return c.Update(ctx, m)
		}
		return c.Reply(ctx, m)
	}, errors.Join(errs...)
}

// acknowledge answers a control whose effect the outbox shows.
func acknowledge(ctx context.Context, c *call) error { return c.Acknowledge(ctx) }

// said is an error that is already worded for the member.
type said discord.Message

func (s said) Error() string { return s.Text }

func (b *shardBot) interact(i *discord.Interaction) {
	c := &call{Interaction: i, request: host.Request{Guild: i.Guild, Channel: i.Channel, Member: i.User.ID, Event: i.ID}}
	handle := b.routes.byName[i.Command]
	switch i.Kind {
	case discord.Autocomplete:
		b.answer(c, b.suggest)
		return
	case discord.Component:
		var wellFormed bool
		if c.control, wellFormed = view.ParseControl(i.CustomID); wellFormed {
			handle = b.routes.byVerb[c.control.Verb]
		}
	case discord.SlashCommand:
		if b.routes.public[i.Command] {
			i.ExpectPublic()
		}
	}
	switch {
	case handle == nil || i.Guild == 0 && !b.routes.servesInDM(c):
		b.refuse(c, said(view.Unknown()))
	case !b.host.Allow(i.User.ID) || !b.host.Submit(i.Channel, func(ctx context.Context) { b.serve(ctx, c, handle) }):
		b.refuse(c, said(view.SlowDown()))
	}
}

func (b *shardBot) serve(ctx context.Context, c *call, handle handler) {
	// The queue recovers from a panic. The member is still owed an answer.
	var respond answer
	err := errors.New("the handler panicked")
	defer func() {
		if err != nil {
			b.refuse(c, err)
		} else {
			b.answer(c, respond)
		}
	}()
	respond, err = handle(ctx, c)
}

func (b *shardBot) refuse(c *call, err error) {
	b.answer(c, func(ctx context.Context, c *call) error { return b.replyRefusal(ctx, c, err) })
}

func (b *shardBot) replyRefusal(ctx context.Context, c *call, err error) error {
	m := view.Fault()
	if worded, is := errors.AsType[said](err); is {
		m = discord.Message(worded)
	} else if refusal, is := errors.AsType[game.Refusal](err); is {
		m = view.Refusal(refusal)
	} else if errors.Is(err, storage.ErrRepeat) {
		m = view.AlreadyDone()
	} else if errors.Is(err, errUnreachable) {
		return err
	} else {
		b.log.Error("cannot serve a member", "command", c.Command, "control", c.control.Verb, "error", err)
	}
	return c.Reply(ctx, m)
}

func (b *shardBot) answer(c *call, respond answer) {
	b.host.Go(func(ctx context.Context) {
		if err := respond(ctx, c); err != nil {
			b.log.Warn("cannot answer a member", "command", c.Command, "control", c.control.Verb, "error", err)
		}
	})
}

func (b *shardBot) suggest(ctx context.Context, c *call) error {
	var choices []discord.Choice
	if suggest := b.routes.suggesters[c.Command+" "+c.Focused]; suggest != nil && c.Guild != 0 {
		choices = b.suggestInTurn(ctx, c, suggest)
	}
	return c.Suggest(ctx, choices)
}

// suggestInTurn gives up once Discord has. Whatever is wrong is explained when the command is sent.
func (b *shardBot) suggestInTurn(ctx context.Context, c *call, suggest suggester) []discord.Choice {
	const answerWindow = 3 * time.Second
	ctx, cancel := context.WithTimeout(ctx, answerWindow)
	defer cancel()
	turn, err := b.lookups.Borrow(ctx, c.asker(), 1)
	if err != nil {
		return nil
	}
	defer turn.Return()
	choices, _ := suggest(ctx, c)
	return choices
}
