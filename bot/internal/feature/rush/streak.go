package rush

import (
	"context"
	"strconv"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/puzzles"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/render"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// streakRecord is keyed by its member.
const streakRecord storage.RecordKind = "streak"

const newRun chat.Verb = "runnew"

var runVerbs = verbs{step: "run", form: "runform", skip: "runskip"}

const errNoRun game.Refusal = "no such streak run"

// maxRun is as many puzzles as four menus hold.
const maxRun = 4 * discord.MaxChoices

// streak is a member's latest run, and their best.
type streak struct {
	// Run is the event that began it.
	Run ids.Event `json:"run,string"`
	course
	// Name is what they were called at their latest answer.
	Name   string    `json:"name"`
	Best   int       `json:"best,omitzero"`
	BestAt time.Time `json:"best_at,omitzero"`
}

func (s *streak) maySkip() bool { return s.count(skipped) == 0 }

// isRecord reports whether the run is what set the best.
func (s *streak) isRecord() bool {
	return s.Best > 0 && !s.BestAt.Before(s.Run.Time()) && s.count(solved) == s.Best
}

// startRun goes on with a run that is not over, and else begins one.
func (f *feature) startRun(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	return f.editRun(ctx, c, true)
}

func (f *feature) playRun(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	return f.editRun(ctx, c, false)
}

func (f *feature) editRun(ctx context.Context, c *chat.Call, mayBegin bool) (chat.Answer, error) {
	looks, err := f.LooksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	var r host.Record[streak]
	var s *screen
	run := &r.Value
	err = f.Host.Transact(ctx, c.ID, func(tx *host.Tx) (err error) {
		if r, err = host.Decode[streak](f.Store.Record(ctx, c.Guild, streakRecord, storage.RecordKey(ids.Format(c.User.ID)))); err != nil {
			return err
		}
		turn := run.Turn
		s = &screen{Looks: looks, verbs: runVerbs, of: run.Run}
		switch {
		case run.isOpen():
			err = f.stepRun(ctx, tx, c, run, s)
		case mayBegin:
			run.Run, run.Done, s.of = c.ID, nil, c.ID
			err = f.climb(ctx, tx, c, run, s)
		case r.Version == 0:
			return errNoRun
		}
		if err != nil || run.Turn == turn {
			return err
		}
		if score := run.count(solved); score > run.Best {
			run.Best, run.BestAt = score, c.ID.Time()
		}
		run.Name, r.Members = c.User.Name, []ids.Member{c.User.ID}
		return r.Save(tx)
	})
	if err != nil {
		return nil, err
	} else if !run.isOpen() {
		return f.endOfRun(ctx, c, looks, run)
	}
	third := exploreButton(looks.Voice, run.last())
	if len(run.Done) == 0 {
		third, s.footer = bestButton(looks.Voice), looks.T("streak.rules")
	}
	return s.ask(c, run.course, looks.T("streak.score", "Solved", strconv.Itoa(run.count(solved)), "Best", strconv.Itoa(run.Best)), run.maySkip(), third)
}

// stepRun takes a call to the open puzzle, and goes on to the next unless that ends the run.
func (f *feature) stepRun(ctx context.Context, tx *host.Tx, c *chat.Call, run *streak, s *screen) (err error) {
	if s.board.Puzzle, err = f.find(ctx, c.Guild, run.Open.Puzzle); err != nil {
		return err
	}
	if s.board.Puzzle.ID != "" {
		if s.act(c, &run.course, run.maySkip()); !run.isOpen() && run.last().Outcome == missed {
			return puzzles.ComeBack(ctx, f.Store, tx, c.Request, run.last().Puzzle)
		} else if run.isOpen() || len(run.Done) == maxRun {
			return nil
		}
	}
	return f.climb(ctx, tx, c, run, s)
}

// climb serves the next puzzle, or another in place of one that was withdrawn.
func (f *feature) climb(ctx context.Context, tx *host.Tx, c *chat.Call, run *streak, s *screen) error {
	p, err := f.pick(ctx, c.Guild, c.User.ID, streakLadder.rung(run.count(solved), run.last().Rating+1))
	if err != nil {
		return err
	}
	s.turnTo(p, run.isOpen())
	return f.serve(ctx, tx, c.Request, &run.course, p)
}

// endOfRun shows the score, and the miss if there was one.
func (f *feature) endOfRun(ctx context.Context, c *chat.Call, l chat.Looks, run *streak) (chat.Answer, error) {
	last, best := run.last(), ""
	if run.isRecord() {
		best = l.T("streak.new-best")
	} else if run.Best > 0 {
		best = l.T("streak.best", "Best", strconv.Itoa(run.Best))
	}
	buttons := []discord.Button{l.Button("streak.button.again", discord.Primary, chat.Control{Verb: newRun}), bestButton(l.Voice)}
	m := discord.Message{Rows: append(exploreMenus(l.Voice, run.Done), chat.Rows(buttons...)...)}
	if last.Outcome != missed {
		m.Text = chat.Lines(l.N("streak.topped", run.count(solved)), best)
		return chat.FollowOn(m)
	}
	score := chat.Lines(l.N("streak.over", run.count(solved)), best)
	m.Embeds = puzzles.Card(score)
	p, err := f.find(ctx, c.Guild, last.Puzzle)
	if err != nil || p.ID == "" {
		return chat.FollowOn(m, err)
	}
	position, _ := p.At(last.attempt())
	wrong, err := position.ParseUCI(last.Wrong)
	if err != nil {
		return chat.FollowOn(m) // The ID has come to name another puzzle.
	}
	board := puzzles.Board{Looks: l, Puzzle: p, Attempt: last.attempt()}
	diagram, right := board.Diagram(), p.Wanted(board.Attempt)
	diagram.Arrows = []render.Arrow{{From: right.From(), To: right.To()}}
	board.Attempt = board.Attempt.GivenUp()
	m.Embeds = puzzles.Card(l.T("streak.miss", "Move", l.Notation.SAN(position, wrong)), board.Verdict(), score)
	return l.FollowOnWith(m, diagram)
}
