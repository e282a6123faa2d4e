package discord

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"pawnpost/bot/standin"
)

var (
	calling  = standin.Match{Route: standin.Callback}
	commands = []Command{
		{Name: "move", Description: "Move", InDMs: true, Options: []Option{
			{Name: "text", Description: "The move", Autocomplete: true, MaxLength: 20},
			{Name: "game", Description: "The game", Kind: IntegerOption, Autocomplete: true, Min: 1, Max: 99},
		}},
		{Name: "game", Description: "Games", Subcommands: []Command{{Name: "new", Description: "Start", Options: []Option{
			{Name: "with", Description: "Who", Kind: MemberOption, Required: true},
			{Name: "rated", Description: "Rated", Kind: BoolOption},
			{Name: "days", Description: "Days", Kind: IntegerOption, Choices: []Choice{{Label: "Three", Value: "3"}}},
		}}}},
	}
	move = standin.Call{Name: "move"}
)

func (w *world) registered(adjust ...func(*Timing)) *listener {
	l := w.connect(adjust...)
	w.check(l.Register(w.ctx, commands))
	return l
}

func TestCommandsArriveWhole(t *testing.T) {
	w := newWorld(t, withContent)
	l := w.registered()
	thread := must(l.StartThread(w.ctx, w.channel, w.say("hi"), "Game"))
	w.RepeatNextEvent("INTERACTION_CREATE")
	must(w.Run(w.ann, thread, standin.Call{Name: "game new", Options: map[string]string{"with": fmt.Sprint(uint64(w.bo)), "rated": "true", "days": "3"}}))
	i := next[*Interaction](l)
	with, _ := i.Member("with")
	rated, _ := i.Bool("rated")
	days, _ := i.Int("days")
	if i.Command != "game new" || i.Guild != w.guild || i.Channel != thread || i.Parent != w.channel || i.User.Name != "Annie" ||
		with != (User{ID: w.bo, Name: "bo"}) || !rated || days != 3 || !i.AppPermissions.Has(SendInThreads) || i.Permissions.Has(ManageServer) {
		t.Errorf("got %+v", i)
	}
	sent := must(w.Run(w.bo, w.DM(w.bo), move))
	i = next[*Interaction](l)
	equal(t, "the one after the duplicate", i.ID, sent.ID())
	equal(t, "user in a DM", i.User.ID, w.bo)
	equal(t, "contexts", fmt.Sprint(w.Commands(0)[1].Contexts, w.Commands(0)[1].IntegrationTypes), "[0] [0]")
}

// TestAnswers plays each series of answers on each kind of day. What members
// see in the end must not depend on the day.
func TestAnswers(t *testing.T) {
	fail := func(n int, f standin.Failure) func(*world) {
		return func(w *world) {
			for _, route := range []standin.Route{standin.Callback, standin.GetResponse, standin.EditResponse, standin.DeleteResponse} {
				w.FailNext(standin.Match{Route: route}, n, f)
			}
		}
	}
	days := map[string]struct {
		spoil        func(*world)
		slow, public bool
	}{
		"good":                 {},
		"slow":                 {slow: true},
		"slow, public":         {slow: true, public: true},
		"502":                  {spoil: fail(2, standin.Failure{Status: 502})},
		"429":                  {spoil: fail(1, standin.Failure{Status: 429})},
		"lost answers":         {spoil: fail(2, standin.Failure{AfterEffect: true})},
		"slow, lost answers":   {spoil: fail(1, standin.Failure{Status: 500, AfterEffect: true}), slow: true},
		"hung callback":        {spoil: func(w *world) { w.HoldNext(calling, 1) }},
		"hung callback answer": {spoil: func(w *world) { w.HoldNextAnswer(calling, 1) }},
	}
	for series, want := range map[string]string{
		"run reply":                "old (reply)",
		"run reply reply":          "old (reply) (reply)",
		"run announce reply":       "old announce (reply)",
		"run reply announce":       "old (reply) announce",
		"press update reply":       "update (reply)",
		"press reply update":       "update (reply)",
		"press announce":           "old announce",
		"press acknowledge update": "update",
	} {
		for name, day := range days {
			if strings.HasPrefix(name, "hung") && series != "run announce reply" && series != "press update reply" {
				continue // Each takes two seconds.
			}
			t.Run(series+"/"+name, func(t *testing.T) {
				w := newWorld(t, withContent)
				l := w.registered(func(t *Timing) {
					if day.slow {
						t.DeferAfter = 150 * time.Millisecond
					}
				})
				old := must(l.Send(w.ctx, w.channel, board("old"), ""))
				if day.spoil != nil {
					day.spoil(w)
				}
				steps := strings.Fields(series)
				var sent *standin.Interaction
				if steps[0] == "run" {
					sent = must(w.Run(w.ann, w.channel, move))
				} else {
					sent = must(w.Press(w.ann, old, "resign"))
				}
				i := next[*Interaction](l)
				if day.public {
					i.ExpectPublic()
				}
				if day.slow {
					must(sent.Ack(w.ctx))
				}
				for _, step := range steps[1:] {
					w.answer(i, step)
				}
				equal(t, "channel", w.transcript(), want)
			})
		}
	}
}

