package learn

import (
	"fmt"
	"slices"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/learn/lesson"
	"pawnpost/chess"
	"pawnpost/render"
)

// The verbs of the knight's tour. Each carries the whole path, so nothing is stored.
const (
	ShowTour chat.Verb = "tour"
	TourHint chat.Verb = "tour-hint"
	TourForm chat.Verb = "tour-form"
	// TourText is the form coming back.
	TourText chat.Verb = "tour-text"
)

func onTour(verb chat.Verb, t lesson.Tour) chat.Control {
	return chat.Control{Verb: verb, Detail: t.String()}
}

// Tour shows a knight's tour, with a button for each jump.
func Tour(l chat.Looks, t lesson.Tour) (discord.Message, error) {
	switch {
	case t.Complete():
		return tourBoard(l, t, "🎉 You did it! Every square, exactly once. That takes real patience.")
	case t.Open() == 0:
		return tourBoard(l, t, "The knight has no new square to jump to. Undo a few jumps, or start again.")
	default:
		return tourBoard(l, t, "Land on every square once. The highlighted ones are done, and the dots are where you can jump.")
	}
}

// TourAdvice shows a tour with the next jump of a way to finish it.
func TourAdvice(l chat.Looks, t lesson.Tour) (discord.Message, error) {
	const rule = "As a rule, pick the square with the fewest ways onward."
	if to := t.Advice(); to != chess.NoSquare {
		return tourBoard(l, t, fmt.Sprintf("💡 You can still finish. Try %s. %s", to, rule), render.Arrow{From: t.Knight(), To: to})
	}
	return tourBoard(l, t, "💡 I can't find a way to finish from here. Undo a few jumps and ask me again. "+rule)
}

// TourRefusal says why the knight cannot jump to a square, which is NoSquare if none was named.
func TourRefusal(l chat.Looks, t lesson.Tour, to chess.Square) (discord.Message, error) {
	if t.Visited().Has(to) {
		return tourBoard(l, t, fmt.Sprintf("You have been on %s already. Pick a square with a dot.", to))
	}
	return tourBoard(l, t, fmt.Sprintf("That isn't a knight's jump from %s: two squares one way, then one to the side. Pick a square with a dot.", t.Knight()))
}

// TourBox is the text box for a jump.
func TourBox(t lesson.Tour) discord.Form {
	return discord.Form{ID: onTour(TourText, t).ID(), Title: "The knight's tour", Label: "Your jump", Placeholder: "A square, or a move in any spelling", MaxLength: maxMoveText}
}

func tourBoard(l chat.Looks, t lesson.Tour, remark string, arrows ...render.Arrow) (discord.Message, error) {
	var jumps []discord.Button
	for to := range t.Open().Squares() {
		next, _ := t.Jump(to)
		jumps = append(jumps, chat.Button(to.String(), discord.Primary, onTour(ShowTour, next)))
	}
	slices.SortFunc(jumps, func(a, b discord.Button) int { return strings.Compare(a.Label, b.Label) })
	// The serial only keeps these two apart after the first jump, when they do the same.
	undo := chat.Button("Undo", discord.Plain, chat.Control{Verb: ShowTour, Serial: 1, Detail: t.Undo().String()})
	restart := chat.Button("Start again", discord.Plain, onTour(ShowTour, lesson.Tour{}))
	solve, hint := chat.TODO.Button("button.solve", discord.Plain, onTour(TourForm, t)), chat.TODO.Button("button.hint", discord.Plain, onTour(TourHint, t))
	undo.Disabled, restart.Disabled = t == lesson.Tour{}, t == lesson.Tour{}
	solve.Disabled, hint.Disabled = t.Open() == 0, t.Open() == 0
	return l.Picture(discord.Message{
		Text: chat.Lines(fmt.Sprintf("**The knight's tour:** %d of 64 squares.", t.Visited().Count()), remark),
		Rows: append(chat.Rows(jumps...), chat.Rows(solve, hint, undo, restart, backToPage(lesson.Knight))...),
	}, render.Diagram{
		Board: chess.Board{}.With(t.Knight(), chess.Piece{Role: chess.Knight}), Highlights: t.Visited(), Dots: t.Open(), Arrows: arrows,
	})
}
