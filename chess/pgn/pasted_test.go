package pgn_test

import (
	"strings"
	"testing"
	"testing/iotest"
)

const (
	beforeCastling = "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7"
	noPointsTag    = "[Result \"0-0\"]\n\n"
)

// pasted pairs what people and web pages write with the exported moves, or with the words of the refusal.
var pasted = []struct{ text, want, refused string }{
	{text: noPointsTag + beforeCastling + " 0-0", want: beforeCastling + " *"},
	{text: noPointsTag + beforeCastling + " 0 - 0 {both left}\n\n[Event \"b\"]\n1. d4 *", want: beforeCastling + " { both left } * | 1. d4 *"},
	{text: noPointsTag + beforeCastling + " 4. 0-0 0-0", want: beforeCastling + " 4. O-O *"},
	{text: noPointsTag + beforeCastling + " 4. 0-0 0-0 0-0", want: beforeCastling + " 4. O-O O-O *"},
	{text: noPointsTag + beforeCastling + " 4. 0-0", want: beforeCastling + " 4. O-O *"},
	{text: beforeCastling + " 4.0-0 0–0", want: beforeCastling + " 4. O-O O-O *"},
	{text: "1. e4 --+\n\n1. d4 +--\n\n1. c4 -:+\n\n1. f4 -:-", want: "1. e4 0-1 | 1. d4 1-0 | 1. c4 0-1 | 1. f4 *"},
	{text: "1. e4 0.5-0.5\n1. d4 0,5 : 0,5\n1. c4 ½ – ½\n1. f4 =-=", want: "1. e4 1/2-1/2 | 1. d4 1/2-1/2 | 1. c4 1/2-1/2 | 1. f4 1/2-1/2"},
	{text: "1. e4 1 - 0\n1. d4 0 - 1\n1. c4 1F-0F\n1. f4 1/2-0", want: "1. e4 1-0 | 1. d4 0-1 | 1. c4 1-0 | 1. f4 *"},
	{text: beforeCastling + " 1.0-0.0\n\n" + beforeCastling + " 0.0 - 1.0", want: beforeCastling + " 1-0 | " + beforeCastling + " 0-1"},
	{text: `[FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"] 1.0-0 Kd7`, want: "1. O-O Kd7 *"},
	{text: "1. e4 1  -  0\n1. d4 1/2  :  1/2", want: "1. e4 1-0 | 1. d4 1/2-1/2"},
	{text: "1. e4<br>e5 ; solid<BR />2. f4 ; bold<br>1-0", want: "1. e4 e5 { solid } 2. f4 { bold } 1-0"},
	{text: "1. e4 ; a<br>b\n*", want: "1. e4 { a<br>b } *"},
	{text: "1.&#160;e4&#xA0;e5", want: "1. e4 e5 *"},
	{text: "1. e4 1-0 (forfeit)\n", want: "1. e4 { forfeit } 1-0"},
	{text: "[Result \"+/-\"]\n\n[Result \"0.5 - 0.5\"]\n\n[Result \"--+\"]", want: "1-0 | 1/2-1/2 | 0-1"},
	{text: "[PGN initialHalfmove=3][Event \"a\"]\n1. e4 *[/PGN]", want: "1. e4 *"},
	{text: "[quote=\"Ann\"][code]1. e4 e5[/code][/quote]", want: "1. e4 e5 *"},
	{text: "[Code \"B12\"]\n[PGN \"x\"]\n1. e4 *", want: "1. e4 *"},
	{text: "```pgn\n[Event \"a\"]\n1. e4 *\n```\n~~~text\n1. d4 *\n~~~", want: "1. e4 * | 1. d4 *"},
	{text: `<p class="a">[Event "a"]<br>[Site "b"]<BR/><br />1.&nbsp;e4 e5<br>2. f4 1-0<br>1. d4</p>`, want: "1. e4 e5 2. f4 1-0 | 1. d4 *"},
	{text: `[Variant "Regular"] 1. e4 * [Variant "Odds Chess"] 1. d4 *`, want: "1. e4 * | 1. d4 *"},
	{text: `[FEN "4k3/8/8/8/8/8/8/R3K3 w KQkq e6 0 1"] 1. O-O-O`, want: "1. O-O-O *"},
	{text: `[FEN "4k3/8/8/8/8/8/8/R5K1 w KQkq - 0 1"] 1. O-O-O`, refused: "illegal move O-O-O"},
	{text: `[FEN "4k3/8/8/8/8/8/8/R3K3 w KQx - 0 1"] 1. Ra2`, refused: "'x' in the castling field"},
	{text: "1. 5254 5755 2. 7163 7866 3. 61-52 6857 4. 5171", want: beforeCastling + " 4. O-O *"},
	{text: endgameFEN + "30. 17184", want: "30. a8=N *"},
	{text: `[FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1112"] 1112 Ra7`, want: "1112. Ra7 *"},
	{text: "1. 5255 1-0", refused: "5255 in numeric notation"},
	{text: "1. 52 54 2. 57 55 1-0", refused: "numbers where the moves should be"},
	{text: "1. e4 e5 2. Sf3", refused: "piece letter is not English"},
	{text: "1. e4 d5 2. exd5 Dxd5+", refused: "piece letter is not English"},
	{text: "1. Кf3", refused: "piece letter is not English"},
	{text: endgameFEN + "30. a8=D", refused: "piece letter is not English"},
	{text: `[Variant "Crazyhouse"] 1. S@f3`, refused: "piece letter is not English"},
	{text: "1. e4 e5 2. Re2", refused: "if R stands for the king"},
	{text: "1. Kf3", refused: "if K stands for the knight"},
	{text: "1. Pf3 d5 2. g3", refused: "P can be a pawn or a knight"},
	{text: "1. Pe4 Pe5 2. Pf3", want: "1. e4 e5 2. f3 *"},
}

func TestPastedGames(t *testing.T) {
	for _, c := range pasted {
		games, bad := readAll(t, iotest.OneByteReader(strings.NewReader(c.text)))
		if got := allMoves(t, games); got != c.want || (c.refused == "") != (bad == nil) || bad != nil && !strings.Contains(bad[0].Error(), c.refused) {
			t.Errorf("%q\nread %s and refused %v\nwant %s%s", c.text, got, bad, c.want, c.refused)
		}
	}
}
