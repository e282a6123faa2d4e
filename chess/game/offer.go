package game

import (
	"time"

	"pawnpost/chess"
)

// DrawOfferPause is how many plies pass after a refused draw offer before the
// same player may offer again.
const DrawOfferPause = 20

// OfferID tells a game's offers apart, so that an answer to an old one is harmless.
type OfferID uint32

// Offer is a standing offer of a draw or request for a takeback. The zero value
// is none.
type Offer struct {
	ID   OfferID
	From chess.Color
}

// By reports whether the offer stands and is this side's.
func (o Offer) By(side chess.Color) bool { return o.ID != 0 && o.From == side }

// Draw claims a draw where a claim stands, accepts the opponent's offer, and
// otherwise offers one. An offer stands until it is answered or its receiver moves.
func (g Game) Draw(player PlayerID, now Now) (Game, []Notice, error) {
	side, err := g.Actor(player, now)
	_, claimable := g.Line.Claim()
	switch {
	case err != nil:
		return g, nil, err
	case claimable:
		return g.ClaimDraw(player, now)
	case g.DrawOffer.By(side.Other()):
		return g.Accept(player, g.DrawOffer.ID, now)
	case g.DrawOffer.By(side):
		return g, nil, ErrOfferStands
	case g.Line.Len() < g.DrawBar[side]:
		return g, nil, ErrOfferTooSoon
	}
	g.LastOffer++
	g.DrawOffer = Offer{g.LastOffer, side}
	return g, []Notice{{Kind: DrawOffered, Turn: g.Turn, Side: side, Offer: g.LastOffer}}, nil
}

// Takeback accepts the opponent's request, and otherwise asks to undo the player's
// last move. A request stands until it is answered or either side moves.
func (g Game) Takeback(player PlayerID, now Now) (Game, []Notice, error) {
	if side, _ := g.Side(player); g.TakebackOffer.By(side.Other()) {
		return g.Accept(player, g.TakebackOffer.ID, now)
	}
	return g.AskTakeback(player, now)
}

// AskTakeback is Takeback that only ever asks.
func (g Game) AskTakeback(player PlayerID, now Now) (Game, []Notice, error) {
	side, err := g.Actor(player, now)
	switch {
	case err != nil:
		return g, nil, err
	case !g.Terms.AllowsTakebacks():
		return g, nil, ErrNoTakebacks
	case g.TakebackOffer.By(side.Other()):
		return g, nil, ErrOfferWaits
	case g.TakebackOffer.By(side):
		return g, nil, ErrOfferStands
	case g.OwnPlies() < g.TakebackPlies(side):
		return g, nil, ErrNothingToTakeBack
	case g.TakebackBar[side] == g.Turn:
		return g, nil, ErrAskedThisTurn
	}
	g.LastOffer++
	g.TakebackOffer = Offer{g.LastOffer, side}
	return g, []Notice{{Kind: TakebackAsked, Turn: g.Turn, Side: side, Offer: g.LastOffer}}, nil
}

// TakebackPlies returns how many plies a takeback for this side undoes: one if it
// moved last, else two.
func (g Game) TakebackPlies(side chess.Color) int {
	if side == g.ToMove() {
		return 2
	}
	return 1
}

// Accept says yes to the opponent's offer.
func (g Game) Accept(player PlayerID, offer OfferID, now Now) (Game, []Notice, error) {
	side, err := g.receiver(player, offer, now)
	switch {
	case err != nil:
		return g, nil, err
	case offer == g.DrawOffer.ID:
		return g.end(chess.Draw, Agreement, side, now)
	}
	rewound := g.DrawOffer
	g = g.undo(g.TakebackPlies(side.Other()), now)
	notices := g.notice(NewBoard, g.ToMove())
	if rewound.ID != 0 {
		notices = append(g.notice(DrawRewound, rewound.From), notices...)
	}
	return g, notices, nil
}

// Decline says no to the opponent's offer.
func (g Game) Decline(player PlayerID, offer OfferID, now Now) (Game, []Notice, error) {
	side, err := g.receiver(player, offer, now)
	if err != nil {
		return g, nil, err
	}
	notice := Notice{Kind: DrawDeclined, Turn: g.Turn, Side: side, Offer: offer}
	if offer == g.DrawOffer.ID {
		return g.refuseDraw(), []Notice{notice}, nil
	}
	notice.Kind = TakebackDeclined
	g.TakebackOffer, g.TakebackBar[side.Other()] = Offer{}, g.Turn
	return g, []Notice{notice}, nil
}

func (g Game) receiver(player PlayerID, id OfferID, now Now) (chess.Color, error) {
	side, err := g.Actor(player, now)
	if err != nil {
		return side, err
	}
	for _, offer := range [...]Offer{g.DrawOffer, g.TakebackOffer} {
		if offer.ID == id && offer.By(side) {
			return side, ErrOwnOffer
		}
		if offer.ID == id && offer.By(side.Other()) {
			return side, nil
		}
	}
	return side, ErrOfferGone
}

func (g Game) refuseDraw() Game {
	g.DrawBar[g.DrawOffer.From] = g.Line.Len() + DrawOfferPause
	g.DrawOffer = Offer{}
	return g
}

// undo rewinds the moves with their clock readings, offers and conditional lines.
func (g Game) undo(plies int, now Now) Game {
	before, control := g, g.Terms.Control
	g.Line = g.Line.Undo(plies)
	length := g.Line.Len()
	g.DrawOffer, g.TakebackOffer = Offer{}, Offer{}
	for side, bar := range g.DrawBar {
		if refusedAt := bar - DrawOfferPause; refusedAt > length {
			g.DrawBar[side] = 0
		}
	}
	g = g.keepingPlans(func(p Plan) bool { return p.Ply <= length })
	g.Readings = g.Readings[:min(length, len(g.Readings))]
	full := control.full()
	g.Clock.Left = [2]time.Duration{full, full}
	if control.carriesOver() {
		for side, ply := g.ToMove().Other(), length-1; ply >= max(length-2, 0); side, ply = side.Other(), ply-1 {
			// A reading of zero, left by a game that went on overdue, would flag at once.
			g.Clock.Left[side] = max(g.Readings[ply], time.Second)
		}
		// Time that was given since is kept, but not what the undone moves added to a bank.
		for _, side := range [...]chess.Color{chess.White, chess.Black} {
			unearned := control.earned(before.ownMoves(side)) - control.earned(g.ownMoves(side))
			g.Clock.Left[side] = max(g.Clock.Left[side], before.TimeLeft(side, now)-unearned)
		}
	}
	return g.nextTurn(Latest{Undone: plies}, now)
}
