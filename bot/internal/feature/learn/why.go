package learn

import (
	"context"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/learn/lesson"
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
	topic := topicOf(refused.Reason)
	link := chat.Rows(chat.Button(c.T("learn.why.page", "Title", c.T(topic.ID(lesson.Title))), discord.Plain, onTopic(openPage, topic)))
	g, err := f.PickGame(ctx, c, chat.OrFinished)
	if err != nil {
		return nil, err
	} else if g.Turn != c.Control.Turn() {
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
	text := chat.Lines(words.Reason(c.Printer, r), chat.Small(legend), pageText(l, topic))
	return chat.Reply(l.Picture(discord.Message{Text: text, Rows: link}, diagram))
}

// illustrate marks a reason on its position, and says what the marks mean.
func illustrate(v chat.Voice, p chess.Position, r typed.Reason) (d render.Diagram, legend string) {
	d = render.Of(p, chess.NoMove)
	var arrow, cross, dots string
	if culprit := r.Culprit.Square; r.Threatened != chess.NoSquare {
		d.Arrows = []render.Arrow{{From: culprit, To: r.Threatened, Warning: true}, {From: r.Accomplice.Square, To: r.Threatened, Warning: true}}
		arrow = v.T("learn.why.attack")
		if r.Kind == typed.DoubleCheck {
			arrow = v.T("learn.why.both-attacks")
		}
	} else if slices.Contains([]typed.ReasonKind{typed.Blocked, typed.OwnPiece, typed.PawnBlocked, typed.CastlingBlocked}, r.Kind) {
		d.Arrows = []render.Arrow{{From: culprit, To: r.From, Warning: true}}
		arrow = v.T("learn.why.in-the-way")
	}
	moves := chat.MovesFrom(p, r.From)
	reaches := slices.ContainsFunc(moves, func(m chess.Move) bool { return m.To() == r.To })
	if r.To != chess.NoSquare && r.To != r.From && !reaches {
		d.Crosses, cross = r.To.Bitboard(), v.T("learn.why.cross")
	}
	d.Highlights = r.From.Bitboard()
	if len(moves) > 0 {
		role := p.Board().At(r.From).Role
		d, dots = d.WithMoves(p, moves), v.T("learn.why.dots", "Piece", words.Role(v.Printer, role), "PieceKind", words.Kind(role))
	}
	return d, chat.Joined(" ", arrow, cross, dots)
}

// topicOf returns the page that teaches the rule behind a reason.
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
