package learn

import (
	"context"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/learn/lesson"
	"pawnpost/bot/internal/i18n"
	"pawnpost/bot/internal/words"
	"pawnpost/chess"
	"pawnpost/chess/typed"
	"pawnpost/render"
)

// why draws the reason for a refusal, over the page of the rules that it comes from.
// It answers anyone who can see the refusal, spectators too.
func (f *feature) why(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	refused, valid := chat.ParseRefused(c.Control.Detail)
	if !valid {
		return nil, chat.ErrUnknown
	}
	g, err := f.PickGame(ctx, c, chat.OrFinished)
	if err != nil {
		return nil, err
	}
	topic := topicIn(g.Position().Variant(), refused.Reason)
	link := chat.Rows(pageLink(c.Voice, topic))
	if g.Turn != c.Control.Turn() {
		return chat.Reply(discord.Message{Text: c.T("learn.why.too-late"), Rows: link})
	}
	l, err := f.LooksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	p, r, fits := refused.In(g.Position())
	if !fits {
		return chat.Reply(c.Refusal(chat.ErrUnknown))
	}
	r.Notation = l.Notation
	diagram, legend := illustrate(c.Voice, p, r)
	warning, variantLink := difference(l, topic, p.Variant())
	link[0].Buttons = append(link[0].Buttons, variantLink...)
	text := chat.Lines(words.Reason(c.Printer, r), chat.Small(legend), warning, pageText(l, topic))
	return chat.Reply(l.Picture(discord.Message{Text: text, Rows: link}, diagram))
}

// illustrate marks a reason on its position, and says what the marks mean.
func illustrate(v chat.Voice, p chess.Position, r typed.Reason) (d render.Diagram, legend string) {
	d = render.Of(p, chess.NoMove)
	if r.Kind == typed.NotInPocket || r.Kind == typed.NoDrops { // The square is not at fault.
		return d, ""
	}
	var arrow, cross, dots string
	switch culprit := r.Culprit.Square; {
	case r.Kind == typed.MustCapture:
		d.Arrows, arrow = []render.Arrow{{From: culprit, To: r.Threatened}}, v.T("learn.why.must-capture")
	case r.Kind == typed.BlowsUpOwnKing || r.Kind == typed.KingCannotCapture:
		d.Circles, arrow = blast(p, r), v.T("learn.why.blast")
	case r.Threatened != chess.NoSquare:
		if r.Kind == typed.GivesCheck && culprit == r.From {
			culprit = r.To
		}
		d.Arrows = []render.Arrow{{From: culprit, To: r.Threatened, Warning: true}, {From: r.Accomplice.Square, To: r.Threatened, Warning: true}}
		switch arrow = v.T("learn.why.attack"); r.Kind {
		case typed.DoubleCheck:
			arrow = v.T("learn.why.both-attacks")
		case typed.BlastExposes:
			d.Circles, arrow = blast(p, r), chat.Joined(" ", v.T("learn.why.blast"), arrow)
		}
	case slices.Contains([]typed.ReasonKind{typed.Blocked, typed.OwnPiece, typed.PawnBlocked, typed.CastlingBlocked}, r.Kind):
		d.Arrows = []render.Arrow{{From: culprit, To: r.From, Warning: true}}
		arrow = v.T("learn.why.in-the-way")
	}
	moves, dotted := movesOf(p, r.From), i18n.ID("learn.why.dots")
	if r.From == chess.NoSquare && r.To != chess.NoSquare {
		moves, dotted = dropsOf(p, r.Piece.Role), "learn.why.drops"
	}
	reaches := slices.ContainsFunc(moves, func(m chess.Move) bool { return m.To() == r.To })
	if r.To != chess.NoSquare && r.To != r.From && !reaches {
		d.Crosses, cross = r.To.Bitboard(), v.T("learn.why.cross")
	}
	d.Highlights = r.From.Bitboard()
	if len(moves) > 0 && d.Circles == 0 { // A capture's ring looks like an explosion's circle.
		role := p.Moved(moves[0])
		d, dots = d.WithMoves(p, moves), v.T(dotted, "Piece", words.Role(v.Printer, role), "PieceKind", words.Kind(role))
	}
	return d, chat.Joined(" ", arrow, cross, dots)
}

// blast returns the pieces that a refused capture would destroy in Atomic.
func blast(p chess.Position, r typed.Reason) chess.Bitboard {
	b, victim := p.Board(), r.To
	if !b.Occupied().Has(victim) { // en passant
		victim = chess.SquareAt(r.To.File(), r.From.Rank())
	}
	around := chess.Piece{Role: chess.King}.Attacks(r.To, 0) & b.Occupied() &^ b.Pieces(chess.White, chess.Pawn) &^ b.Pieces(chess.Black, chess.Pawn)
	return around | victim.Bitboard() | r.From.Bitboard()
}

// topicIn returns the page that teaches the rule behind a reason in a variant's game.
func topicIn(v chess.Variant, r typed.Reason) lesson.Topic {
	switch r.Kind {
	case typed.NoDrops, typed.NotInPocket, typed.DropOnPiece, typed.PawnDropRank, typed.DropInCheck:
		return lesson.Of(chess.Crazyhouse)
	case typed.Decided, typed.MustCapture, typed.BlowsUpOwnKing, typed.KingCannotCapture, typed.BlastExposes, typed.GivesCheck, typed.NoCastling:
		if !v.IsOrthodox() {
			return lesson.Of(v)
		}
	}
	return topicOf(r)
}

// topicOf returns the page of standard chess that teaches the rule behind a reason.
func topicOf(r typed.Reason) lesson.Topic {
	switch r.Kind {
	case typed.WrongWay, typed.Blocked:
		return [...]lesson.Topic{
			chess.NoRole: lesson.Capturing, chess.Pawn: lesson.Pawn, chess.Knight: lesson.Knight, chess.Bishop: lesson.Bishop,
			chess.Rook: lesson.Rook, chess.Queen: lesson.Queen, chess.King: lesson.King,
		}[r.Piece.Role]
	case typed.OpponentsPiece:
		return lesson.Setup
	case typed.EmptySquare:
		return lesson.Board
	case typed.OwnPiece, typed.NoSuchVictim:
		return lesson.Capturing
	case typed.Pinned, typed.EnPassantExposes:
		return lesson.Pins
	case typed.InCheck, typed.DoubleCheck:
		return lesson.Check
	case typed.IntoCheck, typed.KingsTouch:
		return lesson.King
	case typed.CastlingRightLost, typed.CastlingBlocked, typed.CastlingInCheck, typed.CastlingThroughCheck, typed.CastlingIntoCheck:
		return lesson.CastlingRules
	case typed.PawnBackwards, typed.PawnTooFar, typed.PawnDoubleStep, typed.PawnBlocked, typed.PawnNothingToTake:
		return lesson.Pawn
	case typed.EnPassantLapsed, typed.EnPassantLanding, typed.NoEnPassant:
		return lesson.EnPassant
	case typed.BadPromotion, typed.EarlyPromotion, typed.OnlyPawnsPromote:
		return lesson.Promotion
	default:
		return lesson.Notation
	}
}
