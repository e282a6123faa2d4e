package pgn

import (
	"strconv"
	"strings"
	"unicode"

	"pawnpost/chess"
	"pawnpost/chess/internal/cause"
	"pawnpost/chess/internal/filefen"
)

// usualArrangement is the Chess960 number of the standard start.
const usualArrangement = 518

func variantNamed(name string) (chess.Variant, error) {
	plain := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	switch strings.ReplaceAll(plain, "chess", "") {
	case "", "standard", "normal", "classic", "classical", "orthodox", "regular", "traditional", "std", "none",
		"fromposition", "setup", "customposition", "thematic", "odds", "materialodds", "handicap",
		"bullet", "blitz", "rapid", "correspondence", "daily":
		return chess.Standard, nil
	case "960", "9lx", "frc", "fischerandom", "fischerrandom", "fischerrandom960", "freestyle", "wildfr":
		return chess.Chess960, nil
	default:
		return chess.Standard, cause.Under(ErrVariant, "pgn.variant Text", "unsupported variant %s: only standard chess and Chess960 can be read", strconv.Quote(name))
	}
}

// startOf takes castling rights that only Chess960 allows to mean Chess960,
// since some programs write no Variant tag. Rights that neither allows are dropped.
func startOf(fen string, variant chess.Variant) (chess.Position, error) {
	if fen = strings.TrimSpace(fen); fen == "" || fen == "?" {
		if variant == chess.Chess960 {
			return chess.StartChess960(usualArrangement)
		}
		return chess.Start(), nil
	}
	for _, rules := range [...]chess.Variant{variant, chess.Chess960} {
		if p, err := chess.ParseFEN(fen, rules); err == nil {
			return p, nil
		}
	}
	return filefen.Parse(fen, variant)
}
