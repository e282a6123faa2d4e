package reviews

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/puzzles"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/pgn"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/review"
	"pawnpost/render"
)

// turningPoints is how many errors get a board.
const turningPoints = 3

var verdictSigns = [...]string{review.Inaccuracy: "?!", review.Mistake: "?", review.Blunder: "??"}

// ReviewProgress says how far a review has come.
func ReviewProgress(done, total int) discord.Message {
	const cells = 12
	if done == 0 {
		return chat.Say("🔎 Your review is in the queue. It will appear here, or come by DM if it takes 15 minutes.")
	}
	filled := cells * done / total
	return chat.Say("🔎 Reviewing… %s%s %d%%", strings.Repeat("▰", filled), strings.Repeat("▱", cells-filled), 100*done/total)
}

// Review shows a game's accuracy, its graph and its turning points, and attaches it with
// notes. others counts the further games in the member's file.
func Review(r Reviewed, source pgn.Game, others int, l chat.Looks) (discord.Message, error) {
	players := [2]game.Player{{Name: source.Tag("White")}, {Name: source.Tag("Black")}}
	for side, p := range players {
		if strings.Trim(p.Name, "? ") == "" {
			players[side].Name = chess.Color(side).String()
		}
	}
	graph := winGraph(r.Review)
	picture, err := graph.PNG()
	m := discord.Message{
		Text:   chat.Lines("🔎 **"+chat.TODO.Name(players[chess.White])+" vs "+chat.TODO.Name(players[chess.Black])+"**", sideSummary("⚪", players, r, chess.White), sideSummary("⚫", players, r, chess.Black)),
		Files:  []discord.File{{Name: "chances.png", AltText: graph.AltText(), Data: picture}},
		Embeds: []discord.Embed{{Image: "chances.png", Color: chat.Accent}},
	}
	for i, point := range r.TurningPoints(turningPoints) {
		err = errors.Join(err, addTurningPoint(l, &m, point, fmt.Sprintf("turning-point-%d.png", i+1)))
	}
	m.Text = chat.Lines(m.Text, passedMates(l, r.Review))
	if r.Puzzles > 0 {
		m.Text = chat.Lines(m.Text, fmt.Sprintf("🧩 You missed %s, which I've kept for you to train on.", chat.Count(r.Puzzles, "clear win")))
		m.Rows = chat.Rows(chat.Button("Train", discord.Primary, chat.Control{Verb: puzzles.NextPuzzle, Detail: string(puzzle.MyGames)}))
	}
	var more string
	if others > 0 {
		more = fmt.Sprintf("The file has %s besides; `number` picks one.", chat.Count(others, "game"))
	}
	m.Text = chat.Lines(m.Text, chat.Small(chat.Joined(" ", fmt.Sprintf("Reviewed by %s. The PGN has a note on every error.", chat.Escape(r.Engine)), more)))
	var annotated bytes.Buffer
	err = errors.Join(err, pgn.Write(&annotated, r.Annotate(source)))
	m.Files = append(m.Files, discord.File{Name: "review.pgn", Data: annotated.Bytes()})
	return m, err
}

// passedMates names the first few mates in one that were not played.
func passedMates(l chat.Looks, r review.Review) string {
	const most = 3
	s := chat.Looks{Voice: chat.TODO, Settings: l.Settings}
	var told []string
	for _, m := range r.Moves {
		if mate, passed := m.PassedMate(); passed {
			told = append(told, fmt.Sprintf("🎯 %s missed mate in one: **%s** instead of %s.", m.Position.Turn(),
				s.Numbered(m.Position, mate), s.Numbered(m.Position, m.Played)))
		}
	}
	if len(told) > most {
		told = append(told[:most], chat.Small(fmt.Sprintf("The PGN shows %d more.", len(told)-most)))
	}
	return chat.Lines(told...)
}

func sideSummary(disc string, players [2]game.Player, r Reviewed, c chess.Color) string {
	side := r.Sides[c]
	if side.Moves == 0 {
		return ""
	}
	inaccuracies := fmt.Sprintf("%d inaccuracies", side.Inaccuracies)
	if side.Inaccuracies == 1 {
		inaccuracies = "1 inaccuracy"
	}
	return fmt.Sprintf("%s %s: **%.0f%%** accuracy · %s, %s, %s",
		disc, chat.TODO.Name(players[c]), side.Accuracy, inaccuracies, chat.Count(side.Mistakes, "mistake"), chat.Count(side.Blunders, "blunder"))
}

func winGraph(r review.Review) render.WinGraph {
	start := r.Game.Start()
	graph := render.WinGraph{Start: 2*(start.MoveNumber()-1) + int(start.Turn())}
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
	s := chat.Looks{Voice: chat.TODO, Settings: l.Settings}
	cost := fmt.Sprintf("%s's chances fell from %.0f%% to %.0f%%.", point.Position.Turn(), review.WinChance(point.Before), review.WinChance(point.After))
	if point.AllowedMate() {
		cost = "It allows a forced mate."
	} else if point.MissedMate() {
		cost = "It lets a forced mate slip."
	}
	better := point.BestLine.Moves()
	m.Files = append(m.Files, drawn.Files...)
	m.Embeds = append(m.Embeds, discord.Embed{
		Title:  fmt.Sprintf("%s: %s%s", chat.Capitalised(point.Verdict.String()), s.Numbered(point.Position, point.Played), verdictSigns[point.Verdict]),
		Text:   chat.Lines(fmt.Sprintf("%s Better was **%s**.", cost, s.Numbered(point.Position, better[:min(len(better), 3)]...)), drawn.Text),
		Footer: "The dark arrow is the better move.",
		Image:  file, Color: chat.Accent,
	})
	return err
}

// Unreviewable says why a game fails review.Check.
func Unreviewable(cause error) discord.Message {
	return chat.Say("%s. Try another game.", chat.Capitalised(cause.Error()))
}

// ReviewAfterwards refuses to review a game in progress.
func ReviewAfterwards() discord.Message {
	return chat.Say("That game is still on. I can review it once it's over.")
}

// NothingToReview answers a member without a finished game.
func NothingToReview() discord.Message {
	return chat.Say("You have no finished game here yet. Play one, or attach a PGN as `file`.")
}

// BadPGN says why a member's file gives no game to review.
func BadPGN(cause error) discord.Message {
	return chat.Say("I can't use that file: %s. Check it and send it again.", chat.Escape(discord.Clip(cause.Error(), 300)))
}

func offerReview(s chat.Scene, c *chat.Caption) {
	if s.Over() && review.Check(s.Line) == nil {
		c.Buttons = append(c.Buttons, s.Action("reviews.review", discord.Plain, reviewGame))
	}
}
