package learn

import (
	"context"
	"slices"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/bot/internal/words"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
	"pawnpost/storage/ids"
)

func (f *feature) moves(ctx context.Context, c *chat.Call) (_ chat.Answer, err error) {
	from := chess.NoSquare
	// The last word is the square, also in the label of a suggestion.
	if fields := strings.Fields(strings.ToLower(c.Text("square"))); len(fields) > 0 {
		if from, err = chess.ParseSquare(fields[len(fields)-1]); err != nil {
			return c.Tell("learn.moves.not-a-square")
		}
	}
	g, err := f.PickGame(ctx, c, chat.InProgress)
	if err != nil {
		return nil, err
	} else if g.Over() {
		return nil, game.ErrOver
	}
	s, err := f.Scene(ctx, c, g)
	if err != nil {
		return nil, err
	}
	return chat.Reply(legalMoves(s, c.User.ID, from))
}

// legalMoves dots the moves of the piece on a square, or of the whole side to move if
// that is NoSquare. A piece of the side that waits is shown as if it were to move.
func legalMoves(s chat.Scene, viewer ids.Member, from chess.Square) (_ discord.Message, err error) {
	bottom, plays := s.Side(viewer)
	if !plays {
		bottom = s.ToMove()
	}
	p, piece, diagram := s.Position(), s.Position().Board().At(from), s.Diagram(bottom)
	subject, moves := i18n.ID("side"), chat.OrderedMoves(p)
	if from != chess.NoSquare {
		subject, diagram.LastMove, diagram.Highlights = "piece", chess.NoMove, from.Bitboard()
		if piece.Role == chess.NoRole {
			subject = "square"
		} else if piece.Color != p.Turn() {
			if p, err = p.Pass(); err != nil {
				return s.Say("learn.moves.check-first", "Side", s.Color(s.ToMove())), nil
			}
			subject = "waiting-piece"
		}
		moves = chat.MovesFrom(p, from)
	}
	if subject == "square" && len(moves) == 0 {
		return s.Say("learn.moves.empty-square", "Square", from.String()), nil
	}
	written, dotted := listed(s.Looks, p, moves)
	slots := []string{
		"Side", s.Color(p.Turn()), "Square", from.String(), "Moves", discord.Clip(strings.Join(written, ", "), chat.MaxText-400),
		"Piece", words.Piece(s.Printer, piece), "Role", words.Role(s.Printer, piece.Role), "RoleKind", words.Kind(piece.Role),
	}
	if len(moves) == 0 {
		m := s.Say("learn.moves.none."+subject, slots...)
		if p == s.Position() {
			m.Rows = chat.Rows(s.Why(s.T("button.why"), whyStuck(p, from), nil)...)
		}
		return s.Picture(m, diagram)
	}
	text := s.N("learn.moves.of."+subject, len(moves), slots...)
	if at := s.Touched.First(); at != chess.NoSquare {
		text = chat.Lines(text, s.T("learn.moves.touched", "Square", at.String()))
	}
	legend := s.T("learn.moves.legend")
	if len(dotted) < len(moves) {
		legend = chat.Joined(" ", legend, s.T("learn.moves.drops-unmarked"))
	}
	return s.Picture(discord.Message{Text: chat.Lines(text, chat.Small(legend))}, diagram.WithMoves(p, dotted))
}

// listed writes moves out, and returns those to dot. It sums up the drops of a piece that can go
// nearly anywhere, as they would bury the rest.
func listed(l chat.Looks, p chess.Position, moves []chess.Move) (written []string, dotted []chess.Move) {
	const mostSquares = 6 // as many as can block a check
	var drops [chess.King][]chess.Move
	for _, m := range moves {
		drops[m.Drop()] = append(drops[m.Drop()], m)
	}
	for i, group := range drops {
		if role := chess.Role(i); role != chess.NoRole && len(group) > mostSquares {
			written = append(written, l.N("learn.moves.drops", len(group),
				"Role", words.Role(l.Printer, role), "RoleKind", words.Kind(role), "Move", l.Notation.SAN(p, group[len(group)/2])))
			continue
		}
		for _, m := range group {
			written, dotted = append(written, l.Notation.SAN(p, m)), append(dotted, m)
		}
	}
	return written, dotted
}

// movesOf returns the legal moves of the piece on a square. An empty one has none, though drops land there.
func movesOf(p chess.Position, from chess.Square) []chess.Move {
	return slices.DeleteFunc(chat.MovesFrom(p, from), isDrop)
}

func dropsOf(p chess.Position, role chess.Role) []chess.Move {
	return slices.DeleteFunc(p.LegalMoves(), func(m chess.Move) bool { return !isDrop(m) || m.Drop() != role })
}

func isDrop(m chess.Move) bool { return m.Drop() != chess.NoRole }

// whyStuck returns a reason if it is a king or a forced capture that keeps a piece from moving.
func whyStuck(p chess.Position, from chess.Square) typed.Reason {
	for to := range (^chess.Bitboard(0)).Squares() {
		r := typed.Read(p, from.String()+to.String(), typed.Options{Explicit: true}).Reason
		if r.Kind != typed.NoReason && r.From == from && r.Threatened != chess.NoSquare {
			return r
		}
	}
	return typed.Reason{}
}

// suggestSquares offers the pieces that can move and fit what has been typed.
func (f *feature) suggestSquares(ctx context.Context, c *chat.Call) ([]discord.Choice, error) {
	games, err := f.Candidates(ctx, c)
	if err != nil || len(games) != 1 {
		return nil, err
	}
	p := games[0].Position()
	return chat.Matching(c.PieceChoices(p, chat.OrderedMoves(p)), c.Text("square")), nil
}
