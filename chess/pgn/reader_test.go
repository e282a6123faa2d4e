package pgn_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf16"

	"pawnpost/chess"
	"pawnpost/chess/pgn"
)

const (
	shuffledFEN = `[FEN "4k3/8/8/8/8/8/8/RK4R1 w GA - 0 1"]`
	endgameFEN  = `[FEN "4k3/P7/8/3pP3/8/8/8/R3K2R w KQ d6 0 30"]`
)

// quirks pairs an input with the exported moves of its games, joined by " | ".
var quirks = []struct{ name, text, want string }{
	{"nothing", " \n{only a remark}\n", ""},
	{"no spaces", "1.e4{a}e5(1...c5$1$14)2.Nf3!?*", "1. e4 { a } 1... e5 (1... c5 $1 $14) 2. Nf3 $5 *"},
	{"no numbers", "e4 e5 Nf3", "1. e4 e5 2. Nf3 *"},
	{"no dots", "1 e4 e5 2Nf3, Nc6", "1. e4 e5 2. Nf3 Nc6 *"},
	{"both comment styles", "{first} 1. e4 ; a {b\n{c ; d\n  e} e5 *", "{ first } 1. e4 { a (b c ; d e } 1... e5 *"},
	{"escape lines", "%one {\n[Event \"a\"]\n%two\n1. e4\n% d4 (\ne5 *", "1. e4 e5 *"},
	{"remarks about the file", "; saved today\n{x}\n[Event \"a\"] ; here\n[Site \"b\"]\n\n{y} 1. e4 *", "{ y } 1. e4 *"},
	{"a comment after the result", "1. e4 1-0 {resigns}\n\n{next} 1. d4 *", "1. e4 { resigns } 1-0 | { next } 1. d4 *"},
	{"a comment that quotes a tag", "1. e4 {see\n\n[Event \"a\"]\nthere} e5 *", `1. e4 { see [Event "a"] there } 1... e5 *`},
	{"a list in a comment", "1. e4 {Plans:\n\n1. Attack\n\n2. Win} e5 *", "1. e4 { Plans: 1. Attack 2. Win } 1... e5 *"},
	{"nested variations", "1. e4 ({or} 1. d4 d5 (1... f5 (1... g6))) (1. c4) e5 *", "1. e4 ({ or } 1. d4 d5 (1... f5 (1... g6))) (1. c4) 1... e5 *"},
	{"an illegal move in a variation", "1. e4 (1. d4 Ke7 (c5) 2. c4) e5 *", "1. e4 (1. d4 { Ke7 ( c5 ) 2 c4 }) 1... e5 *"},
	{"prose in parentheses", "(intro) 1. e4 (best of 3) () e5 *", "{ intro } 1. e4 { best of 3 } 1... e5 *"},
	{"a result in a variation", "1. e4 (1. f3 e5 0-1) e5 1-0", "1. e4 (1. f3 e5) 1... e5 1-0"},
	{"suffixes", "1. e4! e5? 2. f4!! f5?? 3. g4 !? g5?!", "1. e4 $1 e5 $2 2. f4 $3 f5 $4 3. g4 $5 g5 $6 *"},
	{"glyphs", "1. e4 += e5± 2. f4N f5 -+ 3. Qh5++- $18", "1. e4 $14 e5 $16 2. f4 $146 f5 $19 3. Qh5+ $18 *"},
	{"null moves", "1. e4 -- 2. d4 Z0 3. 0000 e5 *", "1. e4 -- 2. d4 -- 3. -- e5 *"},
	{"coordinates", "1. e2-e4 g8f6 2. Ng1-f3 b8-c6", "1. e4 Nf6 2. Nf3 Nc6 *"},
	{"figurines", "1. ♘f3 e5 2. ♘×e5 ♝b4", "1. Nf3 e5 2. Nxe5 Bb4 *"},
	{"e.p. apart", endgameFEN + "30. exd6 e.p. Kd7", "30. exd6 Kd7 *"},
	{"e.p. joined", endgameFEN + "30. exd6e.p. Kd7", "30. exd6 Kd7 *"},
	{"e.p. in parentheses", endgameFEN + "30. exd6(e.p.) Kd7", "30. exd6 Kd7 *"},
	{"promotion", endgameFEN + "30. a8Q† (30. a8/R) (30. a7a8n)", "30. a8=Q+ (30. a8=R+) (30. a8=N) *"},
	{"castling", endgameFEN + "30. 0-0 (30. o-o-o) (30. O–O) (30. OO) 1-0", "30. O-O (30. O-O-O) (30. O-O) (30. O-O) 1-0"},
	{"typesetting", "1.\u00a0e4\u2009{a} 1…e5\u200b 2.\u00a0Ng1—f3 ½–½", "1. e4 { a } 1... e5 2. Nf3 1/2-1/2"},
	{"Windows-1252 typesetting", "1.\xa0e4 {\x93gro\xdfe\x94} 1\x85e5 \xbd\x96\xbd", "1. e4 { “große” } 1... e5 1/2-1/2"},
	{"a code block", "```\n1. e4 e5 0−1\n```\x1a", "1. e4 e5 0-1"},
	{"the result only in its tag", "[Result \"½-½\"]\n1. e4", "1. e4 1/2-1/2"},
	{"a double forfeit", "[Result \"0-0\"]\n\n0-0\n\n1. d4", "* | 1. d4 *"},
	{"no results or blank lines", "[Event \"a\"]\n1. e4\n[Event \"b\"]\n1. d4", "1. e4 * | 1. d4 *"},
	{"no tags or results", "1. e4 e5\n\n1. d4 d5\n1. c4", "1. e4 e5 * | 1. d4 d5 * | 1. c4 *"},
	{"no moves", "[Event \"a\"]\n[Result \"1-0\"]\n\n[Event \"b\"]\n\n1. e4", "1-0 | 1. e4 *"},
	{"one line", `[Event "a"][Site "b"] 1. e4 1-0 [Event "c"] 1. d4 0-1`, "1. e4 1-0 | 1. d4 0-1"},
	{"joined files", "\ufeff[Event \"a\"]\n1. e4 1-0\ufeff[Event \"b\"]\n1. d4 *", "1. e4 1-0 | 1. d4 *"},
	{"Black to move", `[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 0 0"] 1... Kd7 2. Ra7+`, "1... Kd7 2. Ra7+ *"},
	{"Chess960 without a Variant tag", shuffledFEN + "1. O-O-O", "1. O-O-O *"},
	{"past an automatic draw", `[FEN "4k3/8/8/8/8/8/8/4K3 w - - 150 90"] 90. Kd1 Kd8`, "90. Kd1 Kd8 *"},
}

