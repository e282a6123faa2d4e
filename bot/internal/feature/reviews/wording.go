package reviews

import (
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/feature/reviews/coach"
	"pawnpost/bot/internal/i18n"
	"pawnpost/bot/internal/words"
	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/review"
)

var verdictSigns = [...]string{review.Inaccuracy: "?!", review.Mistake: "?", review.Blunder: "??"}

func (t tour) inVariant() bool { return !t.review.Game.Start().Variant().IsOrthodox() }

// credit names the engine, and owns up to the built-in one's weakness in a variant.
func (t tour) credit() string {
	text := t.T("reviews.reviewed-by", "Engine", chat.Escape(t.review.Engine))
	if t.inVariant() && strings.Contains(t.review.Engine, engine.BuiltIn{}.Name()) {
		text += " " + t.T("reviews.rough")
	}
	return text
}

func (t tour) played(s stop) string {
	return t.Numbered(s.Position, s.Played) + verdictSigns[s.Verdict]
}

func (t tour) better(s stop) string { return t.Numbered(s.Position, s.Best) }

func (t tour) title(s stop) string {
	if s.Verdict == review.Fine {
		return t.T("reviews.title.miss", "Move", t.played(s))
	}
	return t.T("reviews.title", "Verdict", t.Capitalised(words.Verdict(t.Printer, s.Verdict)), "Move", t.played(s))
}

// explanation goes with the picture of an error, whose arrows it names.
func (t tour) explanation(s stop) string {
	text := chat.Lines(t.fault(s), t.T(marked(s.Best, "reviews.arrow.better", "reviews.ring.better"), "Move", t.better(s)))
	if reply, shown := s.punishment(); shown {
		text = chat.Lines(text, t.T(marked(reply, "reviews.arrow.reply", "reviews.ring.reply"), "Move", t.Numbered(s.Reply.Start(), reply)))
	}
	return text
}

// marked picks the sentence for how a move is drawn.
func marked(m chess.Move, arrow, ring i18n.ID) i18n.ID {
	if m.Drop() != chess.NoRole {
		return ring
	}
	return arrow
}

// fault names an error, or else says what it cost.
func (t tour) fault(s stop) string {
	if s.Fault == (coach.Fault{}) {
		return t.T("reviews.chances-fell", "Side", t.Color(s.side()), "Before", percent(review.WinChance(s.Before)), "After", percent(review.WinChance(s.After)))
	}
	return chat.Joined(" ", t.tactic(misses, s.Missed), t.tactic(allows, s.Allowed))
}

// phrasing has a sentence for each motif, and one for a mate that is too far off to count.
// A variant has a win in place of a mate.
type phrasing struct {
	motifs               map[coach.Motif]i18n.ID
	farMate, win, farWin i18n.ID
}

var (
	misses = phrasing{farMate: "reviews.misses.far-mate", win: "reviews.misses.win", farWin: "reviews.misses.far-win", motifs: map[coach.Motif]i18n.ID{
		coach.Mate: "reviews.misses.mate", coach.FreePiece: "reviews.misses.free-piece", coach.Capture: "reviews.misses.capture",
		coach.Recapture: "reviews.misses.recapture", coach.Fork: "reviews.misses.fork", coach.Pin: "reviews.misses.pin",
		coach.Skewer: "reviews.misses.skewer", coach.Discovery: "reviews.misses.discovery",
		coach.Promotion: "reviews.misses.promotion", coach.Material: "reviews.misses.material",
	}}
	allows = phrasing{farMate: "reviews.allows.far-mate", win: "reviews.allows.win", farWin: "reviews.allows.far-win", motifs: map[coach.Motif]i18n.ID{
		coach.Mate: "reviews.allows.mate", coach.FreePiece: "reviews.allows.free-piece", coach.Capture: "reviews.allows.capture",
		coach.Recapture: "reviews.allows.recapture", coach.Fork: "reviews.allows.fork", coach.Pin: "reviews.allows.pin",
		coach.Skewer: "reviews.allows.skewer", coach.Discovery: "reviews.allows.discovery",
		coach.Promotion: "reviews.allows.promotion", coach.Material: "reviews.allows.material", coach.Stalemate: "reviews.allows.stalemate",
	}}
)

func (t tour) tactic(p phrasing, found coach.Tactic) string {
	near, far := p.motifs[coach.Mate], p.farMate
	if t.inVariant() {
		near, far = p.win, p.farWin
	}
	switch {
	case found.Motif == coach.None:
		return ""
	case found.Motif == coach.Mate && found.Moves == 0:
		return t.T(far)
	case found.Motif == coach.Mate:
		return t.N(near, found.Moves)
	}
	return t.T(p.motifs[found.Motif], "Square", found.Square.String(),
		"Piece", words.Role(t.Printer, found.Victim), "PieceKind", words.Kind(found.Victim),
		"Other", words.Role(t.Printer, found.Price), "OtherKind", words.Kind(found.Price))
}
