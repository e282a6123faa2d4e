package typed_test

import (
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/typed"
)

const (
	start        = chess.StartFEN
	scandinavian = "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
	queenTakes   = "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2"
	castles      = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
	promotes     = "3r4/4P3/8/8/8/8/k7/4K3 w - - 0 1"
	passing      = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1"
	pawnOrBishop = "4k3/8/8/8/2p5/1P6/8/4KB2 w - - 0 1"
)

func TestSpellings(t *testing.T) {
	for _, c := range []struct {
		fen, want string
		texts     []string
	}{
		{start, "play Nf3", []string{
			"N f3", "Nf3 check", "Nf3 with check!", "Nf3??", "Nf3?!", "Nf3‼️", "Nf3…", "Nf3,", "Ngf3", "N1f3", "N-f3",
			"knight from g1 to f3", "Knight on g1 to f3", "g1 to f3", "from g1 to f3", "g1 knight to f3", "g-knight f3",
			"knight moves to f3", "knightf3", "knight f 3", "night to f3", "g1->f3", "g1 → f3", "g1—f3", "g1−f3",
			"Ｎｆ３", "N\u200bf3", "N\u00a0f3", "||Nf3||", "__*Nf3*__", "1. **Nf3**!", "```Nf3```", "```\nNf3\n```",
			"```chess\nNf3\n```", "# Nf3", "-# Nf3", "1) Nf3", "1 Nf3", "кf3", "♞ to f3",
		}},
		{start, "play e4", []string{"♟️e4", "♟\ufe0f e4", "e-pawn to e4", "E2-E4", "Е2-Е4", "e2 e4", "ｅ４"}},
		{start, "play c4", []string{"с4", "С4", "с2с4"}},
		{scandinavian, "play exd5", []string{
			"pawn takes d5", "e takes d5", "e4 takes d5", "e x d5", "EXD5", "e×d5", "ехd5", "ed5:", "exd", "e4d5",
			"pawn to d5", "xd5", "takes on d5", "pawn takes the pawn on d5",
		}},
		{queenTakes, "play Qxd5", []string{"queen takes d5", "queen captures pawn on d5", "Q:d5", "qd5", "2... Qxd5", "…Qxd5", "Ф:d5"}},
		{castles, "play O-O", []string{"short castle", "castle king side", "king's side castle", "castles short", "0–0", "О-О", "O - O", "00", "1. O-O+"}},
		{castles, "play O-O-O", []string{"castles queenside", "long castling", "castle on the queen-side", "OOO", "e1a1", "king to c1"}},
		{castles, "play Rb1", []string{"tower b1", "castle to b1", "Лb1"}},
		{castles, "ask Rg1 O-O", []string{"castle to g1"}},
		{promotes, "play e8=Q", []string{"e8 queen", "e8 = Q", "e8/Q", "e8♕", "pawn to e8 and promote to a queen", "e8 queen check"}},
		{promotes, "play exd8=N", []string{"ed=N", "exd8 knight", "e7d8n", "ed8=К"}},
		{passing, "play exd6", []string{"exd6 en passant", "exd6 (e.p.)", "exd6 e.p.+", "pawn takes d6", "e5d6"}},
		{pawnOrBishop, "play Bxc4", []string{"1. Bxc4+!", "bishop takes c4", "elephant c4", "♗c4"}},
		{pawnOrBishop, "play bxc4", []string{"**bxc4**", "pawn takes c4", "b3c4"}},
		{"4k3/8/8/8/8/8/8/1N2BK2 w - - 0 1", "play Nc3", []string{"b1c3", "b1-c3"}},
		{"4k3/8/8/8/8/8/8/5K1R w H - 0 1 960", "play Kg1", []string{"Kg1", "kg1", "f1g1"}},
		{"4k3/8/8/8/8/8/8/5K1R w H - 0 1 960", "play O-O", []string{"f1h1", "castle"}},
	} {
		p := position(t, c.fen)
		for _, text := range c.texts {
			if got := outcome(p, typed.Read(p, text, typed.Options{})); got != c.want {
				t.Errorf("%q: got %s, want %s", text, got, c.want)
			}
			if !typed.LooksLikeMove(text, typed.Options{}) {
				t.Errorf("%q does not look like a move", text)
			}
		}
	}
}

