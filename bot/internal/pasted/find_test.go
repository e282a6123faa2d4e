package pasted_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"pawnpost/bot/internal/pasted"
	"pawnpost/chess"
	"pawnpost/chess/pgn"
	"pawnpost/chess/typed"
)

// written shows a line with its notes, in English and without numbers.
func written(line chess.Line, notes pgn.Notes) string {
	var words []string
	ply := 0
	for p, m := range line.Steps() {
		ply++
		words = append(words, p.SAN(m))
		note := notes.At(ply)
		for _, nag := range note.NAGs {
			words = append(words, fmt.Sprint("$", nag))
		}
		if note.Comment != "" {
			words = append(words, "{"+note.Comment+"}")
		}
		for _, v := range note.Variations {
			words = append(words, "("+written(v.Line, v.Notes)+")")
		}
	}
	return strings.Join(words, " ")
}

const spanish = "e4 e5 Nf3 Nc6 Bb5"

var movesInChat = map[string]string{
	"1. e4 e5 2. Nf3 Nc6 3. Bb5":                                     spanish,
	"1.e4 e5 2.Nf3 Nc6 3.Bb5 *":                                      spanish,
	"1 e4 e5 2 Nf3 Nc6 3 Bb5":                                        spanish,
	"1e4 e5 2Nf3 Nc6 3Bb5":                                           spanish,
	"1) e4 e5\n2) Nf3 Nc6\n3) Bb5":                                   spanish,
	"1. e4 1... e5 2. Nf3 2… Nc6 3. Bb5":                             spanish,
	"e4, e5, Nf3, Nc6, Bb5.":                                         spanish,
	"E4 e5 nf3 nc6 bb5":                                              spanish,
	"e2e4 e7e5 g1f3 b8c6 f1b5":                                       spanish,
	"1. e2-e4 e7–e5 2. Ng1-f3 Nb8-c6 3. Bf1-b5":                      spanish,
	"1. e4 e5 2. ♘f3 ♞c6 3. ♗b5":                                     spanish,
	"1. e4 e5 2. Sf3 Sc6 3. Lb5":                                     spanish,
	"1. e4 e5 2. Sf3 sc6 3. Lb5":                                     spanish,
	"1. e4 e5 2. Nxf3 nc6 3. Bb5":                                    spanish,
	"1. e4 e5 2. Cf3 Cc6 3. Ab5":                                     spanish,
	"1. e4 e5 2. Pf3 Pc6 3. Lb5":                                     spanish,
	"1. e4 e5 2. Кf3 Кc6 3. Сb5":                                     spanish,
	"I had 2 games, and one went e4 e5 Nf3 Nc6 Bb5 which I lost :(":  spanish,
	"<@123> look: ||1. e4 e5 2. Nf3 Nc6 3. Bb5|| 😀":                  spanish,
	"```pgn\n1. e4 e5\n2. Nf3 Nc6\n3. Bb5\n```\nIs a6 best?":         spanish,
	"> 1. e4 e5\n> 2. Nf3 Nc6\n> 3. Bb5\nnice":                       spanish,
	"**1. e4** e5 2\\. _Nf3_ Nc6 `3. Bb5`":                           spanish,
	"my game (1. e4 e5 2. Nf3 Nc6 3. Bb5) was short":                 spanish,
	"Not 1. d4 but 1. e4 e5 2. Nf3 Nc6 3. Bb5 is better than 3. d4":  spanish,
	"1. e4 e5 2. Nf3 Nc6 3. ~~Bc4~~ Bb5":                             spanish,
	"1. e4 e5 2. Nf3 Nc6 3. Bb5 1-0\n\n1. d4 d5":                     spanish,
	"1. e4 e5 2. Nf3 Nc6 3. Bb5 https://lichess.org/abcdefgh":        spanish,
	"see https://lichess.org/analysis/pgn/e4_e5_Nf3_Nc6_Bb5, ok?":    spanish,
	"Mine:\n[White \"A_b\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5\nAny tips": spanish,
	"> [White \"Ann\"]\n> 1. e4 e5 2. Sf3 Sc6 3. Lb5 *":              spanish,
	"e4":                                    "e4",
	"1. e4 {see https://example.com/e4} e5": "e4 {see} e5",
	"I like 1. b3":                          "b3",
	"1. e4 e5 2. Nf3 and now he chose 2... Nc6 3. Bb5":         "e4 e5 Nf3 {and now he chose} Nc6 Bb5",
	"1. e4! {Best.} e5 (1... c5 2. Nf3 (2. c3) d6) 2. Nf3?! ±": "e4 $1 {Best.} e5 (c5 Nf3 (c3) d6) Nf3 $6 $16",
	"1. e4 e5 2. Sf3 (2. Lc4 Sf6 is fine) Sc6 (my pet)":        "e4 e5 Nf3 (Bc4 Nf6 {is fine}) Nc6 {my pet}",
	"e4 a6 e5 d5 exd6 e.p. Nf6 dxc7 e6 cxb8=Q Be7 Nf3 0-0":     "e4 a6 e5 d5 exd6 Nf6 dxc7 e6 cxb8=Q Be7 Nf3 O-O",
	"1. e4 e5 is usual, but I like 1... c5!? 2. Nf3 d6":        "e4 e5",
	"1. e4 e5 or else 1... c5 2. c3, and now 2. Nf3":           "e4 e5 {or else 1... c5 2. c3, and now} Nf3",
	"1. e4 e5 and not 1... c5\n2. Nf3":                         "e4 e5 {and not 1... c5} Nf3",
	"1. f3 e5 2. g4 Qh4# 0-1 gg":                               "f3 e5 g4 Qh4#",
}

