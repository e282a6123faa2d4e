package chat

import (
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/i18n"
	"pawnpost/bot/internal/pasted"
	"pawnpost/chess"
)

func variantNames() (names []string) {
	for _, variant := range chess.Variants() {
		names = append(names, variant.String())
	}
	return names
}

// Variant reads the option variant. The default is standard chess.
func (c *Call) Variant() chess.Variant {
	variant, _ := chess.ParseVariant(c.Text("variant"))
	return variant
}

// VariantName is what members call a variant.
func (v Voice) VariantName(variant chess.Variant) string {
	return v.T("variant.name." + i18n.ID(variant.String()))
}

// VariantTerm names a variant where games are listed, and is empty where the rules are the usual ones.
func (v Voice) VariantTerm(variant chess.Variant) string {
	if variant.IsOrthodox() {
		return ""
	}
	return v.VariantName(variant)
}

// Goal says in a line how a variant is won, and is empty where that is as in standard chess.
func (v Voice) Goal(variant chess.Variant) string {
	if variant.IsOrthodox() {
		return ""
	}
	return v.T("variant.goal." + i18n.ID(variant.String()))
}

// GoalLine is Goal with the way to the variant's rules.
func (v Voice) GoalLine(variant chess.Variant) string {
	if variant.IsOrthodox() {
		return ""
	}
	return Joined(" ", "🎯", v.Goal(variant), v.T("variant.see-rules", "Command", "`/rules topic:"+variant.String()+"`"))
}

// VariantLine tells what a variant's rules make of the position in a game that is on, if that is worth a line.
func (s Scene) VariantLine() string {
	p := s.Position()
	isCapture := func(m chess.Move) bool { return p.Captured(m) != chess.NoRole }
	switch white, black := p.ChecksGiven(chess.White), p.ChecksGiven(chess.Black); {
	case s.Over():
		return ""
	case white+black > 0:
		return s.T("variant.checks-given", "White", strconv.Itoa(white), "Black", strconv.Itoa(black))
	case p.Variant() == chess.Antichess && slices.ContainsFunc(p.LegalMoves(), isCapture):
		return s.T("variant.must-capture", "Side", s.Color(p.Turn()))
	case p.Variant() == chess.RacingKings && p.Board().Pieces(chess.White, chess.King)&chess.FinishLine != 0:
		return s.T("variant.last-move")
	default:
		return ""
	}
}

// firstGoal is on each player's first board.
func (s Scene) firstGoal() string {
	if s.UnderWay() {
		return ""
	}
	return s.GoalLine(s.Variant())
}

// StartPosition reads the options variant and fen. The latter may bring a variant of its own.
func (b *Shard) StartPosition(c *Call) (chess.Position, error) {
	if !givesFEN(c) {
		return b.FreshStart(c.Variant()), nil
	}
	start, err := pasted.Position(c.Text("fen"), c.Variant())
	if err != nil {
		return start, c.ExplainFEN(err)
	}
	return start, c.CheckVariant(start.Variant())
}

// FreshStart returns where a new game of a variant begins, which in Chess960 is drawn by lot.
func (b *Shard) FreshStart(variant chess.Variant) chess.Position {
	if variant != chess.Chess960 {
		return variant.Start()
	}
	start, _ := chess.StartChess960(b.Lot(chess.Chess960Starts)) // The number is in range.
	return start
}

func givesFEN(c *Call) bool { return strings.Trim(c.Text("fen"), "`\" ") != "" }
