package pgn_test

import (
	"strings"
	"testing"

	"pawnpost/chess/pgn"
)

func TestDropNotesKeepsTheMovesAlone(t *testing.T) {
	const text = "{intro} 1. e4! {[%clk 0:05:00] best} e5 (1... c5 $1 {sharp} (1... Ke7)) 2. Nf3 ; why not\n1-0 {resigns}"
	full, err := pgn.NewReader(strings.NewReader(text)).Next()
	if err != nil || len(full.Notes) == 0 {
		t.Fatalf("with notes: %+v, %v", full, err)
	}
	reader := pgn.NewReader(strings.NewReader(text))
	reader.DropNotes = true
	bare, err := reader.Next()
	if err != nil || len(bare.Notes) != 0 || !bare.Line.Equal(full.Line) || bare.Result != full.Result {
		t.Errorf("without notes: %+v, %v", bare, err)
	}
}