func TestMovesAreFoundInChat(t *testing.T) {
	for text, want := range movesInChat {
		found, err := pasted.Find(text, typed.English)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := written(found.Line, found.Notes); got != want || found.Ply != found.Line.Len() {
			t.Errorf("%q: got %s at ply %d, want %s", text, got, found.Ply, want)
		}
	}
}

func TestEveryDressIsFoundAmidTalk(t *testing.T) {
	for _, dress := range dresses {
		for _, text := range []string{dress, "What now? " + dress + " I am lost", "> look\n" + dress + "\nIs Nf3 good"} {
			if found, err := pasted.Find(text, typed.English); err != nil || found.Shown().Position().FEN() != fen {
				t.Errorf("%q: got %+v, %v", text, found, err)
			}
		}
	}
}

func TestAPositionWithMoves(t *testing.T) {
	const ending, rooks = "8/5k2/8/8/3P4/3K4/8/8", "r3k3/8/8/8/8/8/8/4K2R"
	for _, c := range []struct {
		text, start, moves string
		ply                int
	}{
		{fen + " Nf3", fen, "Nf3", 1},
		{fen + "\n2. Nf3 Nc6", fen, "Nf3 Nc6", 2},
		{fen + " Solution: ||1. Nf3 Nc6 and then 2. Bb5||", fen, "Nf3 Nc6 {and then} Bb5", 3},
		{"position fen " + fen + " moves g1f3 b8c6", fen, "Nf3 Nc6", 2},
		{"https://lichess.org/analysis/" + joined + " 2. Nf3", fen, "Nf3", 1},
		{`[FEN "` + fen + `"] 2. Nf3 what now`, fen, "Nf3", 1},
		{"FEN: " + fen + "\nPGN: 1. e4 e5 2. Nf3", chess.Start().FEN(), "e4 e5 Nf3", 2},
		{"https://lichess.org/analysis/pgn/e4_e5_Nf3#1", chess.Start().FEN(), "e4 e5 Nf3", 1},
		{"https://www.chess.com/analysis?pgn=" + url.QueryEscape("1. e4 (1. d4) e5"), chess.Start().FEN(), "e4 (d4) e5", 2},
		{ending + " w - - 1. d5", ending + " w - - 0 1", "d5", 1},
		{ending + " b - - 3 40. Who wins?", ending + " b - - 3 40", "", 0},
		{ending + ` w - - bm d5; id "one";`, ending + " w - - 0 1", "", 0},
		{ending + " b - - 0 40 came after 39. Ke6", ending + " b - - 0 40", "", 0},
		{ending + " 1... Ke6", ending + " b - - 0 1", "Ke6", 1},
		{"Black to play: " + ending, ending + " b - - 0 1", "", 0},
		{rooks + " wins", rooks + " w Kq - 0 1", "", 0},
		{rooks + " b KQkq - 0 9", rooks + " b Kq - 0 9", "", 0},
		{"R3k3/8/8/8/8/8/8/4K3", "R3k3/8/8/8/8/8/8/4K3 b - - 0 1", "", 0},
		{"8/5k2/8/8/\n3P4/3K4/8/8 w - - 0 1", ending + " w - - 0 1", "", 0},
		{fen + "\n" + ending + " w - - 0 1 1. d5", fen, "", 0},
	} {
		found, err := pasted.Find(c.text, typed.English)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if start, moves := found.Line.Start().FEN(), written(found.Line, found.Notes); start != c.start || moves != c.moves || found.Ply != c.ply {
			t.Errorf("%q: got %s, %q, ply %d", c.text, start, moves, found.Ply)
		}
	}
}

