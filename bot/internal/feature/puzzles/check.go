package puzzles

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/miner"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The checks that may wait for the engine. They leave a member room for one other job.
const (
	checksPerMember = chat.JobsPerMember - 1
	checksPerServer = 16
	checksInAll     = 64
)

const listedDoubts = 4

// freshFor is how long a member's puzzle is kept from the checks of other members' posts.
const freshFor = 7 * game.Day

var flawWording = map[miner.Flaw]i18n.ID{
	miner.AlsoWorks: "puzzles.check.also-works", miner.Stronger: "puzzles.check.stronger", miner.MatesAtOnce: "puzzles.check.mates-at-once",
	miner.Refutation: "puzzles.check.refutation", miner.BetterDefence: "puzzles.check.better-defence",
}

func (f *feature) checkAgain(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	p, err := f.ownPosting(ctx, c)
	return f.check(p.Puzzle), err
}

// check has the engine look at an author's puzzle, in its turn among the reviews, and tells them what it found.
func (f *feature) check(p puzzle.Puzzle) chat.Answer {
	return func(ctx context.Context, c *chat.Call) error {
		leave, err := f.checks.Admit(c.Request.Asker())
		if err != nil {
			return c.Reply(ctx, c.Say("puzzles.check.busy"))
		}
		defer leave()
		job, _ := f.AsJob(func(ctx context.Context, c *chat.Call) error {
			m, err := f.checked(ctx, c, p)
			if _, refused := errors.AsType[game.Refusal](err); refused {
				m = c.Say("puzzles.check.no-help")
			} else if errors.Is(err, engine.ErrBusy) {
				m = c.Say("puzzles.check.busy")
			} else if err != nil && ctx.Err() == nil {
				f.Log.Warn("cannot check a posted puzzle", "error", err)
				m = c.Say("puzzles.check.failed")
			} else if err != nil {
				return nil // The bot is stopping, and the post stands.
			}
			c.Late.WayOut = new(f.VoiceIn(c.Guild).Calling(c.User.ID, "puzzles.check.ended"))
			return c.Reply(ctx, m)
		})
		return job(ctx, c)
	}
}

// checked asks whether the engine may help both before and after it has, since games move on while it waits.
func (f *feature) checked(ctx context.Context, c *chat.Call, p puzzle.Puzzle) (m discord.Message, err error) {
	var lines []chess.Line
	add := func(moves []chess.Move) {
		line, _ := puzzle.Puzzle{Before: p.Position(), Solution: moves}.Line()
		lines = append(lines, line)
	}
	for _, moves := range p.Solutions() {
		add(moves)
	}
	if err := f.engines.RefuseHelp(ctx, f.Reader, c.Request, lines...); err != nil {
		return m, err
	}
	if copied, err := f.isCopy(ctx, c.Request, p); copied || err != nil {
		return c.Say("puzzles.check.copy"), err
	}
	var doubts []miner.Doubt
	var whole bool
	err = f.engines.InTurn(ctx, c.Request.Asker(), func(e engine.Engine) (err error) {
		doubts, whole, err = miner.Doubts(ctx, e, p)
		return err
	})
	if err != nil {
		return m, err
	}
	doubts = doubts[:min(len(doubts), listedDoubts)]
	for _, d := range doubts {
		add(d.Line(p))
	}
	if err := f.engines.RefuseHelp(ctx, f.Reader, c.Request, lines...); err != nil {
		return m, err
	}
	l, err := f.LooksOf(ctx, c)
	return warning(l, p, doubts, whole), err
}

// isCopy reports whether a puzzle shares a solver's position with one that another member posted
// before it, and within freshFor of now. The engine would solve that one for them.
func (f *feature) isCopy(ctx context.Context, r host.Request, p puzzle.Puzzle) (bool, error) {
	since := idAt(ids.EventAt(f.Clock.Now().Add(-freshFor)))
	recent, err := f.Store.Records(ctx, storage.RecordQuery{Guild: r.Guild, Kind: authorshipRecord, After: storage.RecordKey(since)})
	if err != nil {
		return false, err
	}
	own := solversPositions(p)
	asked := func(theirs chess.Position) bool {
		return slices.ContainsFunc(own, func(o chess.Position) bool { return o.Board() == theirs.Board() && o.Turn() == theirs.Turn() })
	}
	for _, a := range recent {
		if id := puzzle.ID(a.Key); id < p.ID && !slices.Contains(a.Members, r.Member) {
			other, err := f.library.Find(ctx, storage.Shelf{Guild: r.Guild}, id)
			if !isGone(err) && (err != nil || slices.ContainsFunc(solversPositions(other.Puzzle), asked)) {
				return err == nil, err
			}
		}
	}
	return false, nil
}

// solversPositions returns the positions in which a puzzle asks for a move.
func solversPositions(p puzzle.Puzzle) (positions []chess.Position) {
	for _, moves := range p.Solutions() {
		for played := 0; played < len(moves); played += 2 {
			positions = append(positions, after(p, moves[:played]))
		}
	}
	return positions
}

// warning words the doubts about a puzzle, with a button for each move that its author could accept.
func warning(l chat.Looks, p puzzle.Puzzle, doubts []miner.Doubt, whole bool) discord.Message {
	footer := l.T("puzzles.about.id", "ID", string(p.ID))
	if !whole {
		footer += " · " + l.T("puzzles.check.in-part", "Most", strconv.Itoa(miner.MaxDoubted))
	}
	if len(doubts) == 0 {
		return discord.Message{Text: chat.Lines(l.T("puzzles.check.sound"), chat.Small(footer))}
	}
	text := []string{l.T("puzzles.check.doubts")}
	var buttons []discord.Button
	for _, d := range doubts {
		line := p.Solutions()[d.Variation]
		own := d.Plies - d.Plies%2
		move := movesFrom(l, p, d.Line(p), d.Plies)
		text = append(text, l.T(flawWording[d.Flaw], "Move", move, "Own", movesFrom(l, p, line[:own+1], own)))
		if d.Flaw == miner.AlsoWorks || d.Flaw == miner.Stronger {
			buttons = append(buttons, chat.Button(l.T("puzzles.button.accept", "Move", move), discord.Success, acceptControl(p.ID, d)))
		}
	}
	text = append(text, chat.Small(footer+" · "+l.T("puzzles.check.what-now")))
	return discord.Message{Text: chat.Lines(text...), Rows: chat.Rows(append(buttons, removeButton(l.Voice, p.ID))...)}
}
