package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"pawnpost/chess"
	"pawnpost/chess/pgn"
)

const goodGame = "[Event \"good\"]\n\n1. d4 {fine} d5 (1... f5) 1-0"

var badGames = []struct {
	name, text string
	line       int
	cause      error
	says       string
}{
	{"an illegal move", "[Event \"a\"]\n\n1. e4 e5\n2. Ke3 (2. f4 0-1) Nc6 {x} 1-0", 4, chess.ErrIllegalMove, "2. illegal move Ke3"},
	{"an illegal move and no result", "1. e4 e4", 1, chess.ErrIllegalMove, "1... illegal move e4"},
	{"an ambiguous move", "1. Nf3 a6 2. d3 a5 3. Nd2 *", 1, chess.ErrAmbiguousMove, "Nbd2 or Nfd2"},
	{"prose", "Here are my games", 1, chess.ErrMalformedMove, `"Here"`},
	{"a null move in check", "1. e4 f5 2. Qh5+ -- *", 1, chess.ErrIllegalMove, "null move"},
	{"a bad FEN", "[Event \"a\"]\n[FEN \"8/8/8/8/8/8/8/4K3 w - -\"]\n[Site \"b\"]\n\n1. Kd1 *", 2, nil, "Black has no king"},
	{"another variant", "[Event \"a\"]\n[Variant \"Bughouse\"]\n[Site \"b\"]\n\n1. e4 *", 2, pgn.ErrVariant, `"Bughouse"`},
	{"a broken tag", "[Event \"a\"]\n[White \"b\n[Site \"c\"]\n\n1. e4 *", 2, pgn.ErrSyntax, "tag"},
	{"an open comment", "[Event \"a\"]\n\n1. e4 {oops\ne5 1-0", 3, pgn.ErrSyntax, "no closing }"},
	{"an open comment and no result", "1. e4 {oops", 1, pgn.ErrSyntax, "no closing }"},
	{"an open variation", "[Event \"a\"]\n\n1. e4 (1. d4\nd5 1-0", 3, pgn.ErrSyntax, "no closing )"},
	{"a stray parenthesis", "1. e4 ) e5 *", 1, pgn.ErrSyntax, "closes no variation"},
}

func TestABadGameSpoilsNoOther(t *testing.T) {
	const moves = "1. d4 { fine } 1... d5 (1... f5) 1-0"
	for _, c := range badGames {
		for _, next := range []string{goodGame, moves} {
			games, bad := readAll(t, strings.NewReader(goodGame+"\n\n"+c.text+"\n\n"+next+"\n\n"+goodGame))
			if got := allMoves(t, games); got != moves+" | "+moves+" | "+moves || len(bad) != 1 {
				t.Errorf("%s: read %s and refused %v", c.name, got, bad)
				continue
			}
			if err := bad[0]; err.Game != 2 || err.Line != c.line+4 || c.cause != nil && !errors.Is(err, c.cause) || !strings.Contains(err.Error(), c.says) {
				t.Errorf("%s: %v, want game 2, line %d: %s", c.name, err, c.line+4, c.says)
			}
		}
		if games, bad := readAll(t, strings.NewReader(c.text)); len(games) != 0 || len(bad) != 1 {
			t.Errorf("%s, alone: read %d games and refused %v", c.name, len(games), bad)
		}
	}
}

func TestAnOpenCommentEndsAtTheNextGame(t *testing.T) {
	for _, next := range []string{"\n[Event \"b\"]\n\n1. d4 *", "\n[Event \"b\"]\n\n1. d4 ;}\n*", ` [Event "b"] 1. d4 {} *`} {
		games, bad := readAll(t, strings.NewReader("1. e4 {oops"+next))
		if len(games) != 1 || games[0].Tag("Event") != "b" || len(bad) != 1 {
			t.Errorf("%q: read %+v and refused %v", next, games, bad)
		}
	}
}

func TestLimits(t *testing.T) {
	var manyTags strings.Builder
	for i := range 300 {
		fmt.Fprintf(&manyTags, "[Tag%d \"x\"]\n", i)
	}
	for _, c := range []struct{ says, text string }{
		{"64 nested", "1. e4 " + strings.Repeat("(1. d4 ", 65) + strings.Repeat(")", 65)},
		{"64 nested", strings.Repeat("(", 100_000)},
		{"20000 plies", strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 5001)},
		{"20000 plies", "1. e4 " + strings.Repeat("(d4)", 20_000)},
		{"32 KiB of comment", "1. e4 {" + strings.Repeat("x", 33<<10) + "}"},
		{"32 KiB of comment", "1. e4 {" + strings.Repeat("long\n", 50_000) + "}"},
		{"32 KiB of comment", "1. e4 ;" + strings.Repeat("x", 100_000)},
		{"32 KiB of comment", "1. e4 " + strings.Repeat("{x}", 20_000)},
		{"4 KiB in a tag", `[Event "` + strings.Repeat("x", 5000) + `"]`},
		{"4 KiB in a tag", `[Event "` + strings.Repeat("x", 100_000) + `"]`},
		{"256 tags", manyTags.String()},
		{"255 bytes", strings.Repeat("é", 100_000)},
		{"8 MiB", "1. e4 " + strings.Repeat("{"+strings.Repeat(" ", 1<<10)+"}", 9<<10)},
	} {
		games, bad := readAll(t, strings.NewReader(c.text+"\n*\n\n"+goodGame))
		if len(games) != 1 || len(bad) != 1 || !errors.Is(bad[0], pgn.ErrLimit) || !strings.Contains(bad[0].Error(), c.says) {
			t.Errorf("%.20q: read %d games and refused %v, want one of each and %q", c.text, len(games), bad, c.says)
		}
	}
	reimport(t, mustRead(t, "1. e4 "+strings.Repeat("(1. d4 ", 64)+strings.Repeat(")", 64))[0])
}

func TestARefusalDoesNotWaitForTheGamesEnd(t *testing.T) {
	const size = 4 << 20
	for _, c := range [][2]string{{"", "("}, {"", "x"}, {"{", "x"}, {";", "x"}, {`[Event "`, "x"}, {"", "-- "}} {
		input := strings.NewReader(c[0] + strings.Repeat(c[1], size/len(c[1])))
		if _, err := pgn.NewReader(input).Next(); !errors.Is(err, pgn.ErrLimit) || size-input.Len() > 200<<10 {
			t.Errorf("%q: %v after %d bytes", c, err, size-input.Len())
		}
	}
}

func TestAFailedReadIsNotABadGame(t *testing.T) {
	failure := errors.New("disk gone")
	for _, cut := range []string{"", "1. e4 e5", "1. e4 e", "1. e4 {a", `[Event "a`} {
		reader := pgn.NewReader(io.MultiReader(strings.NewReader(goodGame+"\n"+cut), iotest.ErrReader(failure)))
		if _, err := reader.Next(); err != nil {
			t.Errorf("%q: the whole game before the failure gave %v", cut, err)
		}
		for range 2 {
			if _, err := reader.Next(); !errors.Is(err, failure) {
				t.Errorf("%q: %v, want %v", cut, err, failure)
			}
		}
	}
}
