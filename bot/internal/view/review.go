package view

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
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
		return say("🔎 Your review is in the queue. It will appear here, or come by DM if it takes 15 minutes.")
	}
	filled := cells * done / total
	return say("🔎 Reviewing… %s%s %d%%", strings.Repeat("▰", filled), strings.Repeat("▱", cells-filled), 100*done/total)
}

// Review shows a game's accuracy, its graph and its turning points, and attaches it with
// notes. others counts the further games in the member's file.
func Review(r host.Reviewed, source pgn.Game, others int, l Looks) (discord.Message, error) {
	players := [2]game.Player{{Name: source.Tag("White")}, {Name: source.Tag("Black")}}
	for side, p := range players {
		if strings.Trim(p.Name, "? ") == "" {
			players[side].Name = chess.Color(side).String()
		}
	}
	graph := winGraph(r.Review)
	picture, err := graph.PNG()
	m := discord.Message{
		Text:   lines("🔎 **"+name(players[chess.White])+" vs "+name(players[chess.Black])+"**", sideSummary("⚪", players, r, chess.White), sideSummary("⚫", players, r, chess.Black)),
		Files:  []discord.File{{Name: "chances.png", AltText: graph.AltText(), Data: picture}},
		Embeds: []discord.Embed{{Image: "chances.png", Color: accent}},
	}
	for i, point := range r.TurningPoints(turningPoints) {
		err = errors.Join(err, l.addTurningPoint(&m, point, fmt.Sprintf("turning-point-%d.png", i+1)))
	}
	m.Text = lines(m.Text, l.passedMates(r.Review))
	if r.Puzzles > 0 {
		m.Text = lines(m.Text, fmt.Sprintf("🧩 You missed %s, which I've kept for you to train on.", count(r.Puzzles, "clear win")))
		m.Rows = rows(button("Train", discord.Primary, Control{Verb: NextPuzzle, Detail: string(puzzle.MyGames)}))
	}
	var more string
	if others > 0 {
		more = fmt.Sprintf("The file has %s besides; `number` picks one.", count(others, "game"))
	}
	m.Text = lines(m.Text, small(joined(" ", fmt.Sprintf("Reviewed by %s. The PGN has a note on every error.", Escape(r.Engine)), more)))
	var annotated bytes.Buffer
	err = errors.Join(err, pgn.Write(&annotated, r.Annotate(source)))
	m.Files = append(m.Files, discord.File{Name: "review.pgn", Data: annotated.Bytes()})
	return m, err
}

// passedMates names the first few mates in one that were not played.
func (l Looks) passedMates(r review.Review) string {
	const most = 3
	s := Scene{Settings: l.Settings}
	var told []string
	for _, m := range r.Moves {
		if mate, passed := m.PassedMate(); passed {
			told = append(told, fmt.Sprintf("🎯 %s missed mate in one: **%s** instead of %s.", m.Position.Turn(),
				s.numbered(m.Position, []chess.Move{mate}), s.numbered(m.Position, []chess.Move{m.Played})))
		}
	}
	if len(told) > most {
		told = append(told[:most], small(fmt.Sprintf("The PGN shows %d more.", len(told)-most)))
	}
	return lines(told...)
}

func sideSummary(disc string, players [2]game.Player, r host.Reviewed, c chess.Color) string {
	side := r.Sides[c]
	if side.Moves == 0 {
		return ""
	}
	inaccuracies := fmt.Sprintf("%d inaccuracies", side.Inaccuracies)
	if side.Inaccuracies == 1 {
		inaccuracies = "1 inaccuracy"
	}
	return fmt.Sprintf("%s %s: **%.0f%%** accuracy · %s, %s, %s",
		disc, name(players[c]), side.Accuracy, inaccuracies, count(side.Mistakes, "mistake"), count(side.Blunders, "blunder"))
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

func (l Looks) addTurningPoint(m *discord.Message, point review.Move, file string) error {
	diagram := render.Of(point.Position, chess.NoMove)
	diagram.Arrows = []render.Arrow{
		{From: point.Played.From(), To: point.Played.To(), Warning: true}, {From: point.Best.From(), To: point.Best.To()},
	}
	drawn, err := l.Picture(discord.Message{}, diagram)
	drawn.Files[0].Name = file
	s := Scene{Settings: l.Settings}
	cost := fmt.Sprintf("%s's chances fell from %.0f%% to %.0f%%.", point.Position.Turn(), review.WinChance(point.Before), review.WinChance(point.After))
	if point.AllowedMate() {
		cost = "It allows a forced mate."
	} else if point.MissedMate() {
		cost = "It lets a forced mate slip."
	}
	better := point.BestLine.Moves()
	m.Files = append(m.Files, drawn.Files...)
	m.Embeds = append(m.Embeds, discord.Embed{
		Title:  fmt.Sprintf("%s: %s%s", capitalised(point.Verdict.String()), s.numbered(point.Position, []chess.Move{point.Played}), verdictSigns[point.Verdict]),
		Text:   lines(fmt.Sprintf("%s Better was **%s**.", cost, s.numbered(point.Position, better[:min(len(better), 3)])), drawn.Text),
		Footer: "The dark arrow is the better move.",
		Image:  file, Color: accent,
	})
	return err
}

// Unreviewable says why a game fails review.Check.
func Unreviewable(cause error) discord.Message {
	return say("%s. Try another game.", capitalised(cause.Error()))
}

// ReviewAfterwards refuses to review a game in progress.
func ReviewAfterwards() discord.Message {
	return say("That game is still on. I can review it once it's over.")
}

// NothingToReview answers a member without a finished game.
func NothingToReview() discord.Message {
	return say("You have no finished game here yet. Play one, or attach a PGN as `file`.")
}

// BadPGN says why a member's file gives no game to review.
func BadPGN(cause error) discord.Message {
	return say("I can't use that file: %s. Check it and send it again.", Escape(discord.Clip(cause.Error(), 300)))
}
