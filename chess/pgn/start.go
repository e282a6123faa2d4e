package pgn

import (
	"strconv"
	"strings"
	"unicode"

	"pawnpost/chess"
	"pawnpost/chess/internal/cause"
	"pawnpost/chess/internal/filefen"
)

// variantNamed reads a Variant tag. One such as "From Position" leaves the rules unstated.
func variantNamed(name string) (_ chess.Variant, stated bool, _ error) {
	if variant, known := chess.ParseVariant(name); known {
		return variant, true, nil
	}
	plain := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	switch strings.ReplaceAll(plain, "chess", "") {
	case "":
		return chess.Standard, plain != "", nil
	case "standard", "normal", "classic", "classical", "orthodox", "regular", "traditional", "std":
		return chess.Standard, true, nil
	case "none", "fromposition", "setup", "customposition", "thematic", "odds", "materialodds", "handicap",
		"bullet", "blitz", "rapid", "correspondence", "daily":
		return chess.Standard, false, nil
	case "960", "9lx", "frc", "fischerandom", "fischerrandom", "fischerrandom960", "freestyle", "wildfr":
		return chess.Chess960, true, nil
	default:
		return chess.Standard, false, cause.Under(ErrVariant, "pgn.variant Text", "unsupported variant %s", strconv.Quote(name))
	}
}

// startOf drops castling rights that the stated rules do not allow. Where none are stated,
// the rights may show Chess960, since some programs write no Variant tag.
func startOf(fen string, variant chess.Variant, stated bool) (chess.Position, error) {
	if fen = strings.TrimSpace(fen); fen == "" || fen == "?" {
		return variant.Start(), nil
	}
	if !stated {
		return filefen.Guess(fen)
	}
	return filefen.Parse(fen, variant)
}

// readAsChess960 takes a game of unstated rules for Chess960, if that makes its current move legal.
func (r *Reader) readAsChess960(b *lineBuilder) bool {
	start, err := chess.ParseFEN(r.looseFEN, chess.Chess960)
	if err != nil {
		return false
	}
	standard, shuffled := b.line, chess.NewLine(start)
	for _, m := range standard.Moves() {
		if shuffled, err = shuffled.Play(m); err != nil {
			return false
		}
	}
	if b.line = shuffled; r.readWord(b) != nil {
		b.line = standard
		return false
	}
	return true
}
