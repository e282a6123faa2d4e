package review

import (
	"context"
	"fmt"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/engine"
)

// Finding is what a second search made of a move that seemed to allow or miss a mate.
type Finding uint8

// The findings. Records keep their numbers.
const (
	// Unchecked is any move that had no second search.
	Unchecked Finding = iota
	Upheld
	// Cleared means that the mate had only come into or out of the first search's view.
	Cleared
)

const (
	// recheckEffort is how many times longer a second search is than the first.
	recheckEffort = 4
	// maxRechecks bounds the second searches of one game.
	maxRechecks = 24
	// playedOn is the most moves for which a winning lead is followed.
	playedOn = 10
)

// winningLead is the least advantage that is played on to see whether it ends in mate.
const winningLead engine.Centipawns = 300

// NeedsRecheck reports whether the review marks a mate that was not searched a second
// time. That is never so for a record that Analyze has just made.
func (r Review) NeedsRecheck() bool { return slices.ContainsFunc(r.Moves, Move.doubtful) }

func (m Move) doubtful() bool {
	return m.Verdict != Fine && m.finding == Unchecked && (m.AllowedMate() || m.MissedMate())
}

// recheck adds a finding to the record for each doubtful move.
func recheck(ctx context.Context, e engine.Engine, game chess.Line, record Record, limits engine.Limits) error {
	review, err := New(game, record)
	if err != nil {
		return err
	}
	for i, m := range slices.DeleteFunc(review.Moves, func(m Move) bool { return !m.doubtful() }) {
		winner, mating, other := m.Position.Turn(), m.Best, m.Played
		if m.AllowedMate() {
			winner, mating, other = winner.Other(), m.Played, m.Best
		}
		var matesStill, matesAnyway bool
		if i < maxRechecks {
			look := mateSearch{e, limits, game.Undo(game.Len() - m.Ply + 1), winner}
			if matesAnyway, err = look.after(ctx, other); err == nil && !matesAnyway {
				matesStill, err = look.after(ctx, mating)
			}
			if err != nil {
				return fmt.Errorf("cannot review move %d: %w", m.Position.MoveNumber(), err)
			}
		}
		finding := Upheld
		if matesAnyway || !matesStill && dropVerdict(m.Drop) == Fine {
			finding = Cleared
		}
		record.Positions[m.Ply-1].Finding = finding
	}
	return nil
}

// mateSearch looks for one side's mate after the moves of one position.
type mateSearch struct {
	engine engine.Engine
	limits engine.Limits
	from   chess.Line
	winner chess.Color
}

// after reports whether the mate follows a move. Where a longer search shows only a
// winning lead, the engine's line is played on, since the mate may lie just beyond it.
func (s mateSearch) after(ctx context.Context, m chess.Move) (bool, error) {
	line, moves := s.from, []chess.Move{m}
	limits := engine.Limits{Nodes: s.limits.Nodes * recheckEffort, Time: s.limits.Time * recheckEffort, Depth: s.limits.Depth * 3 / 2}
	for range 1 + playedOn {
		for _, m := range moves {
			line, _ = line.Play(m) // An engine's lines are legal.
		}
		if settled(line) {
			return line.Outcome().Result == chess.WinFor(s.winner), nil
		}
		analysis, err := s.engine.Search(ctx, engine.Request{Line: line, Limits: limits, Fresh: true})
		if err != nil || len(analysis.Lines) == 0 {
			return false, err
		}
		best := analysis.Lines[0]
		if line.Position().Turn() != s.winner {
			best.Score = best.Score.Negate()
		}
		if mates(best.Score) || best.Score.Centipawns(decisive) < winningLead {
			return mates(best.Score), nil
		}
		moves, limits = best.Moves[:min(len(best.Moves), 2)], s.limits
	}
	return false, nil
}

// matesAnyway reports whether one side has a forced mate both before the move and after it,
// seen or not.
func (m Move) matesAnyway(next chess.Position) bool {
	mover := m.Position.Turn()
	return m.finding == Cleared ||
		knownMate(m.Position, mover, m.Before) && knownMate(next, mover, m.After) ||
		knownMate(m.Position, mover.Other(), m.Before.Negate()) && knownMate(next, mover.Other(), m.After.Negate())
}

// knownMate reports whether a side has a queen, a rook or a winning pawn against a bare king,
// which forces mate however far off. Its score rules out a lost piece, a stalemate and a drawn-out game.
func knownMate(p chess.Position, side chess.Color, score engine.Score) bool {
	board := p.Board()
	mating := board.Pieces(side, chess.Queen) | board.Pieces(side, chess.Rook) | board.Pieces(side, chess.Pawn)
	return p.Variant().IsOrthodox() && board.Side(side.Other()).Count() == 1 && mating != 0 && score.Centipawns(decisive) >= winningLead
}

// PassedMate returns a mate in one that the player had and did not play. It is worth a
// mention, but is no error if the mate only comes later. In a variant it is any move that wins at once.
func (m Move) PassedMate() (mate chess.Move, passed bool) {
	givesMate := func(move chess.Move) bool {
		next, err := m.Position.Play(move)
		return err == nil && next.Outcome().Result == chess.WinFor(m.Position.Turn())
	}
	candidates := append([]chess.Move{m.Best}, m.Position.LegalMoves()...)
	at := slices.IndexFunc(candidates, givesMate)
	if at < 0 || m.Given || givesMate(m.Played) {
		return chess.NoMove, false
	}
	return candidates[at], true
}
