package reviews

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/puzzles"
	"pawnpost/bot/internal/words"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/pgn"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/review"
	"pawnpost/render"
)

// turningPoints is how many errors get a board.
const turningPoints = 3

var (
	verdictSigns = [...]string{review.Inaccuracy: "?!", review.Mistake: "?", review.Blunder: "??"}
	discs        = [...]string{chess.White: "⚪", chess.Black: "⚫"}
)

func progressBar(v chat.Voice, done, total int) discord.Message {
	if done == 0 {
		return v.Say("reviews.queued")
	}
	filled := barCells * done / total
	return v.Say("reviews.progress", "Bar", strings.Repeat("▰", filled)+strings.Repeat("▱", barCells-filled), "Percent", strconv.Itoa(100*done/total))
}

func percent(p review.Percent) string { return fmt.Sprintf("%.0f", p) }

// report shows a game's accuracy, its graph and its turning points, and attaches it with notes.
func report(l chat.Looks, r reviewed, source toReview) (discord.Message, error) {
	var names, summaries [2]string
	for _, side := range [...]chess.Color{chess.White, chess.Black} {
		if names[side] = l.Name(game.Player{Name: source.names[side]}); strings.Trim(source.names[side], "? ") == "" {
			names[side] = l.Color(side)
		}
		if s := r.Sides[side]; s.Moves > 0 {
			summaries[side] = l.T("reviews.summary", "Disc", discs[side], "Player", names[side], "Accuracy", percent(s.Accuracy),
				"Inaccuracies", l.N("reviews.inaccuracies", s.Inaccuracies),
				"Mistakes", l.N("reviews.mistakes", s.Mistakes), "Blunders", l.N("reviews.blunders", s.Blunders))
		}
	}
	graph := winGraph(l.Voice, r.Review)
	picture, err := graph.PNG()
	title := "🔎 " + chat.Bold(l.T("chat.versus", "White", names[chess.White], "Black", names[chess.Black]))
	m := discord.Message{
		Text:   chat.Lines(title, chat.Lines(summaries[:]...), passedMates(l, r.Review)),
		Files:  []discord.File{{Name: "chances.png", AltText: graph.AltText(), Data: picture}},
		Embeds: []discord.Embed{{Image: "chances.png", Color: chat.Accent}},
	}
	for i, point := range r.TurningPoints(turningPoints) {
		err = errors.Join(err, addTurningPoint(l, &m, point, fmt.Sprintf("turning-point-%d.png", i+1)))
	}
	if r.puzzles > 0 {
		m.Text = chat.Lines(m.Text, l.N("reviews.missed-wins", r.puzzles))
		m.Rows = chat.Rows(l.Button("reviews.train", discord.Primary, puzzles.Practise(puzzle.MyGames)))
	}
	footer := l.T("reviews.reviewed-by", "Engine", chat.Escape(r.Engine))
	if source.others > 0 {
		footer += " " + l.N("reviews.other-games", source.others)
	}
	var annotated bytes.Buffer
	err = errors.Join(err, pgn.Write(&annotated, r.Annotate(source.Game)))
	m.Text = chat.Lines(m.Text, chat.Small(footer))
	m.Files = append(m.Files, discord.File{Name: "review.pgn", Data: annotated.Bytes()})
	return m, err
}

// passedMates names the first few mates in one that were not played.
func passedMates(l chat.Looks, r review.Review) string {
	const most = 3
	var told []string
	for _, m := range r.Moves {
		if mate, passed := m.PassedMate(); passed {
			told = append(told, l.T("reviews.passed-mate", "Side", l.Color(m.Position.Turn()),
				"Mate", l.Numbered(m.Position, mate), "Played", l.Numbered(m.Position, m.Played)))
		}
	}
	if len(told) > most {
		told = append(told[:most], chat.Small(l.N("reviews.more-mates", len(told)-most)))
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

func addTurningPoint(l chat.Looks, m *discord.Message, point review.Move, file string) error {
	diagram := render.Of(point.Position, chess.NoMove)
	diagram.Arrows = []render.Arrow{
		{From: point.Played.From(), To: point.Played.To(), Warning: true}, {From: point.Best.From(), To: point.Best.To()},
	}
	drawn, err := l.Picture(discord.Message{}, diagram)
	drawn.Files[0].Name = file
	cost := l.T("reviews.chances-fell", "Side", l.Color(point.Position.Turn()),
		"Before", percent(review.WinChance(point.Before)), "After", percent(review.WinChance(point.After)))
	if point.AllowedMate() {
		cost = l.T("reviews.allows-mate")
	} else if point.MissedMate() {
		cost = l.T("reviews.misses-mate")
	}
	played, better := l.Numbered(point.Position, point.Played)+verdictSigns[point.Verdict], point.BestLine.Moves()
	m.Files = append(m.Files, drawn.Files...)
	m.Embeds = append(m.Embeds, discord.Embed{
		Title:  l.T("reviews.turning-point", "Verdict", l.Capitalised(words.Verdict(l.Printer, point.Verdict)), "Move", played),
		Text:   chat.Lines(cost+" "+l.T("reviews.better", "Line", l.Numbered(point.Position, better[:min(len(better), 3)]...)), drawn.Text),
		Footer: l.T("reviews.arrow"),
		Image:  file, Color: chat.Accent,
	})
	return err
}

func offerReview(s chat.Scene, c *chat.Caption) {
	if s.Over() && review.Check(s.Line) == nil {
		c.Buttons = append(c.Buttons, s.Action("reviews.review", discord.Plain, reviewGame))
	}
}
