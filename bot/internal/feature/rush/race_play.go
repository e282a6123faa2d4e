package rush

import (
	"context"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
)

// showRace carries the race, and shows a racer their board or their result.
const showRace chat.Verb = "racemine"

var raceVerbs = verbs{step: "racestep", form: "raceform", skip: "raceskip"}

// playRace takes any call of a racer's, as of when Discord received it.
func (f *feature) playRace(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	looks, err := f.LooksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	var e entry
	var s *screen
	r, me, now := &e.race.Value, &e.racer.Value, f.When(c.Request)
	err = f.Host.Transact(ctx, c.ID, func(tx *host.Tx) (err error) {
		if e, err = f.entryOf(ctx, c); err != nil || r.Scores.Phase.isOver() {
			return err
		}
		turn := me.Turn
		s = &screen{Looks: looks, verbs: raceVerbs, of: r.ID}
		switch {
		case e.racer.Version == 0 || !me.hasSetOff() && now.At.Before(r.Starts):
			return errNotRacing
		case !me.hasSetOff() && !now.At.Before(r.Gate.end(now.Outages)):
			return errGateClosed
		case !me.hasSetOff():
			// Their time starts when they are served, however long that took.
			me.Clock = timer{tx.Now, tx.Now.Add(r.Length)}
			err = f.serveNext(ctx, tx, c, &e, s)
		case me.isRacing(now):
			err = f.stepRace(ctx, tx, c, &e, s)
		}
		if err != nil || me.Turn == turn {
			return err
		}
		if me.Clock = me.Clock.woundTo(now); !me.isOpen() {
			me.Clock.Until = me.Clock.From
		}
		return e.racer.Save(tx)
	})
	switch {
	case err != nil:
		return nil, err
	case r.Scores.Phase.isOver():
		return chat.FollowOn(resultFor(c.Voice, e))
	case !me.isRacing(now):
		return chat.FollowOn(waitingFor(c.Voice, e))
	}
	score := looks.N("race.score", me.Points, "Countdown", chat.Countdown(me.Clock.end(now.Outages)))
	return s.ask(c, me.course, score, true)
}

func (r *racer) isRacing(now game.Now) bool {
	return r.isOpen() && now.At.Before(r.Clock.end(now.Outages))
}

// stepRace takes a call to the open puzzle, and goes on to the next if that is done with.
func (f *feature) stepRace(ctx context.Context, tx *host.Tx, c *chat.Call, e *entry, s *screen) (err error) {
	me := &e.racer.Value
	if s.board.Puzzle, err = f.find(ctx, c.Guild, me.Open.Puzzle); err != nil {
		return err
	}
	if s.board.Puzzle.ID != "" {
		s.act(c, &me.course, true)
		if me.Points += s.board.Step.Right; me.isOpen() {
			return nil
		}
	}
	return f.serveNext(ctx, tx, c, e, s)
}

// serveNext passes over puzzles that have been withdrawn.
func (f *feature) serveNext(ctx context.Context, tx *host.Tx, c *chat.Call, e *entry, s *screen) (err error) {
	var p puzzle.Puzzle
	me, deck := &e.racer.Value, e.race.Value.Puzzles
	for ; p.ID == "" && me.Next < len(deck); me.Next++ {
		if p, err = f.find(ctx, c.Guild, deck[me.Next]); err != nil {
			return err
		}
	}
	s.turnTo(p, me.isOpen())
	return f.serve(ctx, tx, c.Request, &me.course, p)
}

// waitingFor is for a racer who has finished before the race has. It gives away no solution.
func waitingFor(v chat.Voice, e entry) discord.Message {
	text := v.N("race.time-up", e.racer.Value.Points)
	if !e.racer.Value.isOpen() {
		text = v.N("race.all-done", e.racer.Value.Points)
	}
	return discord.Message{
		Text: chat.Lines(text, v.T("race.wait")),
		Rows: chat.Rows(v.Button("race.button.result", discord.Primary, control(showRace, e.race.Value.ID, 0, ""))),
	}
}

// resultFor shows a race that is over, and a racer's own place and puzzles.
func resultFor(v chat.Voice, e entry) discord.Message {
	me, scores := e.racer.Value, e.race.Value.Scores
	var own string
	switch {
	case !me.hasSetOff():
		own = v.T("race.not-yours")
	case scores.Phase == finished && scores.Racers > 1 && scores.Top[0].Points > 0:
		own = v.N("race.your-place", me.Points, "Place", strconv.Itoa(me.Place), "Total", strconv.Itoa(scores.Racers))
	default:
		own = v.N("race.your-points", me.Points)
	}
	return discord.Message{Text: chat.Lines(scores.verdict(v), own), Rows: exploreMenus(v, me.Done)}
}
