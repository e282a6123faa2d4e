package pgn_test

import (
	"errors"
	"flag"
	"io"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"pawnpost/chess"
	"pawnpost/chess/pgn"
)

// TestMain fixes the seed of the property tests; -rapid.seed still overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestDerivedTagsFollowTheGame(t *testing.T) {
	game := mustRead(t, shuffledFEN+"1. O-O 1-0")[0]
	game.Tags = []pgn.Tag{{"ECO", "A00"}, {"Result", "0-1"}, {"fen", "x"}, {"Variant", "Atomic"}, {"Black", "b"}, {"ECO", "B00"}, {"Date", ""}}
	const want = `[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "b"]
[Result "1-0"]
[Variant "Chess960"]
[SetUp "1"]
[FEN "4k3/8/8/8/8/8/8/RK4R1 w KQ - 0 1"]
[ECO "A00"]

1. O-O 1-0

`
	if got := export(t, game); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestTextStaysText(t *testing.T) {
	var exported strings.Builder
	cases := []struct{ text, tag, comment string }{
		{`a "b" \`, `a "b" \`, `a "b" \`},
		{"} 1-0 {", "} 1-0 {", ") 1-0 ("},
		{"x\"]\n\n[Event \"y\"]", `x"]  [Event "y"]`, `x"] [Event "y"]`},
		{"a\r\x00\x1b\u0085\u2028b", "a     b", "a b"},
		{"[%clk 9:00:00]", "[%clk 9:00:00]", "[ %clk 9:00:00]"},
		{"♞ \xff 名", "♞ \ufffd 名", "♞ \ufffd 名"},
		{strings.Repeat("% [ ; ", 60) + ".", strings.Repeat("% [ ; ", 60) + ".", strings.Repeat("% [ ; ", 60) + "."},
	}
	for _, c := range cases {
		game := mustRead(t, "1. e4 e5")[0]
		game.Tags, game.Notes = []pgn.Tag{{"White", c.text}}, pgn.Notes{1: {Comment: c.text}}
		text, again := reimport(t, game)
		if again.Tag("White") != c.tag || !sameNotes(again.Notes, pgn.Notes{1: {Comment: c.comment}}) {
			t.Errorf("%q came back as tag %q and notes %+v", c.text, again.Tag("White"), again.Notes)
		}
		checkLayout(t, text)
		exported.WriteString(text)
	}
	t.Run("pgn-extract", func(t *testing.T) { checkWithPGNExtract(t, exported.String(), len(cases)) })
}

func checkLayout(t failer, text string) {
	_, moves, _ := strings.Cut(text, "\n\n")
	for line := range strings.Lines(moves) {
		if len(line) > 80 || line[0] == '%' || line[0] == '[' {
			t.Fatalf("a line is too long or looks like an escape or a tag: %q", line)
		}
	}
}

func TestWriteRefusesWhatWouldNotReadBack(t *testing.T) {
	line := mustRead(t, "1. e4 e5")[0].Line
	long := strings.Repeat("x", 40<<10)
	for says, game := range map[string]pgn.Game{
		"no line":           {},
		"not a tag name":    {Line: line, Tags: []pgn.Tag{{`A "b"] [C`, "d"}}},
		"4 KiB in a tag":    {Line: line, Tags: []pgn.Tag{{"Event", long}}},
		"32 KiB of comment": {Line: line, Notes: pgn.Notes{1: {Comment: long}}},
		"ply 3":             {Line: line, Notes: pgn.Notes{3: {Comment: "x"}}},
		"only a comment":    {Line: line, Notes: pgn.Notes{0: {NAGs: []pgn.NAG{pgn.Good}}}},
		"position before":   {Line: line, Notes: pgn.Notes{2: {Variations: []pgn.Variation{{Line: line}}}}},
	} {
		var out strings.Builder
		if err := pgn.Write(&out, game); err == nil || !strings.Contains(err.Error(), says) || out.Len() > 0 {
			t.Errorf("wrote %d bytes, %v, want none and %q", out.Len(), err, says)
		}
	}
	closed, pipe := io.Pipe()
	if err := errors.Join(closed.Close(), pgn.Write(pipe, pgn.Game{Line: line})); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("writing to a closed pipe: %v", err)
	}
}

var (
	anyComment = rapid.StringMatching(`([a-cé♞0-2"\\%\[\]();$*.-]{1,9} ){0,20}[a-z]`)
	anyValue   = rapid.StringMatching(`[ -~é♞]{1,30}`)
)

func drawLine(t *rapid.T, start chess.Position, depth int) (chess.Line, pgn.Notes) {
	line, notes := chess.NewLine(start), make(pgn.Notes, 1)
	if rapid.Bool().Draw(t, "introduced") {
		notes[0] = pgn.Note{Comment: anyComment.Draw(t, "comment")}
	}
	for range rapid.IntRange(1, 80>>(3*depth)).Draw(t, "plies") {
		before := line.Position()
		if before.Outcome().Over() && line.Len() > 0 {
			break
		}
		var err error
		if line, err = line.Play(rapid.SampledFrom(before.LegalMoves()).Draw(t, "move")); err != nil {
			t.Fatal(err)
		}
		if notes = append(notes, pgn.Note{}); rapid.IntRange(0, 4).Draw(t, "annotated") == 4 {
			notes[line.Len()] = drawNote(t, before, depth)
		}
	}
	return line, notes
}

func drawNote(t *rapid.T, before chess.Position, depth int) pgn.Note {
	note := pgn.Note{HasClock: rapid.Bool().Draw(t, "timed")}
	if note.HasClock {
		note.Clock = time.Duration(rapid.Int32Min(0).Draw(t, "clock")) * time.Millisecond
	}
	if rapid.Bool().Draw(t, "commented") {
		note.Comment = anyComment.Draw(t, "comment")
	} else {
		note.NAGs = []pgn.NAG{pgn.NAG(rapid.Uint8().Draw(t, "NAG"))}
	}
	for range rapid.IntRange(0, 2-depth).Draw(t, "variations") {
		line, notes := drawLine(t, before, depth+1)
		note.Variations = append(note.Variations, pgn.Variation{Line: line, Notes: notes})
	}
	return note
}

func TestRandomGamesRoundTrip(t *testing.T) {
	shuffled, err := chess.StartChess960(3)
	if err != nil {
		t.Fatal(err)
	}
	starts := []chess.Position{chess.Start(), shuffled, mustRead(t, endgameFEN+"exd6")[0].Line.Position()}
	var exported strings.Builder
	games := 0
	rapid.Check(t, func(t *rapid.T) {
		game := pgn.Game{
			Tags:   []pgn.Tag{{"Annotator", anyValue.Draw(t, "annotator")}, {"White", anyValue.Draw(t, "white")}},
			Result: chess.Result(rapid.IntRange(0, 3).Draw(t, "result")),
		}
		game.Line, game.Notes = drawLine(t, rapid.SampledFrom(starts).Draw(t, "start"), 0)
		if outcome := game.Line.Outcome(); outcome.Over() {
			game.Result = outcome.Result
		}
		text := checkRoundTrip(t, game)
		checkLayout(t, text)
		exported.WriteString(text)
		games++
	})
	t.Run("pgn-extract", func(t *testing.T) { checkWithPGNExtract(t, exported.String(), games) })
}