func TestQuestions(t *testing.T) {
	for _, c := range []struct {
		fen, text string
		question  typed.Question
		bare      string
		explicit  string
		reason    string
	}{
		{start, "Nf3 ?", typed.MaybeChat, "ask Nf3", "play Nf3", ""},
		{start, "**Nf3+?**", typed.MaybeChat, "ask Nf3", "play Nf3", ""},
		{start, "Nf3???", typed.MaybeChat, "ask Nf3", "play Nf3", ""},
		{start, "a 4", typed.MaybeChat, "ask a4", "play a4", ""},
		{start, "2d4", typed.MaybeChat, "ask d4", "play d4", ""},
		{start, "f3 knight", typed.MaybeChat, "ask Nf3", "play Nf3", ""},
		{scandinavian, "ed", typed.MaybeChat, "ask exd5", "play exd5", ""},
		{queenTakes, "queen takes pawn", typed.MaybeChat, "ask Qxd5", "play Qxd5", ""},
		{queenTakes, "QxP", typed.MaybeChat, "ask Qxd5", "play Qxd5", ""},
		{promotes, "edN", typed.MaybeChat, "ask exd8=N", "play exd8=N", ""},
		{passing, "en passant", typed.MaybeChat, "ask exd6", "play exd6", ""},
		{castles, "Ooo", typed.MaybeChat, "ask O-O-O", "play O-O-O", ""},
		{castles, "oo", typed.MaybeChat, "ask O-O", "play O-O", ""},
		{start, "knight takes f3", typed.TakesNothing, "ask Nf3", "ask Nf3", ""},
		{promotes, "exd8", typed.WhichPromotion, "ask exd8=Q exd8=R exd8=B exd8=N", "ask exd8=Q exd8=R exd8=B exd8=N", ""},
		{pawnOrBishop, "BXC4", typed.Ambiguous, "ask bxc4 Bxc4", "ask bxc4 Bxc4", ""},
		{pawnOrBishop, "takes c4", typed.Ambiguous, "ask bxc4 Bxc4", "ask bxc4 Bxc4", ""},
		{
			"1r2k3/8/8/8/2p5/1P6/8/1K3B2 w - - 0 1", "bxc4", typed.OtherReading, "ask Bxc4", "ask Bxc4",
			"Your pawn on b3 is pinned by the rook on b8. That move would leave your king in check.",
		},
		{"4k3/8/8/8/8/1P6/3B4/4K3 w - - 0 1", "b2b4", typed.OtherReading, "ask Bb4", "ask Bb4", "There is no piece on b2."},
		{queenTakes, "queen takes knight on d5", typed.OtherReading, "ask Qxd5", "ask Qxd5", "The piece on d5 is a pawn, not a knight."},
	} {
		p := position(t, c.fen)
		r := typed.Read(p, c.text, typed.Options{})
		if got := outcome(p, r); got != c.bare || r.Question != c.question || r.Reason.String() != c.reason {
			t.Errorf("%q: got %s, %q, %q; want %s, %q, %q", c.text, got, r.Question, r.Reason, c.bare, c.question, c.reason)
		}
		if got := outcome(p, typed.Read(p, c.text, typed.Options{Explicit: true})); got != c.explicit {
			t.Errorf("explicit %q: got %s, want %s", c.text, got, c.explicit)
		}
	}
}

func TestChatIsIgnored(t *testing.T) {
	chat := []string{
		"", " ", "a", "be", "bad", "ban", "bar", "face", "add", "fed", "cab", "exp", "1", "0", "c u", "ha", "haha", "he",
		"xD", "xd", "D:", "gg", "gg mate", "gl hf", "brb", "b4 you go", "g2g", "b2b", "f2f", "b4n", "gr8", "n1", "1v1",
		"o.o", "O_O", "0_0", "oooo", "1-0", "0-1", "5.00", "1 000", "12:00", "...", "?", "check", "mate", "queen",
		"takes", "nice knight", "knight on f3", "the e4 pawn", "gg :)", "🙂", ":)", "<@1234>", "<@1234> nice e4", "<@&1234> e4", "> e4 :)", "~~e4~~ 🙂", "5.00 🙂", "e4 🙂 e5",
		"Ke4 😱", ".move on", "?play again", "1500", "2143", "55-45", "8888", "3187", "45461",
		"e4 lol", "e4 or d4", "e4 e5 Nf3",
		`"e4"`, "“e4”", ">>> e4", ">e4", "**~~e4~~**", `<@1234> "e4"`, ":e4:", "e9", "i4", "да", "Ke4?", "gf", "dc",
		"\xff\xfe", "e4" + strings.Repeat("!", 300),
	}
	crowded := "r1r1k3/1P6/8/8/8/8/8/4K2R w K - 0 1"
	for _, n := range typed.Notations() {
		o := typed.Options{Notation: n}
		for _, text := range chat {
			for _, fen := range []string{start, castles, crowded} {
				p := position(t, fen)
				if got := outcome(p, typed.Read(p, text, o)); got != "ignore" {
					t.Errorf("%s %q in %s: got %s", n.Name(), text, fen, got)
				}
			}
			if typed.LooksLikeMove(text, o) {
				t.Errorf("%s %q looks like a move", n.Name(), text)
			}
		}
	}
}