func TestWhatIsNotFound(t *testing.T) {
	for want, texts := range map[error][]string{
		pasted.ErrNothing: {
			"", "gg wp", "see you b4 dinner", "e4 is a bad move", "should I play Nf3?", "Qxf7", "1. Buy milk 2. Call Ed", "we won 1-0", "I have 2 a4 sheets",
			"on 1/2/2024 at 3.30", "1/2/3/4/5/6/7/8", "src/bot/internal/chat/more/than/six/deep", "https://example.com/cat.gif", "<:e4:123> <:e5:456>",
			"ooo nice", `[Note "hello"]`, "((((", "}{",
		},
		pasted.ErrMidGame:      {"then 23. Rxe5 dxe5 24. d4 d5 won", "1... e5 2. Nf3"},
		pasted.ErrNoPosition:   {"my game: https://lichess.org/abcdefgh", "www.chess.com/game/live/1"},
		pasted.ErrBadMoves:     {"https://lichess.org/analysis/pgn/e5"},
		pasted.ErrOtherVariant: {"https://lichess.org/analysis/bughouse/" + joined + " 1. e4"},
		pgn.ErrVariant:         {`[Variant "Bughouse"] 1. e4`},
		pasted.ErrTooLong:      {strings.Repeat("e4 ", pasted.MaxText)},
	} {
		for _, text := range texts {
			if found, err := pasted.Find(text, typed.English); !errors.Is(err, want) {
				t.Errorf("%.80q: got ply %d, %v; want %v", text, found.Ply, err, want)
			}
		}
	}
	for text, want := range map[string]string{
		"try 8/5k2/8/8/3P4/3K4/8 w - - 0 1":    "needs 8 ranks",
		"try 8/5k2/8/8/3X4/3K4/8/8 w - - 0 1":  "'X' on rank 4",
		"try 8/8/8/8/3P4/3K4/8/8 w - - 0 1 ok": "Black has no king",
	} {
		_, err := pasted.Find(text, typed.English)
		if bad, is := errors.AsType[*chess.FENError](err); !is || !strings.Contains(bad.Cause, want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestALineThatBreaksOffNamesItsMove(t *testing.T) {
	for _, c := range []struct{ text, good, bad string }{
		{"look 1. e4 e5 2. Nf3 Nc6 3. Bb6 a6 4. d4 d5 e5 f5 f4 g5", "e4 e5 Nf3 Nc6", "Bb6"},
		{"e4 e5 Ke3", "e4 e5", "Ke3"},
		{"1. e5", "", "e5"},
		{"1. e4 e5 2. Nf9 Nc6", "e4 e5", "Nf9"},
		{"1. e4 oops 2. Nf3", "e4", "oops"},
		{"1. e4 e5 2. Re2", "e4 e5", "Re2"},
		{"1. d4 d5 2. Nf3 Nf6 3. Nd2", "d4 d5 Nf3 Nf6", "Nd2"},
		{`[White "Ann"] 1. e4 e5 2. Ke3 1-0`, "e4 e5", "Ke3"},
		{fen + " 2. Qh6", "", "Qh6"},
	} {
		found, err := pasted.Find(c.text, typed.English)
		if bad, is := errors.AsType[*pasted.BadMove](err); !is || bad.Text != c.bad || written(bad.Good, nil) != c.good || !found.Line.Equal(bad.Good) {
			t.Errorf("%q: got %v", c.text, err)
		}
	}
}

func TestRIsTheKingOnlyInALineWithSuchLetters(t *testing.T) {
	for text, want := range map[string]string{
		"e4 e5 Cf3 Cf6 Fe2 Fe7 Rf1": "Kf1",
		"e4 e5 Nf3 Nf6 Be2 Be7 Rf1": "Rf1",
	} {
		for _, n := range []typed.Notation{typed.English, typed.French} {
			if found, err := pasted.Find(text, n); err != nil || !strings.HasSuffix(written(found.Line, nil), want) {
				t.Errorf("%q in %s: %v, want %s", text, n.Name(), err, want)
			}
		}
	}
}

func TestRandomGamesComeBackInEveryNotation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 40 {
		n := typed.Notations()[round%len(typed.Notations())]
		start, _ := chess.StartChess960(random.IntN(chess.Chess960Starts))
		text := "Look at https://lichess.org/analysis/chess960/" + strings.ReplaceAll(start.FEN(), " ", "_") + " and "
		if round < 24 {
			start, text = chess.Start(), "Look at "
		}
		line, moves := chess.NewLine(start), ""
		for legal := start.LegalMoves(); len(legal) > 0 && line.Len() < 100; legal = line.Position().LegalMoves() {
			p, m := line.Position(), legal[random.IntN(len(legal))]
			if p.Turn() == chess.White && round%3 > 0 {
				moves += fmt.Sprint(p.MoveNumber(), ".")
			}
			moves += n.SAN(p, m) + " "
			line, _ = line.Play(m)
		}
		if found, err := pasted.Find(text+moves+"and tell me", n); err != nil || !found.Line.Equal(line) {
			t.Errorf("Find in %s: %v for %s", n.Name(), err, text+moves)
		}
		if found, err := pasted.Moves(start, moves, n); err != nil || !found.Line.Equal(line) {
			t.Errorf("Moves in %s: %v for %s", n.Name(), err, moves)
		}
	}
}

func TestMoves(t *testing.T) {
	long := strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 150)
	for text, want := range map[string]string{
		"1. e4 {ok} e5 (1... c5) 2. Nf3 1-0":      "e4 {ok} e5 (c5) Nf3",
		"e2 e4 e7 e5":                             "e4 e5",
		"pawn to e4 then e5 (1... c5), knight f3": "e4 e5 Nf3",
		"```\n[White \"Ann\"]\n\n1. e4 e5 *\n```": "e4 e5",
		"12. e4 e5 13. d4":                        "e4 e5 d4",
		long:                                      strings.TrimSpace(long),
		long + "Ke2":                              "!Ke2",
		"e4 e5 banana":                            "!banana",
		"1. e4 e5 banana 2. Nf3":                  "!banana",
		"e4 e5 Nxf3":                              "!Nxf3",
		"e4 e5 Sf3":                               "!Sf3",
	} {
		found, err := pasted.Moves(chess.Start(), text, typed.English)
		got := fmt.Sprint(err)
		if bad, is := errors.AsType[*pasted.BadMove](err); is {
			got = "!" + bad.Text
		} else if err == nil {
			got = written(found.Line, found.Notes)
		}
		if got != want {
			t.Errorf("%.60q: got %.60s, want %.60s", text, got, want)
		}
	}
	if _, err := pasted.Moves(chess.Start(), "1. {none} *", typed.English); !errors.Is(err, pasted.ErrNothing) {
		t.Errorf("no moves gave %v", err)
	}
}

func FuzzFind(f *testing.F) {
	for text := range movesInChat {
		f.Add(text, uint8(0))
	}
	f.Add("e4, e5, .A3  'A6 00000", uint8(0))
	for i, text := range dresses {
		f.Add(text+" 2. Nf3 (2. d4) Nc6", uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, letters uint8) {
		n := typed.Notations()[int(letters)%len(typed.Notations())]
		found, findErr := pasted.Find(text, n)
		line, movesErr := pasted.Moves(chess.Start(), text, n)
		for _, c := range []struct {
			pasted.Chess
			err error
		}{{found, findErr}, {line, movesErr}} {
			if bad, is := errors.AsType[*pasted.BadMove](c.err); is && (!bad.Good.Equal(c.Line) || bad.Reading.Verdict == typed.Play) {
				t.Errorf("%q breaks off at %+v, but gives %s", text, bad, written(c.Line, nil))
			} else if c.err == nil && (c.Ply < 0 || c.Ply > c.Line.Len() || len(c.Notes) > c.Line.Len()+1) {
				t.Errorf("%q gives ply %d and %d notes for %d moves", text, c.Ply, len(c.Notes), c.Line.Len())
			}
		}
	})
}

// BenchmarkHostile searches the longest texts that make for the most work.
func BenchmarkHostile(b *testing.B) {
	for name, unit := range map[string]string{
		"game": "Nf3 Nf6 Ng1 Ng8 ", "loose": "nf3 nf6 ng1 ng8 ", "false-starts": "Sf6 no ", "asides": "1. e4 no 7. ", "nested": "1. e4 (",
		"variations": "e4 (d4) ", "tags": `[A "`, "ranks": "8/", "links": "a.bc/", "braces": "{", "word": "e", "pairs": "e4 e5 no ",
	} {
		text := strings.Repeat(unit, pasted.MaxText/len(unit))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = pasted.Find(text, typed.German)
			}
		})
		b.Run(name+"-as-line", func(b *testing.B) {
			for b.Loop() {
				_, _ = pasted.Moves(chess.Start(), text[:4000], typed.German)
			}
		})
	}
}
