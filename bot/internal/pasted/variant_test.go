package pasted_test

import (
	"errors"
	"net/url"
	"strings"
	"testing"

	"pawnpost/bot/internal/pasted"
	"pawnpost/chess"
	"pawnpost/chess/typed"
)

const (
	pocketed = "r3k3/8/8/8/8/8/8/4K2Q~[Nq] w q - 0 9"
	counted  = "r3k3/8/8/8/8/8/8/4K2R w K - 3+2 0 9"
	plainFEN = "r3k3/8/8/8/8/8/8/4K2R w - - 0 9"
)

func inLink(fen string) string { return strings.ReplaceAll(fen, " ", "_") }

func TestAVariantsFENInEveryDress(t *testing.T) {
	for _, c := range []struct {
		variant       chess.Variant
		written, want string
	}{
		{chess.Crazyhouse, pocketed, pocketed},
		{chess.Crazyhouse, "r3k3/8/8/8/8/8/8/4K2Q~/Nq w q - 0 9", pocketed},
		{chess.Crazyhouse, "r3k3/8/8/8/8/8/8/4K2R[] w - - 0 9", "r3k3/8/8/8/8/8/8/4K2R[] w - - 0 9"},
		{chess.Crazyhouse, "r3k3/8/8/8/8/8/8/4K2Q~ w - - 0 9", "r3k3/8/8/8/8/8/8/4K2Q~[] w - - 0 9"},
		{chess.ThreeCheck, counted, counted},
		{chess.ThreeCheck, "r3k3/8/8/8/8/8/8/4K2R w K - 0 9 +0+1", counted},
	} {
		for _, text := range []string{
			c.written, "`" + c.written + "`", "[" + c.written + "]", `[FEN "` + c.written + `"]`, `[Variant "From Position"] [FEN "` + c.written + `"]`,
			"https://lichess.org/analysis/" + c.variant.String() + "/" + inLink(c.written) + "?color=white",
			"<https://lichess.org/editor/" + inLink(c.written) + ">",
			"https://lichess.org/editor?fen=" + url.QueryEscape(c.written),
		} {
			if p, err := pasted.Position(text, chess.Standard); err != nil || p.Variant() != c.variant || p.FEN() != c.want {
				t.Errorf("Position(%s): got %v, %v", text, p, err)
			}
			found, err := pasted.Find("Look: "+text+"\n9. Kf2 Kd7", typed.English)
			if err != nil || found.Line.Start().Variant() != c.variant || found.Line.Start().FEN() != c.want || found.Ply != 2 {
				t.Errorf("Find(%s): got %v and %d plies, %v", text, found.Line, found.Ply, err)
			}
		}
	}
}

func TestPiecesAloneKeepTheirPockets(t *testing.T) {
	for _, want := range []string{"4k3/8/8/8/8/8/8/4K3[Nq]", "4k3/8/8/8/8/8/8/4K3[]"} {
		for _, text := range []string{want, "[" + want + "]", "lichess.org/editor/" + want + "."} {
			if got, err := pasted.FEN(text); got != want {
				t.Errorf("FEN(%s): got %s, %v", text, got, err)
			}
			if found, err := pasted.Find(text, typed.English); err != nil || found.Line.Start().FEN() != want+" w - - 0 1" {
				t.Errorf("Find(%s): got %v, %v", text, found.Line, err)
			}
		}
	}
}

func TestLinksAndTagsNameEachVariant(t *testing.T) {
	for i, name := range []string{"kingOfTheHill", "threeCheck", "crazyhouse", "atomic", "antichess", "horde", "racingKings"} {
		want := (chess.KingOfTheHill + chess.Variant(i)).Start()
		for _, text := range []string{
			"https://lichess.org/analysis/" + name + "/" + inLink(want.FEN()),
			"https://lichess.org/editor/" + inLink(want.FEN()) + "?variant=" + name,
			`[Variant "` + want.Variant().Title() + `"] [FEN "` + want.FEN() + `"]`,
			`[Variant "` + want.Variant().Title() + `"] ` + "from `" + want.FEN() + "`",
		} {
			if found, err := pasted.Find(text, typed.English); err != nil || found.Line.Start() != want {
				t.Errorf("Find(%s): got %v, %v", text, found.Line, err)
			}
			if p, err := pasted.Position(text, chess.Standard); !strings.Contains(text, "from") && (err != nil || p != want) {
				t.Errorf("Position(%s): got %v, %v", text, p, err)
			}
		}
	}
}

