package pgn

import (
	"slices"
	"strings"

	"pawnpost/chess"
)

// lineBuilder collects the main line or one variation.
type lineBuilder struct {
	line  chess.Line
	plies int
	// notes is zero beyond its length.
	notes Notes
	// comment is the latest ply's, until fileComment.
	comment   strings.Builder
	dropNotes bool
	// numbered is set between a move number and its move.
	numbered bool
	// lettersPawns is set once a move has shown that P stands for a pawn.
	lettersPawns bool
}

func (b *lineBuilder) play(m chess.Move) (err error) {
	var next chess.Line
	if m == chess.NoMove {
		next, err = b.line.Pass()
	} else {
		next, err = b.line.Play(m)
	}
	if err == nil {
		b.fileComment()
		b.line, b.numbered = next, false
		b.plies++
	}
	return err
}

// note returns the latest ply's note.
func (b *lineBuilder) note() *Note {
	b.notes = slices.Grow(b.notes, b.plies+1-len(b.notes))[:b.plies+1]
	return &b.notes[b.plies]
}

func (b *lineBuilder) fileComment() {
	if b.comment.Len() > 0 {
		b.note().Comment = b.comment.String()
		b.comment.Reset()
	}
}

func (b *lineBuilder) addNAG(nag NAG) {
	if b.plies == 0 || b.dropNotes {
		return
	}
	if note := b.note(); !slices.Contains(note.NAGs, nag) {
		note.NAGs = append(note.NAGs, nag)
	}
}

func (b *lineBuilder) addComment(text string) {
	if b.dropNotes {
		return
	}
	if rest, clock, found := cutClock(text); found && b.plies > 0 && !b.note().HasClock {
		note := &b.notes[b.plies]
		text, note.Clock, note.HasClock = rest, clock, true
	}
	if text == "" {
		return
	}
	if text = tidy(text); text != "" && b.comment.Len() > 0 {
		b.comment.WriteByte(' ')
	}
	b.comment.WriteString(text)
}