func (w *world) answer(i *Interaction, step string) {
	switch step {
	case "reply":
		w.check(i.Reply(w.ctx, board(step)))
	case "acknowledge":
		w.check(i.Acknowledge(w.ctx))
	case "announce":
		m, _ := w.Message(must(i.Announce(w.ctx, board(step))))
		equal(w.t, "announced", m.Content, step)
		equal(w.t, "parts", parts(m), 4)
	case "update":
		w.check(i.Update(w.ctx, Message{Text: step}))
		m, _ := w.Message(i.Message)
		equal(w.t, "parts", parts(m), 0)
	}
}

func TestExpectPublicDefersInPublic(t *testing.T) {
	w := newWorld(t, withContent)
	l := w.registered(func(t *Timing) { t.DeferAfter = time.Second })
	sent := must(w.Run(w.ann, w.channel, move))
	next[*Interaction](l).ExpectPublic()
	if ack := must(sent.Ack(w.ctx)); ack.Kind != standin.DeferredReply || ack.Message.OnlyFor != 0 {
		t.Errorf("got %+v", ack)
	}
}

func TestAMenuOnAPrivateMessage(t *testing.T) {
	w := newWorld(t, withContent)
	l := w.registered()
	sent := must(w.Run(w.ann, w.channel, move))
	w.answer(next[*Interaction](l), "reply")
	must(w.Pick(w.ann, sent.Response().Message.ID, "piece", "e2"))
	i := next[*Interaction](l)
	if i.Kind != Component || !i.OnPrivate || i.CustomID != "piece" || fmt.Sprint(i.Values) != "[e2]" {
		t.Errorf("got %+v", i)
	}
	w.answer(i, "update")
	equal(t, "channel", w.transcript(), "(update)")
}

func TestSuggestions(t *testing.T) {
	w := newWorld(t, withContent)
	l := w.registered(func(t *Timing) { t.DeferAfter = time.Second })
	typing := func(option string) (*standin.Interaction, *Interaction) {
		call := standin.Call{Name: "move", Options: map[string]string{option: "1"}}
		return must(w.Autocomplete(w.ann, w.channel, call, option)), next[*Interaction](l)
	}
	choices := []Choice{{Label: "too long", Value: strings.Repeat("9", 101)}}
	for n := range 30 {
		choices = append(choices, Choice{Label: strings.Repeat("♞", 101), Value: fmt.Sprint(n + 1)})
	}
	for option, numeric := range map[string]bool{"text": false, "game": true} {
		sent, i := typing(option)
		equal(t, "focused", i.Focused+i.Text(option), option+"1")
		w.check(i.Suggest(w.ctx, choices))
		got := sent.Response().Choices
		equal(t, "count", len(got), MaxChoices)
		equal(t, "first", got[0], standin.Choice{Name: strings.Repeat("♞", 99) + "…", Value: "1", Numeric: numeric})
	}
	sent, i := typing("text")
	equal(t, "unanswered", must(sent.Ack(w.ctx)).Kind, standin.Suggested)
	w.check(i.Suggest(w.ctx, choices))
	equal(t, "replying is refused", errors.Is(i.Reply(w.ctx, board("no")), ErrRejected), true)
}

func TestRacingAnswersAcknowledgeOnce(t *testing.T) {
	w := newWorld(t, withContent)
	l := w.registered(func(t *Timing) { t.DeferAfter = time.Microsecond })
	must(w.Run(w.ann, w.channel, move))
	i := next[*Interaction](l)
	var all sync.WaitGroup
	for range 3 {
		all.Go(func() { equal(t, "error", i.Reply(w.ctx, Message{Text: "hi"}), nil) })
	}
	all.Wait()
	equal(t, "channel", w.transcript(), "(hi) (hi) (hi)")
}

func TestInteractionsShareNoLockAndSkipAGlobalPause(t *testing.T) {
	w := newWorld(t, withContent)
	l := w.registered()
	w.FailNext(creating, 1, standin.Failure{Status: 429, Global: true, RetryAfter: time.Hour})
	_, err := l.Send(w.ctx, w.channel, Message{Text: "e4"}, "")
	equal(t, "paused", Temporary(err), true)

	hold := w.HoldNext(standin.Match{Route: standin.GetResponse}, 10)
	var all sync.WaitGroup
	for range 10 {
		must(w.Run(w.ann, w.channel, move))
		i := next[*Interaction](l)
		all.Go(func() { w.answer(i, "announce") })
	}
	equal(t, "ten requests at once", hold.Wait(w.ctx, 10), nil)
	hold.Release()
	all.Wait()
}

func TestFailedAnswersHideTheTokenAndMayBeRepeated(t *testing.T) {
	w := newWorld(t, withContent)
	l := w.registered()
	sent := must(w.Run(w.ann, w.channel, move))
	i := next[*Interaction](l)
	for _, route := range []standin.Route{standin.Callback, standin.EditResponse} {
		mend := w.FailNext(standin.Match{Route: route}, 100, standin.Failure{AfterEffect: true})
		_, err := i.Announce(w.ctx, Message{Text: "first"})
		if !Temporary(err) || strings.Contains(fmt.Sprintf("%v %#v", err, err), sent.Token()) {
			t.Errorf("got %v", err)
		}
		mend()
	}
	w.answer(i, "announce")
	equal(t, "channel", w.transcript(), "announce")

	w.FailNext(standin.Match{Route: standin.FollowUp}, 1, standin.Failure{Status: 502, AfterEffect: true})
	equal(t, "temporary", Temporary(i.Reply(w.ctx, Message{Text: "once"})), true)
	equal(t, "channel", w.transcript(), "announce (once)")
}