func TestDoubtfulTextDoesNotLookLikeAMove(t *testing.T) {
	for _, text := range []string{"bc", "ooo", "Nf3?", "queen takes pawn"} {
		if typed.LooksLikeMove(text, typed.Options{}) || !typed.LooksLikeMove(text, typed.Options{Explicit: true}) {
			t.Errorf("%q should look like a move only when explicit", text)
		}
	}
}

func TestDecoratedAndNumericAttemptsLookLikeMoves(t *testing.T) {
	for _, text := range []string{"e4 :)", "e4 🙂", "<@123> e4", ".move Kf1", "4746", "7163", "57581", "1. 5254"} {
		if !typed.LooksLikeMove(text, typed.Options{}) {
			t.Errorf("%q should look like a move", text)
		}
	}
}

func TestExplicitText(t *testing.T) {
	for text, want := range map[string]string{
		`"Nf3"`: "play Nf3", "play Nf3": "play Nf3", "move my knight to f3": "play Nf3",
		"~~Nf3~~": "refuse", "": "refuse", "bc": "refuse", strings.Repeat("e4 ", 1<<20): "refuse",
	} {
		if got := outcome(chess.Start(), typed.Read(chess.Start(), text, typed.Options{Explicit: true})); got != want {
			t.Errorf("%.20q: got %s, want %s", text, got, want)
		}
	}
}

func TestNotations(t *testing.T) {
	p := position(t, "7k/8/8/8/8/2p5/3Q4/RNB1K3 w - - 0 1")
	for n, want := range map[typed.Notation]string{
		typed.English: "Kd1 Qd1 Ra2 Bb2 Nxc3", typed.Figurine: "♔d1 ♕d1 ♖a2 ♗b2 ♘xc3",
		typed.German: "Kd1 Dd1 Ta2 Lb2 Sxc3", typed.French: "Rd1 Dd1 Ta2 Fb2 Cxc3",
		typed.Spanish: "Rd1 Dd1 Ta2 Ab2 Cxc3", typed.Italian: "Rd1 Dd1 Ta2 Ab2 Cxc3",
		typed.Dutch: "Kd1 Dd1 Ta2 Lb2 Pxc3", typed.Russian: "Krd1 Fd1 La2 Sb2 Kxc3",
		"unknown": "Kd1 Qd1 Ra2 Bb2 Nxc3",
	} {
		var got []string
		for uci := range strings.FieldsSeq("e1d1 d2d1 a1a2 c1b2 b1c3") {
			m, err := p.ParseUCI(uci)
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, n.SAN(p, m))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %v, want %s", n, got, want)
		}
	}
	for _, c := range []struct {
		n          typed.Notation
		text, want string
	}{
		{typed.French, "Ra2", "refuse"}, {typed.French, "Kd1", "play Kd1"}, {typed.German, "Nxc3", "play Nxc3"},
		{typed.German, "sc3", "play Nxc3"}, {typed.English, "Sc3", "ask Nxc3"}, {typed.Russian, "Kd1", "refuse"},
		{typed.Russian, "Cb2", "play Bb2"}, {typed.Dutch, "Pa3", "play Na3"},
	} {
		if got := outcome(p, typed.Read(p, c.text, typed.Options{Notation: c.n})); got != c.want {
			t.Errorf("%s %q: got %s, want %s", c.n.Name(), c.text, got, c.want)
		}
	}
}

func TestCoordinatesPromoteInEnglish(t *testing.T) {
	p := position(t, promotes)
	for text, want := range map[string]string{"e7e8r": "play e8=R", "e8=T": "play e8=R", "e8=R": "refuse"} {
		if got := outcome(p, typed.Read(p, text, typed.Options{Notation: typed.French})); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	p := chess.Start()
	for _, text := range []string{"Nf3", "Bc4", "good luck, have fun"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				typed.Read(p, text, typed.Options{})
			}
		})
	}
}
