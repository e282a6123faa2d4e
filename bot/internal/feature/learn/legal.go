package learn

import (
	"fmt"
	"slices"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/typed"
	"pawnpost/storage/ids"
)

const dotsLegend = "A dot is a move, and a ring is a capture."

// LegalMoves dots the moves of the piece on a square, or of the whole side to move if
// that is NoSquare. A piece of the side that waits is shown as if it were to move.
func LegalMoves(s chat.Scene, viewer ids.Member, from chess.Square) (discord.Message, error) {
	bottom, plays := s.Side(viewer)
	if !plays {
		bottom = s.ToMove()
	}
	p, piece, diagram := s.Position(), typed.Placed{Piece: s.Position().Board().At(from), Square: from}, s.Diagram(bottom)
	subject, moves := p.Turn().String(), chat.OrderedMoves(p)
	if from != chess.NoSquare {
		subject = fmt.Sprintf("The %s on %s", piece.Piece, from)
		diagram.LastMove, diagram.Highlights = chess.NoMove, from.Bitboard()
		var err error
		if piece.Role == chess.NoRole {
			return chat.Say("There is no piece on %s. Name a piece's square, or leave it out to see every move.", from), nil
		} else if piece.Color != p.Turn() {
			if p, err = p.Pass(); err != nil {
				return chat.Say("%s is in check and has to answer that first. Ask me again after their move.", s.ToMove()), nil
			}
			subject = fmt.Sprintf("If it were %s's turn: the %s", piece.Color, piece)
		}
		moves = chat.MovesFrom(p, from)
	}
	if len(moves) == 0 {
		m := chat.Say("%s has no legal move.", subject)
		if p == s.Position() {
			m.Rows = chat.Rows(s.Why(s.T("button.why"), whyStuck(p, from), nil)...)
		}
		return s.Picture(m, diagram)
	}
	var written []string
	for _, m := range moves {
		written = append(written, s.Notation.SAN(p, m))
	}
	var touched string
	if at := s.Touched.First(); at != chess.NoSquare {
		touched = fmt.Sprintf("Touch-move: the piece on %s has to be moved.", at)
	}
	text := fmt.Sprintf("%s has %s: %s.", subject, chat.Count(len(moves), "legal move"), discord.Clip(strings.Join(written, ", "), chat.MaxText-400))
	return s.Picture(discord.Message{Text: chat.Lines(text, touched, chat.Small(dotsLegend))}, diagram.WithMoves(p, moves))
}

// whyStuck returns a reason if it is the king's safety that keeps a piece from moving.
func whyStuck(p chess.Position, from chess.Square) typed.Reason {
	for to := range (^chess.Bitboard(0)).Squares() {
		r := typed.Read(p, from.String()+to.String(), typed.Options{Explicit: true}).Reason
		if r.Kind != typed.NoReason && r.From == from && r.Threatened != chess.NoSquare {
			return r
		}
	}
	return typed.Reason{}
}

// SquareChoices offers the pieces that can move and fit what has been typed.
func SquareChoices(p chess.Position, partial string) []discord.Choice {
	return slices.DeleteFunc(chat.TODO.PieceChoices(p, chat.OrderedMoves(p), chess.NoSquare), func(choice discord.Choice) bool {
		return !strings.Contains(strings.ToLower(choice.Label), strings.ToLower(partial))
	})
}

// NotASquare refuses a square that cannot be read.
func NotASquare() discord.Message {
	return chat.Say("A square is a letter from a to h and a number from 1 to 8, like `e4`. Try again, or leave it out to see every move.")
}
