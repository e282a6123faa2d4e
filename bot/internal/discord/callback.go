package discord

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"

	"pawnpost/storage/ids"
)

const (
	original       = "/messages/@original"
	answerAttempts = 4
	// callbackPatience is how long a callback may hang before another is tried
	// inside Discord's three seconds.
	callbackPatience = 500 * time.Millisecond
)

// stage says what an interaction's original response is.
type stage uint8

const (
	unanswered stage = iota
	// A placeholder is a message that the next answer may overwrite.
	privatePlaceholder
	publicPlaceholder
	// updating means that the original is the component's own message.
	updating
	answered
)

func (s stage) flags() discordgo.MessageFlags {
	if s == privatePlaceholder {
		return discordgo.MessageFlagsEphemeral
	}
	return 0
}

// deferral returns the callback that leads to s and shows no content.
func (s stage) deferral() callback {
	if s == updating {
		return callback{Type: discordgo.InteractionResponseDeferredMessageUpdate}
	}
	return callback{discordgo.InteractionResponseDeferredChannelMessageWithSource, map[string]discordgo.MessageFlags{"flags": s.flags()}}
}

type callback struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data any                               `json:"data,omitempty"`
}

// answers tracks one interaction's responses. Interactions share no lock.
type answers struct {
	client          *Client
	id, application number
	token           string
	deferAt         time.Time
	expectPublic    atomic.Bool
	acknowledged    chan struct{}

	// turn guards the fields below, and is held across requests.
	turn  chan struct{}
	stage stage
	// perhaps is the stage that a callback of unknown fate would have reached.
	perhaps stage
}

func newAnswers(c *Client, w wireInteraction) *answers {
	return &answers{
		client:       c,
		id:           w.ID,
		application:  cmp.Or(w.Application, number(c.application.Load())),
		token:        url.PathEscape(w.Token),
		deferAt:      time.Now().Add(c.timing.DeferAfter),
		acknowledged: make(chan struct{}),
		turn:         make(chan struct{}, 1),
	}
}

// begin waits for earlier answers, if this one suits the interaction's kind.
func (a *answers) begin(ctx context.Context, suits bool) error {
	if !suits {
		return fmt.Errorf("%w: that answer does not suit this kind of interaction", ErrRejected)
	}
	select {
	case a.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (a *answers) end() { <-a.turn }

// respond tries once to show a message as the first response. If its fate is
// unknown it defers instead and reports false: the caller then edits the
// original, which is right whichever of the two arrived.
func (a *answers) respond(ctx context.Context, c callback, files []File, next stage) (shown bool, err error) {
	brief, cancel := context.WithTimeout(ctx, max(time.Until(a.deferAt), callbackPatience))
	defer cancel()
	err = a.call(brief, c, files, next)
	if Temporary(err) {
		return false, a.insist(ctx, next.deferral(), next)
	}
	if a.landedEarlier(err) {
		return false, nil
	}
	return err == nil, err
}

// insist repeats a callback until it, or an earlier one, has arrived.
func (a *answers) insist(ctx context.Context, c callback, next stage) error {
	patience := callbackPatience
	err := a.retry(ctx, func() error {
		brief, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		patience *= 4
		return a.call(brief, c, nil, next)
	})
	if a.landedEarlier(err) {
		return nil
	}
	return err
}

func (a *answers) landedEarlier(err error) bool {
	return hasCode(err, codeAcknowledged) && a.perhaps != unanswered
}

// call sends one callback and notes what became of it.
func (a *answers) call(ctx context.Context, c callback, files []File, next stage) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	err := a.client.rest.do(ctx, request{
		route:            routeKey{"answer interaction", uint64(a.id)},
		method:           http.MethodPost,
		path:             "/interactions/" + ids.Format(a.id) + "/" + a.token + "/callback",
		body:             c,
		files:            files,
		interactionToken: a.token,
	}, nil)
	switch {
	case err == nil:
		a.stage = next
	case hasCode(err, codeAcknowledged):
		a.stage = cmp.Or(a.perhaps, answered)
	case Temporary(err):
		a.perhaps = cmp.Or(a.perhaps, next)
	}
	if a.stage != unanswered {
		close(a.acknowledged)
	}
	return err
}

// settle fetches or edits the original and returns its ID. Until that works
// the original stays a placeholder, so that a caller's retry overwrites it.
func (a *answers) settle(ctx context.Context, req request) (ids.Message, error) {
	var id number
	err := a.retry(ctx, func() (err error) {
		id, err = a.client.rest.create(ctx, req)
		return err
	})
	if err == nil {
		a.stage = answered
	}
	return ids.Message(id), err
}

// retry briefly repeats a call that is safe to repeat.
func (a *answers) retry(ctx context.Context, call func() error) error {
	for attempt := 0; ; attempt++ {
		err := call()
		if !Temporary(err) || attempt == answerAttempts-1 || sleep(ctx, a.client.timing.AnswerRetry<<attempt) != nil {
			return err
		}
	}
}

func (a *answers) webhook(action, method, path string) request {
	return request{
		route:            routeKey{action, uint64(a.id)},
		method:           method,
		path:             "/webhooks/" + ids.Format(a.application) + "/" + a.token + path,
		interactionToken: a.token,
	}
}

func (a *answers) edit(path string, m Message) request {
	req := a.webhook("edit answer", http.MethodPatch, path)
	req.body, req.files = encodeMessage(m), m.Files
	return req
}