func allMoves(t failer, games []pgn.Game) string {
	var moves []string
	for _, game := range games {
		moves = append(moves, movetext(t, game))
	}
	return strings.Join(moves, " | ")
}

func TestQuirks(t *testing.T) {
	for _, c := range quirks {
		t.Run(c.name, func(t *testing.T) {
			if got := allMoves(t, mustRead(t, c.text)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			games, bad := readAll(t, iotest.OneByteReader(strings.NewReader(c.text)))
			if got := allMoves(t, games); got != c.want || bad != nil {
				t.Errorf("byte by byte: %s, %v", got, bad)
			}
		})
	}
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return string(encoded)
}

func TestEverySavedFormReadsAlike(t *testing.T) {
	const clean = "[White \"Réti\"]\n\n1. Nf3 ; très\n{bien\n€} d5 *\n\n[White \"b\"]\n\n1. e5 *\n"
	for name, text := range map[string]string{
		"UTF-8":        clean,
		"BOM":          "\ufeff" + clean,
		"CR":           strings.ReplaceAll(clean, "\n", "\r"),
		"CRLF":         strings.ReplaceAll(clean, "\n", "\r\n"),
		"Windows-1252": strings.NewReplacer("é", "\xe9", "è", "\xe8", "€", "\x80").Replace(clean),
		"UTF-16LE":     inUTF16("\ufeff"+clean, binary.LittleEndian),
		"UTF-16BE":     inUTF16("\ufeff"+clean, binary.BigEndian),
	} {
		games, bad := readAll(t, iotest.OneByteReader(strings.NewReader(text)))
		if got := allMoves(t, games); got != "1. Nf3 { très bien € } 1... d5 *" || games[0].Tag("white") != "Réti" {
			t.Errorf("%s: read %s, %+v", name, got, games)
		}
		if len(bad) != 1 || bad[0].Line != 9 {
			t.Errorf("%s: refused %v, want line 9", name, bad)
		}
	}
}

func TestUnmarkedUTF16KeepsWesternLetters(t *testing.T) {
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		games := mustRead(t, inUTF16("[White \"Réti\"]\r\n\r\n1. Nf3 {très bien} *", order))
		if got := allMoves(t, games); got != "1. Nf3 { très bien } *" || games[0].Tag("White") != "Réti" {
			t.Errorf("%s: read %s, %+v", order, got, games)
		}
	}
}

