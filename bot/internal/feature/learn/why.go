package learn

import (
	"fmt"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/learn/lesson"
	"pawnpost/chess"
	"pawnpost/chess/typed"
	"pawnpost/render"
)

// Why draws the reason for a refusal, over the page of the rules that it comes from.
func Why(s chat.Scene, refused chat.Refused) (discord.Message, error) {
	p, r, fits := refused.In(s.Position())
	if !fits {
		return chat.TODO.Refusal(chat.ErrUnknown), nil
	}
	r.Notation = s.Notation
	page, _ := lesson.Find(topicOf(r))
	diagram, legend := illustrate(p, r)
	return s.Picture(discord.Message{
		Text: chat.Lines(r.String(), chat.Small(legend), pageText(s.Looks, page)),
		Rows: pageLink(page),
	}, diagram)
}

// WhyTooLate answers the button of a turn that has passed.
func WhyTooLate(refused chat.Refused) discord.Message {
	page, _ := lesson.Find(topicOf(refused.Reason))
	return discord.Message{Text: "The game has moved on since then, so I can't show that position. You can still read the rule.", Rows: pageLink(page)}
}

func pageLink(p lesson.Page) []discord.Row {
	return chat.Rows(chat.Button("Rules: "+p.Title, discord.Plain, onTopic(OpenPage, p.Topic)))
}

// illustrate marks a reason on its position, and says what the marks mean.
func illustrate(p chess.Position, r typed.Reason) (d render.Diagram, legend string) {
	d = render.Of(p, chess.NoMove)
	var arrow, cross, dots string
	if culprit := r.Culprit.Square; r.Threatened != chess.NoSquare {
		d.Arrows = []render.Arrow{{From: culprit, To: r.Threatened, Warning: true}, {From: r.Accomplice.Square, To: r.Threatened, Warning: true}}
		arrow = "The arrow shows the attack."
		if r.Kind == typed.DoubleCheck {
			arrow = "The arrows show both attacks."
		}
	} else if slices.Contains([]typed.ReasonKind{typed.Blocked, typed.OwnPiece, typed.PawnBlocked, typed.CastlingBlocked}, r.Kind) {
		d.Arrows = []render.Arrow{{From: culprit, To: r.From, Warning: true}}
		arrow = "The arrow comes from the piece in the way."
	}
	moves := chat.MovesFrom(p, r.From)
	reaches := slices.ContainsFunc(moves, func(m chess.Move) bool { return m.To() == r.To })
	if r.To != chess.NoSquare && r.To != r.From && !reaches {
		d.Crosses, cross = r.To.Bitboard(), "The cross is where you can't go."
	}
	d.Highlights = r.From.Bitboard()
	if len(moves) > 0 {
		d = d.WithMoves(p, moves)
		dots = fmt.Sprintf("Your %s can go wherever there is a dot or a ring.", p.Board().At(r.From).Role)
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
