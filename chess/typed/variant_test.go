package typed_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/typed"
)

const (
	pocketed   = "4k3/8/8/3p4/8/8/4P3/4K1N1[NP] w - - 0 1 crazyhouse"
	zhChecked  = "4r1k1/8/8/8/8/8/8/4K3[N] w - - 0 1 crazyhouse"
	bishopHeld = "4k3/8/8/8/2p5/1P6/8/4K3[BP] w - - 0 1 crazyhouse"
	zhStart    = start + " crazyhouse"
	mustTake   = "8/8/8/3p4/4P3/8/8/K6K w - - 0 1 antichess"
	twoKings   = "8/1P6/8/7p/8/8/8/K1K5 w - - 0 1 antichess"
	hordeRear  = "4k3/8/8/8/8/P7/8/1P6 w - - 0 1 horde"
	race       = "8/8/8/8/8/8/k2N3R/7K w - - 0 1 racingkings"
)

type variantCase struct {
	fen         string
	n           typed.Notation
	want, texts string
}

var variantCases = []variantCase{
	{pocketed, "", "play N@f3", `N@f3|n@f3|N@F3|N @ f3|N*f3|n*f3|N\*f3|**N*f3**|**N@f3**|` + "`N*f3`" + `|♘@f3|♞*f3|12. N@f3+|knight@f3|drop knight on f3|` +
		"Drop a knight at f3|knight drop f3|drop N f3|drop the horse onto f3|drop knight from my pocket on f3|knight from pocket to f3|К@f3"},
	{pocketed, "", "play @e4", "@e4|@E4|P@e4|p@e4|P*e4|♙@e4|drop pawn e4|pawn drop on e4|1. @e4!"},
	{pocketed, "", "play Nf3", "Nf3|nf3|g1f3|knight to f3|*Nf3*|*N*f3|**N**f3"},
	{pocketed, "", "play e4", "e4|*e4*|pawn to e4"},
	{pocketed, "", "ask Nf3 N@f3", "knight f3|put a knight on f3|place my knight on f3|place N f3|place a knight at f3|put a knight to f3|f3 knight|N * f3|N* f3|N *f3|*Nf3"},
	{pocketed, "", "ask e4 @e4", "put a pawn on e4|place e4|*e4"},
	{pocketed, "", "ask N@e5", "Ne5|knight e5|knight to e5|put a knight on e5|I drop a knight on e5|N@e5?|S@e5|N@e5 :)|N at e5|@Ne5"},
	{pocketed, "", "ask @a4", "a4|put a pawn on a4|<@123> @a4"},
	{pocketed, "", "ask @c4 N@c4", "drop on c4|drop c4"},
	{pocketed, "", "refuse", "Q@f3|Q*f3|K@f3|Nxe5|Ng1e5|@e8|N@d5|Qe5"},
	{pocketed, "", "ignore", "@everyone|@here|@Bo|@Bo e4|@b4d|@ed|@Ke2|<@123>|drop it|drop dead|drop by at 5|me@b4.com|nice drop on f3|N@f3 was good|@|a 4|2*a4|should I drop on f3?"},
	{pocketed, typed.German, "play N@f3", "S@f3|s@f3|S*f3|N@f3"},
	{pocketed, typed.Dutch, "play N@e4", "P@e4|P*e4"},
	{pocketed, typed.Dutch, "play @e4", "@e4|drop pawn on e4"},
	{pocketed, typed.French, "ask Kd1", "R*d1"},
	{bishopHeld, "", "play B@c5", "b@c5|b*c5|B@c5"},
	{bishopHeld, "", "play B@b4", "b@b4"},
	{bishopHeld, "", "refuse", "b@c4"},
	{bishopHeld, "", "ask bxc4", "b*c4"},
	{pocketed, typed.Russian, "play N@f3", "K@f3"},
	{zhStart, "", "ask Nf3", "N*f3"},
	{zhStart, "", "play Nf3", "knight f3"},
	{zhStart, "", "refuse", "N@f3|@e4|drop knight on f3"},
	{start, "", "play Nf3", "N*f3"},
	{start, "", "ask e4", "put a pawn on e4"},
	{start, "", "ask a4", "put a 2 on a4"},
	{start, "", "refuse", "N@f3"},
	{start, "", "ignore", "@e4|@B2|drop b4|drop the bishop to e2|knight at f3|put a knight at f3|pawn takes e4 and explodes"},
	{"4k3/1P6/8/8/8/8/8/4K3 w - - 0 1", typed.Russian, "play b8=N", "b7b8k"},
	{twoKings, typed.Russian, "play b8=K", "b7b8k|b8=Kr"},
	{twoKings, typed.Russian, "play b8=N", "b8=K|b7b8n"},
	{mustTake, "", "play exd5", "exd5|e4d5|pawn takes d5"},
	{twoKings, "", "play b8=K", "b8=K|b8K|b7b8k|b8 king|pawn to b8 and promote to a king"},
	{twoKings, typed.French, "play b8=K", "b8=R|b7b8k"},
	{twoKings, "", "ask b8=Q b8=R b8=B b8=N b8=K", "b8"},
	{twoKings, "", "ask Kab1 Kcb1", "Kb1|king to b1"},
	{twoKings, "", "play Kd1", "Kd1|c1d1"},
	{hordeRear, "", "play b3", "b3|b1b3|pawn to b3"},
	{"3k4/8/8/8/8/4K3/8/8 w - - 0 1 kingofthehill", "", "play Ke4", "Ke4#|Ke4|king to e4"},
	{"4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1 threecheck", "", "play Ra8", "Ra8#|Ra8+|Ra8"},
	{"8/8/8/8/4k3/8/4K3/8 w - - 0 1 atomic", "", "play Ke3", "Ke3"},
	{"3qk3/8/8/8/8/8/8/3RK3 w - - 0 1 atomic", "", "play Rxd8", "Rxd8#|rook on d1 takes d8 and explodes"},
	{race, "", "play Kg2", "Kg2|h1g2"},
}