func TestMovesOfAVariant(t *testing.T) {
	for _, c := range []struct {
		asked    chess.Variant
		notation typed.Notation
		text     string
		variant  chess.Variant
		last     string
	}{
		{chess.Standard, typed.English, "I played 1. e4 d5 2. exd5 Qxd5 3. @e4 P@e6 and lost", chess.Crazyhouse, "P@e6"},
		{chess.Standard, typed.English, `[White "Ann"] 1. e4 Nf6 2. Nc3 Nxe4 3. Nxe4 @d5 4.N@f3`, chess.Crazyhouse, "N@f3"},
		{chess.Standard, typed.English, "1. e4 d5 2. exd5 Qxd5 3. Nc3 @e4", chess.Crazyhouse, "P@e4"},
		{chess.Standard, typed.English, "https://lichess.org/analysis/pgn/e4_d5_exd5_Qxd5_@e4", chess.Crazyhouse, "P@e4"},
		{chess.Crazyhouse, typed.Dutch, "1. e4 Pf6 2. Pc3 Pxe4 3. Pxe4 @d5 4. P@f3", chess.Crazyhouse, "N@f3"},
		{chess.Atomic, typed.English, "1. Nf3 a6 2. Ne5 a5 3. Nxd7#", chess.Atomic, "e5d7"},
		{chess.Atomic, typed.English, `[White "Ann"] 1. Nf3 a6`, chess.Atomic, "a7a6"},
		{chess.Atomic, typed.English, "https://lichess.org/analysis/pgn/e4_e5", chess.Atomic, "e7e5"},
		{chess.Horde, typed.English, "1. e5 d6", chess.Horde, "d7d6"},
		{chess.Antichess, typed.English, "8/P7/8/8/8/8/8/7k w - - 0 1 1. a8=K", chess.Antichess, "a7a8k"},
		{chess.Standard, typed.English, "1. e4 e5, says @e4", chess.Standard, "e7e5"},
	} {
		found, err := pasted.FindIn(c.asked, c.text, c.notation)
		if err != nil || found.Line.Start().Variant() != c.variant || found.Line.LastMove().String() != c.last {
			t.Errorf("%s: got %v, %v", c.text, found.Line.Moves(), err)
		}
	}
}

func TestAContradictionIsRefused(t *testing.T) {
	for _, c := range []struct {
		asked chess.Variant
		text  string
		want  string
	}{
		{chess.Atomic, pocketed, "that is Crazyhouse, not Atomic"},
		{chess.Chess960, counted, "that is Three-check, not Chess960"},
		{chess.Horde, "lichess.org/analysis/atomic/" + inLink(plainFEN), "that is Atomic, not Horde"},
		{chess.Horde, `[Variant "Atomic"] [FEN "` + plainFEN + `"]`, "that is Atomic, not Horde"},
		{chess.Standard, `[Variant "Atomic"] [FEN "` + counted + `"]`, "that is Three-check, not Atomic"},
	} {
		_, findErr := pasted.FindIn(c.asked, c.text, typed.English)
		_, positionErr := pasted.Position(c.text, c.asked)
		for _, err := range []error{findErr, positionErr} {
			if m, is := errors.AsType[*pasted.Mismatch](err); !is || m.Error() != c.want {
				t.Errorf("%s: got %v, want %s", c.text, err, c.want)
			}
		}
	}
}

func TestAFaultyFENIsToldItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"4k3/8/8/8/8/8/8/4K3[Nq w - - 0 1":    "the pockets need a ]",
		"4k3/8/8/8/8/8/8/4K3[K] w - - 0 1":    "in the pockets",
		"4k3/8/8/8/8/8/8/4K3 w - - 4+1 0 1":   "the count of checks",
		"4k3/8/8/8/8/8/8/8/4K3 w - - 0 1":     "needs 8 ranks",
		"4k3/8/8/8/8/8/8/4K3 w - - 0 1 +12+0": "the count of checks",
	} {
		if _, err := pasted.Find(text, typed.English); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestTalkMakesNoVariant(t *testing.T) {
	const pieces = "r3k3/8/8/8/8/8/8/4K2R"
	for text, plies := range map[string]int{
		plainFEN + " 1+1":                      0,
		pieces + " w - - 1+1":                  0,
		pieces + " w - - 10+0 rapid":           0,
		pieces + "[note]":                      0,
		pieces + "[1]":                         0,
		"[fen]" + pieces + "[/fen]":            0,
		`[Event "Variant: Horde"] ` + plainFEN: 0,
		"1. e4 e5 2. Nf3 @a1":                  3,
		"@d4 1. e4 e5":                         2,
		"1. e4 d5 2. exd5 Qxd5 @Ann":           4,
	} {
		if found, err := pasted.Find(text, typed.English); err != nil || found.Line.Start().Variant() != chess.Standard || found.Ply != plies {
			t.Errorf("%s: got %v and %d plies, %v", text, found.Line, found.Ply, err)
		}
	}
	if p, err := pasted.Position(`[Event "Variants: Atomic night"] [FEN "`+plainFEN+`"]`, chess.Standard); err != nil || p.Variant() != chess.Standard {
		t.Errorf("an event's name gave %v, %v", p.Variant(), err)
	}
}

func TestAskingForThreeCheckReadsACountWithoutCounters(t *testing.T) {
	found, err := pasted.FindIn(chess.ThreeCheck, "r3k3/8/8/8/8/8/8/4K2R w - - 1+3", typed.English)
	if err != nil || found.Line.Start().ChecksGiven(chess.White) != 2 {
		t.Errorf("got %v, %v", found.Line, err)
	}
}

func TestADropOutsideCrazyhouseIsABadMove(t *testing.T) {
	for _, c := range []struct {
		asked chess.Variant
		text  string
	}{
		{chess.Standard, `[Variant "Standard"] 1. e4 d5 2. exd5 Qxd5 3. @e4`},
		{chess.Standard, "1. e4 e5 2. Nf3 Nc6 3. @d4"},
		{chess.Atomic, "1. e4 d5 2. exd5 e6 3. @e4"},
	} {
		_, err := pasted.FindIn(c.asked, c.text, typed.English)
		if bad, is := errors.AsType[*pasted.BadMove](err); !is || bad.Good.Len() != 4 {
			t.Errorf("%s: got %v", c.text, err)
		}
	}
}
