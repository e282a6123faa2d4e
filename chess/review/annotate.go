package review

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/pgn"
)

// What an earlier review may have written into a comment.
var (
	earlierScore  = regexp.MustCompile(`\[%eval [^\]]*\]`)
	earlierRemark = regexp.MustCompile(`(Inaccuracy|Mistake|Blunder)(: it (misses|allows) a forced (mate|win))?\. \S+ was best\.`)
	earlierMate   = regexp.MustCompile(`Missed (mate|win) in one: \S+\.`)
)

var glyphs = [...]pgn.NAG{Inaccuracy: pgn.Dubious, Mistake: pgn.Mistake, Blunder: pgn.Blunder}

// Annotate returns the reviewed game with a score after each move, and a glyph, a comment
// and the better line after each error. It keeps the tags, result and notes of source, but
// for the scores and verdicts that it replaces. The Line of source is not used.
func (r Review) Annotate(source pgn.Game) pgn.Game {
	game := pgn.Game{Line: r.Game, Result: source.Result, Tags: slices.Clone(source.Tags), Notes: pgn.Notes{source.Notes.At(0)}}
	if outcome := r.Game.Outcome(); outcome.Ending == chess.Checkmate || outcome.Ending == chess.Stalemate || outcome.Ending == chess.VariantEnding {
		game.Result = outcome.Result
	}
	if source.Tag("Annotator") == "" {
		game.Tags = append(game.Tags, pgn.Tag{Name: "Annotator", Value: r.Engine})
	}
	for _, move := range r.Moves {
		game.Notes = append(game.Notes, move.annotate(source.Notes.At(move.Ply)))
	}
	return game
}

func (m Move) annotate(note pgn.Note) pgn.Note {
	kept := earlierMate.ReplaceAllString(earlierScore.ReplaceAllString(note.Comment, ""), "")
	if mate, passed := m.PassedMate(); passed {
		kept = fmt.Sprintf("Missed %s in one: %s. %s", m.goal(), m.Position.SAN(mate), kept)
	}
	if m.Verdict != Fine {
		kept = m.remark() + " " + earlierRemark.ReplaceAllString(kept, "")
	}
	comment := m.evalCommand() + " " + kept
	note.Comment = strings.Join(strings.Fields(comment), " ")
	if m.Verdict == Fine {
		return note
	}
	judges := func(nag pgn.NAG) bool { return nag >= pgn.Good && nag <= pgn.Dubious }
	note.NAGs = append([]pgn.NAG{glyphs[m.Verdict]}, slices.DeleteFunc(slices.Clone(note.NAGs), judges)...)
	if !slices.ContainsFunc(note.Variations, func(v pgn.Variation) bool { return v.Line.Equal(m.BestLine) }) {
		note.Variations = append([]pgn.Variation{{Line: m.BestLine}}, note.Variations...)
	}
	return note
}

// evalCommand gives White's score as chess programs read it. A checkmate has none.
func (m Move) evalCommand() string {
	score := m.forWhite(m.After)
	if moves, forced := score.Mate(); forced && moves == 0 {
		return ""
	}
	return "[%eval " + strings.TrimPrefix(score.String(), "+") + "]"
}

// goal is what a forced line ends in.
func (m Move) goal() string {
	if m.Position.Variant().IsOrthodox() {
		return "mate"
	}
	return "win"
}

func (m Move) remark() string {
	var why string
	switch {
	case m.AllowedMate():
		why = ": it allows a forced " + m.goal()
	case m.MissedMate():
		why = ": it misses a forced " + m.goal()
	}
	verdict := m.Verdict.String()
	return fmt.Sprintf("%s%s%s. %s was best.", strings.ToUpper(verdict[:1]), verdict[1:], why, m.Position.SAN(m.Best))
}
