package typed

import (
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"pawnpost/chess"
)

// Descriptive notation is English whatever the member's letters. It names a file after the
// piece that starts on it, and counts ranks from the mover's own side.

var descriptiveNames = []pieceName{
	{"K", chess.King, true}, {"Q", chess.Queen, true}, {"R", chess.Rook, true}, {"B", chess.Bishop, true},
	{"N", chess.Knight, true}, {"Kt", chess.Knight, true}, {"P", chess.Pawn, true},
	{"king", chess.King, false}, {"queen", chess.Queen, false}, {"rook", chess.Rook, false},
	{"bishop", chess.Bishop, false}, {"knight", chess.Knight, false}, {"pawn", chess.Pawn, false},
}

// descriptive reads "P-Q4", "Kt-KB3", "QR-K1", "BPxP", "P-K8(Q)" and "pawn to king four", with
// ranks as White counts them.
func descriptive() step {
	man := func(of end, record func(*draft, pieceName)) step {
		only := func(pawn bool) []pieceName {
			return filter(descriptiveNames, func(name pieceName) bool { return (name.role == chess.Pawn) == pawn })
		}
		// Which rook began as the king's cannot be told from a position, so both are offered.
		return either(sequence(optional(descriptiveWing()), piece(only(false), record)), sequence(optional(descriptiveFile(of)), piece(only(true), record)))
	}
	place := func(of end) step {
		return optional(word("(", "/"), optional(descriptiveFile(of)), rank(of), optional(word(")")))
	}
	moves := sequence(optional(word("-", "--", "to")), descriptiveFile(target), descriptiveRank)
	takes := sequence(
		word("x", "takes"), note(func(d *draft) { d.captures = true }),
		man(target, func(d *draft, name pieceName) { d.victim = name.role }), place(target),
	)
	whole := sequence(
		man(origin, func(d *draft, name pieceName) { d.role = name.role }), place(origin), either(moves, takes),
		optional(only(mayBePawn), optional(word("=", "/", "(", "=(")), piece(descriptiveNames, becomes), optional(word(")"))),
		optional(enPassant()),
	)
	return func(d draft) (drafts []draft) {
		if d.rest == "" || !strings.ContainsAny(d.rest[:1], "KQRBNPkqrbnp") {
			return nil
		}
		for _, read := range whole(d) {
			if read.from == 0 || read.to == 0 || !read.captures && isAlgebraicB(d.rest) {
				continue
			}
			// A space before a rank is usual here, so it is no cause for doubt.
			read.script, read.tone = descriptiveScript, max(d.tone, wordy)
			if read.captures && (read.recased || strings.Contains(d.rest, " ")) || !read.captures && !strings.Contains(d.rest, "-") && !strings.Contains(d.rest, " to ") {
				read.doubt()
			}
			drafts = append(drafts, read)
		}
		return drafts
	}
}

// isAlgebraicB reports whether the "b" of a text is plainly the b-file and not a bishop's, as
// in "Nb3", "NB3", "N-b3" and "knight to B3". In "N-B3" and "n-b3" it may be either.
func isAlgebraicB(text string) bool {
	return endsOnBFile.MatchString(text) && !bishopsFile.MatchString(text)
}

var (
	endsOnBFile = regexp.MustCompile(`(?i)b[ -]?([1-8]|one|two|three|four|five|six|seven|eight)`)
	bishopsFile = regexp.MustCompile(`(?i:[pnbrqkt -][kq]b ?[1-8])|(^|[^a-z])([KQ]?[PNBRQK]|K[tT])(\(\d\)|/\d)? ?-+ ?B|^([kq]?[pnbrqk]|[Kk]t) ?-+ ?b`)
)

func descriptiveWing() step {
	return sequence(word("k", "q", "king", "queen"), optional(word("'s", "s")))
}

// descriptiveFile reads "Q", "KB", "queen's knight", or a "B" that is either bishop's file.
func descriptiveFile(of end) step {
	on := func(file chess.File) step { return note(func(d *draft) { *of(d) &= file.Bitboard() }) }
	owned := optional(word("'s", "s"))
	queens, kings := sequence(word("q", "queen"), owned), sequence(word("k", "king"), owned)
	files := []step{sequence(queens, on(3)), sequence(kings, on(4))}
	for fromEdge, names := range [][]string{{"r", "rook"}, {"n", "kt", "knight"}, {"b", "bishop"}} {
		files = append(files,
			sequence(optional(queens), word(names...), owned, on(chess.File(fromEdge))),
			sequence(optional(kings), word(names...), owned, on(chess.File(7-fromEdge))))
	}
	return either(files...)
}

func descriptiveRank(d draft) []draft {
	return either(rank(target), sequence(word("sq"), note(func(d *draft) { d.to &= chess.Rank(0).Bitboard() })))(d)
}

// seenBy turns the ranks of descriptive intents round for Black.
func seenBy(mover chess.Color, intents []intent) []intent {
	intents = slices.Clone(intents)
	for i, in := range intents {
		if in.script == descriptiveScript && mover == chess.Black {
			intents[i].from = chess.Bitboard(bits.ReverseBytes64(uint64(in.from)))
			intents[i].to = chess.Bitboard(bits.ReverseBytes64(uint64(in.to)))
		}
	}
	return intents
}

func isDescriptivePush(in intent) bool { return in.script == descriptiveScript && !in.captures }

func isPlainlyDescriptive(in intent) bool { return isDescriptivePush(in) && !in.recased }
