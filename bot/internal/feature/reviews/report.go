package reviews

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/analysis"
	"pawnpost/bot/internal/feature/reviews/coach"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/pgn"
	"pawnpost/chess/review"
	"pawnpost/render"
)

// listedErrors is how many errors a summary names.
const listedErrors = 3

var discs = [...]string{chess.White: "⚪", chess.Black: "⚫"}

func progressBar(v chat.Voice, done, total int) discord.Message {
	if done == 0 {
		return v.Say("reviews.queued")
	}
	filled := barCells * done / total
	return v.Say("reviews.progress", "Bar", strings.Repeat("▰", filled)+strings.Repeat("▱", barCells-filled), "Percent", strconv.Itoa(100*done/total))
}

func percent(p review.Percent) string { return fmt.Sprintf("%.0f", p) }

// report is the asker's own summary, with the game and its notes attached. One that comes
// late has no buttons, so it has pictures of the errors that it lists.
func (t tour) report(source toReview, puzzles training, late bool) (discord.Message, error) {
	m, err := t.summary()
	if late {
		for i, s := range t.worst() {
			err = errors.Join(err, t.addPicture(&m, s, fmt.Sprintf("error-%d.png", i+1)))
		}
	}
	offer, buttons := puzzles.offer(t.Voice)
	if len(t.stops) > 0 {
		first := t.placeOf(t.stops[0])
		if t.order.sides != bothSides {
			first.Bottom = t.order.first
		}
		buttons = slices.Insert(buttons, 0, t.Button("reviews.open", discord.Primary, analysis.Carry(openViewer, first)))
	}
	m.Rows = chat.Rows(append(buttons, t.ShareButton(t.shareControl()))...)
	footer := t.credit() + " " + t.T("reviews.annotated")
	if source.Others > 0 {
		footer += " " + t.N("reviews.other-games", source.Others)
	}
	var annotated bytes.Buffer
	err = errors.Join(err, pgn.Write(&annotated, t.review.Annotate(source.Game)))
	m.Text = chat.Lines(m.Text, offer, chat.Small(footer))
	m.Files = append(m.Files, discord.File{Name: "review.pgn", Data: annotated.Bytes()})
	return m, err
}

// shareControl is the same wherever it stands, so that a review is not posted twice.
func (t tour) shareControl() chat.Control {
	public := order{sides: t.order.sides, first: t.order.first}
	if public.sides == ownFirst {
		public.sides = oneFirst
	}
	return analysis.Carry(shareReview, analysis.Place{Subject: t.at.Subject, Mode: public.mode()})
}

// summary shows a game's accuracy, its worst errors and its graph.
func (t tour) summary() (discord.Message, error) {
	lines := []string{"🔎 " + chat.Bold(t.T("chat.versus", "White", t.names[chess.White], "Black", t.names[chess.Black]))}
	if t.inVariant() {
		lines[0] += " · " + t.VariantName(t.review.Game.Start().Variant())
	}
	for side, s := range t.review.Sides {
		if s.Moves > 0 {
			lines = append(lines, t.T("reviews.summary", "Disc", discs[side], "Player", t.names[side], "Accuracy", percent(s.Accuracy),
				"Inaccuracies", t.N("reviews.inaccuracies", s.Inaccuracies),
				"Mistakes", t.N("reviews.mistakes", s.Mistakes), "Blunders", t.N("reviews.blunders", s.Blunders)))
		}
	}
	listed := t.worst()
	for _, s := range listed {
		lines = append(lines, t.T("reviews.listed", "Disc", discs[s.side()], "Move", t.played(s), "Fault", t.fault(s), "Better", t.better(s)))
	}
	graph := winGraph(t.Voice, t.review)
	picture, err := graph.PNG()
	return discord.Message{
		Text:   chat.Lines(chat.Lines(lines...), t.passedMates(listed)),
		Files:  []discord.File{{Name: "chances.png", AltText: graph.AltText(), Data: picture}},
		Embeds: []discord.Embed{{Image: "chances.png", Color: chat.Accent}},
	}, err
}

// worst returns the costliest few errors of the side that comes first, in the order played.
func (t tour) worst() []stop {
	worst := slices.DeleteFunc(slices.Clone(t.stops), t.order.putsSecond)
	slices.SortStableFunc(worst, func(a, b stop) int { return cmp.Or(cmp.Compare(b.Verdict, a.Verdict), cmp.Compare(b.Drop, a.Drop)) })
	worst = worst[:min(len(worst), listedErrors)]
	slices.SortFunc(worst, func(a, b stop) int { return cmp.Compare(a.Ply, b.Ply) })
	return worst
}

// passedMates names the first few mates in one that were not played, besides those that are listed.
func (t tour) passedMates(listed []stop) string {
	var told []string
	passed := i18n.ID("reviews.passed-mate")
	if t.inVariant() {
		passed = "reviews.passed-win"
	}
	for _, s := range t.stops {
		if s.Missed == coach.MateInOne && !slices.ContainsFunc(listed, func(other stop) bool { return other.Ply == s.Ply }) {
			told = append(told, t.T(passed, "Side", t.Color(s.side()), "Mate", t.better(s), "Played", t.Numbered(s.Position, s.Played)))
		}
	}
	if len(told) > listedErrors {
		told = append(told[:listedErrors], chat.Small(t.N("reviews.more-mates", len(told)-listedErrors)))
	}
	return chat.Lines(told...)
}

func winGraph(v chat.Voice, r review.Review) render.WinGraph {
	start := r.Game.Start()
	graph := render.WinGraph{Start: 2*(start.MoveNumber()-1) + int(start.Turn()), Wording: v.Pictures()}
	for _, chance := range r.WinChances {
		graph.Chances = append(graph.Chances, float64(chance))
	}
	for _, m := range r.Moves {
		if m.Verdict != review.Fine {
			graph.Marks = append(graph.Marks, render.GraphMark{Index: m.Ply, Severity: int(m.Verdict)})
		}
	}
	return graph
}

func (t tour) addPicture(m *discord.Message, s stop, file string) error {
	diagram := render.Of(s.Reply.Start(), s.Played)
	diagram.Bottom = chat.Facing(s.Reply.Start().Variant(), s.side())
	s.draw(&diagram)
	drawn, err := t.Picture(discord.Message{}, diagram)
	drawn.Files[0].Name = file
	m.Files = append(m.Files, drawn.Files...)
	m.Embeds = append(m.Embeds, discord.Embed{Title: t.title(s), Text: chat.Lines(t.explanation(s), drawn.Text), Image: file, Color: chat.Accent})
	return err
}

func offerReview(s chat.Scene, c *chat.Caption) {
	if s.Over() && movesOf(s.Game.Game).check() == nil {
		c.Buttons = append(c.Buttons, s.Action("reviews.review", discord.Plain, reviewGame))
	}
}