func TestTagValues(t *testing.T) {
	for text, want := range map[string]string{
		`[Event "a \"b\" \\ c"]`:        `a "b" \ c`,
		`[Event "The "Immortal" Game"]`: `The "Immortal" Game`,
		`[Event "a ["b"] c"]`:           `a ["b"] c`,
		`[Event "C:\games\"][Site "x"]`: `C:\games\`,
		`[Event "a] {b} ; c"]`:          `a] {b} ; c`,
		"[ Event\u00a0\"a\"\t]":         "a",
		`[Event"a"] [Event "b"]`:        "a",
		`[My-Tag "x"] [Event "a"]`:      "a",
	} {
		games := mustRead(t, text+"\n1. e4 *")
		if len(games) != 1 || games[0].Tag("Event") != want || games[0].Line.Len() != 1 {
			t.Errorf("%s: read %+v, want %s", text, games, want)
		}
	}
}

func TestVariantNames(t *testing.T) {
	for want, names := range map[chess.Variant][]string{
		chess.Standard: {"", "Standard", "chess", "Normal", "From Position"},
		chess.Chess960: {"Chess960", "chess 960", "Fischerandom", "Fischer Random Chess", "FRC", "wild/fr", "Freestyle"},
	} {
		for _, name := range names {
			if got := mustRead(t, `[Variant "`+name+`"] 1. e4`)[0].Line.Start().Variant(); got != want {
				t.Errorf("%q is %s, want %s", name, got, want)
			}
		}
	}
}

func TestClocks(t *testing.T) {
	for comment, want := range map[string]pgn.Note{
		"[%clk 1:02:03]":                {Clock: time.Hour + 2*time.Minute + 3*time.Second, HasClock: true},
		"[%clk 0:00:00]":                {HasClock: true},
		"[%clk\n02:59.9]":               {Clock: 179900 * time.Millisecond, HasClock: true},
		"[%eval 0.3] [%clk 336:00:00]!": {Comment: "[%eval 0.3] !", Clock: 336 * time.Hour, HasClock: true},
		"[%clk soon]":                   {Comment: "[%clk soon]"},
		"[%clk 0:-1:00]":                {Comment: "[%clk 0:-1:00]"},
	} {
		if got := mustRead(t, "1. e4 {"+comment+"} e5")[0].Notes; !sameNotes(got, pgn.Notes{1: want}) {
			t.Errorf("%q: %+v, want %+v", comment, got, want)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, c := range quirks {
		f.Add(c.text)
	}
	for _, c := range pasted {
		f.Add(c.text)
	}
	for _, c := range badGames {
		f.Add(c.text + "\n\n" + goodGame)
	}
	f.Add(inUTF16("\ufeff1. e4 {[%clk 0:01:02.5]} *", binary.LittleEndian))
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > 2000 {
			t.Skip("escaping could take so long a text over a limit")
		}
		games, bad := readAll(t, strings.NewReader(text))
		for _, game := range games {
			reimport(t, game)
		}
		slowGames, slowBad := readAll(t, iotest.OneByteReader(strings.NewReader(text)))
		if allMoves(t, games) != allMoves(t, slowGames) || !slices.EqualFunc(bad, slowBad, func(a, b *pgn.Error) bool { return a.Error() == b.Error() }) {
			t.Fatalf("reading byte by byte differs: %v and %v", bad, slowBad)
		}
	})
}