func TestTypingInVariants(t *testing.T) {
	for _, c := range variantCases {
		p := position(t, c.fen)
		for text := range strings.SplitSeq(c.texts, "|") {
			r := typed.Read(p, text, typed.Options{Notation: c.n})
			if got, err := outcome(p, r), checkReading(p, r); got != c.want || err != nil {
				t.Errorf("%s %q in %s: got %s %q, want %s (%v)", c.n.Name(), text, c.fen, got, r.Reason, c.want, err)
			}
			if r.Verdict == typed.Ignore && typed.LooksLikeMoveIn(p.Variant(), text, typed.Options{Notation: c.n}) {
				t.Errorf("%q is chat in %s, but looks like a move", text, c.fen)
			}
		}
	}
}

func TestACommandDropsOnlyWhatItSaysToDrop(t *testing.T) {
	p := position(t, pocketed)
	for text, want := range map[string]string{
		"put a knight on e5": "play N@e5", "put my knight on e5": "ask N@e5", "knight e5": "ask N@e5", "Ne5": "ask N@e5", "put a knight on f3": "ask Nf3 N@f3",
		"put knight at f3": "ask Nf3 N@f3", "place e4": "ask e4 @e4", "e4 pawn": "ask e4 @e4",
	} {
		if got := outcome(p, typed.Read(p, text, typed.Options{Explicit: true})); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestDropsInLinesAndSuggestions(t *testing.T) {
	p := position(t, pocketed)
	const line = "1. N*f3 Kd7 2. @e4 d4, drop knight on a1"
	want := []string{"N*f3", "Kd7", "@e4", "d4", "drop knight on a1"}
	if got := typed.SplitFrom(p, line, typed.English); !slices.Equal(got, want) || !slices.Equal(typed.Split(line), want) {
		t.Errorf("splits into %q and %q", got, typed.Split(line))
	}
	for partial, want := range map[string]string{"N@h": "N@h1 N@h2", "n*": "N@a1 N@b1", "@": "@a2 @b2", "drop kn": "N@a1 N@b1", "Nf3": "Nf3 N@f3", "": "e3 e4"} {
		if got := sans(p, typed.Complete(p, partial, typed.Options{})); !strings.HasPrefix(got, want) {
			t.Errorf("%q completes to %s, want %s first", partial, got, want)
		}
	}
}

func TestRefusalsInVariants(t *testing.T) {
	for _, c := range []struct{ fen, text, want string }{
		{mustTake, "e5", "You have to capture: your pawn can take on d5."},
		{mustTake, "Kg1", "You have to capture: your pawn can take on d5."},
		{twoKings, "O-O", "There is no castling in this variant."},
		{twoKings, "b8=P", "Your pawn can't stay a pawn on b8. Choose a queen, rook, bishop, knight or king."},
		{"4k3/8/8/8/8/8/3n4/3RK3 w - - atomic", "Rxd2", "That would blow up your own king, which stands next to d2."},
		{"4k3/8/8/8/8/8/3n4/3RK3 w - - atomic", "Kxd2", "Your king can't take on d2. In Atomic a king never captures, as it would blow itself up."},
		{"4r1k1/8/8/3p4/4N3/1B6/8/4K3 w - - atomic", "Bxd5", "The explosion on d5 would leave your king in check from the rook on e8."},
		{"4r1k1/8/8/8/8/8/P7/4K3 w - - atomic", "a3", "Your king is in check from the rook on e8. Get out of check, or blow up the other king."},
		{"8/8/8/8/8/7R/k7/7K w - - racingkings", "Ra3", "No move may give check in Racing Kings. From a3, your rook would attack the king on a2."},
		{race, "Nf3", "No move may give check in Racing Kings. That one would let your rook on h2 attack the king on a2."},
		{race, "castle", "There is no castling in this variant."},
		{race, "hello", `I couldn't read that as a move. Write it like Nf3, g1f3 or "knight to f3".`},
		{hordeRear, "O-O", "The horde has no king, so it can't castle."},
		{hordeRear, "Kd1", "You have no king on the board."},
		{hordeRear, "a5", "Your pawn on a3 can't reach a5. A pawn of the horde moves one square, or two from the first or second rank."},
		{pocketed, "Q@f3", "You have no queen in your pocket. You can drop only what you have captured."},
		{zhStart, "drop on f3", "Your pocket is empty. You can drop only what you have captured."},
		{pocketed, "@a8", "You can't drop a pawn on a8. Pawns are never dropped on the first or last rank."},
		{pocketed, "put a pawn on a1", "You can't drop a pawn on a1. Pawns are never dropped on the first or last rank."},
		{pocketed, "N@d5", "You can't drop on d5: a pawn is there. Choose an empty square."},
		{zhChecked, "N@a3", "A drop on a3 doesn't stop the check from the rook on e8."},
		{zhChecked, "Ne4", "You have no knight on the board."},
		{start, "N@f3", "You can't drop pieces in this game, only in Crazyhouse. Move one that is on the board."},
		{"7k/8/8/8/4K3/8/8/8 b - - kingofthehill", "Kg8", "The game is over in that position, so no move can follow."},
	} {
		if got := typed.Read(position(t, c.fen), c.text, typed.Options{Explicit: true}).Reason.String(); got != c.want {
			t.Errorf("%q in %s:\n got %q\nwant %q", c.text, c.fen, got, c.want)
		}
	}
}

// checkTruth holds what a reason claims against the position.
func checkTruth(p chess.Position, r typed.Reason) error {
	b, us, v := p.Board(), p.Turn(), p.Variant()
	hasChecks := v != chess.Antichess && b.King(us) != chess.NoSquare
	// reaches reports whether a piece on a square would attack Threatened on an empty board.
	reaches := func(piece chess.Piece, from chess.Square) bool { return piece.Attacks(from, 0).Has(r.Threatened) }
	holds := true
	switch r.Kind {
	case typed.EmptySquare:
		holds = !b.Occupied().Has(r.From)
	case typed.NoSuchPiece:
		holds = b.Pieces(us, r.Piece.Role)&r.Searched == 0
	case typed.OpponentsPiece:
		holds = b.Side(us.Other()).Has(r.From)
	case typed.WrongPiece:
		holds = r.Named != chess.NoRole && r.Culprit.Role != r.Named
	case typed.InCheck, typed.DoubleCheck, typed.CastlingInCheck, typed.DropInCheck:
		holds = p.Checkers().Has(r.Culprit.Square)
	case typed.Pinned:
		holds = hasChecks && chess.Between(r.Culprit.Square, b.King(us)).Has(r.From)
	case typed.IntoCheck, typed.EnPassantExposes, typed.BlastExposes, typed.CastlingThroughCheck, typed.CastlingIntoCheck:
		holds = hasChecks && reaches(r.Culprit.Piece, r.Culprit.Square) && (v != chess.Atomic || b.King(us.Other()).Distance(r.Threatened) > 1)
	case typed.KingsTouch:
		holds = hasChecks && v != chess.Atomic
	case typed.PawnDoubleStep:
		holds = r.From.Advance(us) > 1
	case typed.CastlingRightLost:
		holds = hasChecks && v != chess.RacingKings && p.CastlingRook(us, r.Wing) == chess.NoSquare
	case typed.MustCapture:
		holds = v == chess.Antichess && slices.ContainsFunc(p.LegalMoves(), func(m chess.Move) bool {
			return m.From() == r.Culprit.Square && m.To() == r.Threatened && p.Captured(m) != chess.NoRole
		})
	case typed.BlowsUpOwnKing, typed.KingCannotCapture:
		holds = v == chess.Atomic && b.King(us).Distance(r.To) == 1
	case typed.GivesCheck:
		holds = v == chess.RacingKings && (reaches(r.Piece, r.To) || chess.Between(r.Culprit.Square, r.Threatened).Has(r.From))
	case typed.NoDrops:
		holds = v != chess.Crazyhouse
	case typed.NotInPocket:
		holds = p.Pocket(us).Count(r.Piece.Role) == 0
	case typed.Decided:
		holds = p.Outcome().Over()
	}
	if !holds {
		return fmt.Errorf("%q is untrue", r)
	}
	return nil
}
