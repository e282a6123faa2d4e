package pgn

import (
	"slices"
	"strings"

	"pawnpost/chess"
)

// lineBuilder collects the main line or one variation.
type lineBuilder struct {
	line  chess.Line
	notes []numberedNote
	// note and comment are the latest ply's.
	note    Note
	comment strings.Builder
}

type numberedNote struct {
	ply int
	Note
}

func (b *lineBuilder) play(m chess.Move) (err error) {
	var next chess.Line
	if m == chess.NoMove {
		next, err = b.line.Pass()
	} else {
		next, err = b.line.Play(m)
	}
	if err == nil {
		b.fileNote()
		b.line = next
	}
	return err
}

func (b *lineBuilder) fileNote() {
	if b.comment.Len() > 0 || b.note.HasClock || b.note.NAGs != nil || b.note.Variations != nil {
		b.note.Comment = b.comment.String()
		b.notes, b.note = append(b.notes, numberedNote{b.line.Len(), b.note}), Note{}
		b.comment.Reset()
	}
}

// finish makes the map only now that its size is known: growing one is slow.
func (b *lineBuilder) finish() (chess.Line, Notes) {
	if b.fileNote(); len(b.notes) == 0 {
		return b.line, nil
	}
	notes := make(Notes, len(b.notes))
	for i := range b.notes {
		notes[b.notes[i].ply] = b.notes[i].Note
	}
	clear(b.notes)
	return b.line, notes
}

func (b *lineBuilder) hasMove() bool { return b.line != chess.Line{} && b.line.Len() > 0 }

func (b *lineBuilder) addNAG(nag NAG) {
	if b.hasMove() && !slices.Contains(b.note.NAGs, nag) {
		b.note.NAGs = append(b.note.NAGs, nag)
	}
}

func (b *lineBuilder) addComment(text string) {
	if b.hasMove() && !b.note.HasClock {
		text, b.note.Clock, b.note.HasClock = cutClock(text)
	}
	if text == "" {
		return
	}
	if text = tidy(decode(text)); text != "" && b.comment.Len() > 0 {
		b.comment.WriteByte(' ')
	}
	b.comment.WriteString(text)
}
