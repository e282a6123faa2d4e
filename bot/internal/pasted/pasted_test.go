package pasted_test

import (
	"errors"
	"net/url"
	"strings"
	"testing"

	"pawnpost/bot/internal/pasted"
	"pawnpost/chess"
)

const fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"

var (
	joined  = strings.ReplaceAll(fen, " ", "_")
	dresses = []string{
		fen, joined, "`" + fen + "`", "```fen\n" + fen + "\n```", "||" + fen + "||", "**FEN:** “" + fen + "”.", "fen=" + joined,
		strings.ReplaceAll(fen, " ", `\_`), `[FEN "` + fen + `"]`, "`[fen “" + fen + "”]`",
		`[Site "https://lichess.org/abcdefgh"] [FEN "` + fen + `"] [SetUp "1"]`,
		"https://lichess.org/analysis/standard/" + joined + "?color=black",
		"<https://lichess.org/analysis/fromPosition/" + joined + "#0>",
		"[this one](https://lichess.org/editor/" + joined + ")",
		"lichess.org/analysis/" + strings.ReplaceAll(fen, " ", "%20"),
		"https://lichess.org/editor?fen=" + fen,
		"https://lichess.org/?fen=" + joined + "#friend",
		"https://www.chess.com/analysis?tab=analysis&fen=" + url.QueryEscape(fen) + "&flip=true",
		"www.chess.com/practice/custom?color=white&fen=" + url.PathEscape(fen),
		"https://www.chess.com/analysis?pgn=&fen=" + url.QueryEscape(fen),
		"https://www.chess.com/analysis?fen=" + url.QueryEscape(fen) + "&pgn=Nf3",
		"https://www.chess.com/analysis?pgn=" + url.QueryEscape(`[FEN "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"] 1... e5`),
		"https://lichess.org/analysis/pgn/e4_e5",
		"https://lichess.org/analysis/pgn/1.e4+e5+2.Nf3#2",
		"https://www.chess.com/analysis?pgn=" + url.QueryEscape("1. e4 e5 *"),
	}
)

func TestEveryDressGivesTheSamePosition(t *testing.T) {
	for _, text := range dresses {
		if p, err := pasted.Position(text, chess.Standard); err != nil || p.FEN() != fen {
			t.Errorf("%s: got %v, %v", text, p, err)
		}
	}
}

func TestALinkOrTagCanNameChess960(t *testing.T) {
	const shuffled = "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1"
	inLink, tags := strings.ReplaceAll(shuffled, " ", "_"), `[Variant "Chess960"] [FEN "`+shuffled+`"]`
	for text, named := range map[string]bool{
		"https://lichess.org/analysis/chess960/" + inLink:                      true,
		"https://lichess.org/editor/" + inLink + "?variant=chess960":           true,
		"https://www.chess.com/analysis?pgn=" + url.QueryEscape(tags+" 1. e4"): true,
		tags:     true,
		shuffled: false,
		"https://lichess.org/analysis/standard/" + inLink:  false,
		`[Event "Chess960 club"] [FEN "` + shuffled + `"]`: false,
	} {
		if p, err := pasted.Position(text, chess.Standard); (err == nil) != named || named && p.Variant() != chess.Chess960 {
			t.Errorf("%s: got %v, %v", text, p, err)
		}
	}
}

func TestOtherLinksAreToldSo(t *testing.T) {
	for link, want := range map[string]error{
		"https://lichess.org/abcdefgh/black#12":           pasted.ErrNoPosition,
		"https://www.chess.com/game/live/123456":          pasted.ErrNoPosition,
		"lichess.org/study/abcdefgh/ijklmnop":             pasted.ErrNoPosition,
		"chess.com":                                       pasted.ErrNoPosition,
		"https://lichess.org/analysis/pgn/e5":             pasted.ErrBadMoves,
		"https://www.chess.com/analysis?pgn=":             pasted.ErrNoPosition,
		"https://lichess.org/analysis/bughouse/" + joined: pasted.ErrOtherVariant,
	} {
		if _, err := pasted.FEN(link); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", link, err, want)
		}
	}
}

func FuzzPosition(f *testing.F) {
	for _, text := range dresses {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := pasted.Position(text, chess.Chess960)
		if err != nil {
			return
		}
		if again, err := pasted.Position(p.FEN(), chess.Chess960); err != nil || again != p {
			t.Errorf("%q gives %v, and that gives %v, %v", text, p, again, err)
		}
	})
}
