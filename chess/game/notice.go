package game

import (
	"time"

	"pawnpost/chess"
)

// NoticeKind says what a notice is about.
type NoticeKind string

// The kinds of notice. Side is whoever acted, or whose clock it is.
const (
	// NewBoard is a new turn: the start, a move, a takeback or the end.
	NewBoard         NoticeKind = "board"
	DrawOffered      NoticeKind = "draw_offered"
	DrawDeclined     NoticeKind = "draw_declined"
	TakebackAsked    NoticeKind = "takeback_asked"
	TakebackDeclined NoticeKind = "takeback_declined"
	Reminder         NoticeKind = "reminder"
	// Overdue means that Side is out of time and the opponent may claim the win.
	Overdue   NoticeKind = "overdue"
	TimeGiven NoticeKind = "time_given"
	Paused    NoticeKind = "paused"
	Resumed   NoticeKind = "resumed"
	// VacationOver is the end of a vacation that ran its full length.
	VacationOver NoticeKind = "vacation_over"
	// DrawRewound means that a takeback has undone Side's draw offer.
	DrawRewound NoticeKind = "draw_rewound"
)

// Notice is a fact that the players should be told.
type Notice struct {
	Kind NoticeKind
	Turn Turn
	Side chess.Color
	// Offer is set for the kinds about offers, and Amount for TimeGiven.
	Offer  OfferID
	Amount time.Duration
}

func (g Game) notice(kind NoticeKind, side chess.Color) []Notice {
	return []Notice{{Kind: kind, Turn: g.Turn, Side: side}}
}

// Superseded reports whether the game has moved on so that the notice is no
// longer worth showing.
func (g Game) Superseded(n Notice) bool {
	switch n.Kind {
	case NewBoard:
		return n.Turn != g.Turn
	case DrawOffered:
		return n.Offer != g.DrawOffer.ID
	case TakebackAsked:
		return n.Offer != g.TakebackOffer.ID
	case Reminder:
		return n.Turn != g.Turn
	case Overdue:
		return n.Turn != g.Turn || !g.Clock.Overdue
	default:
		return g.Over()
	}
}
