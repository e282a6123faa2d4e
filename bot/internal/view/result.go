package view

import (
	"fmt"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/game"
)

// Result says how a game ended, and why.
func Result(g game.Game) string {
	score := strings.NewReplacer("1/2", "½", "-", "–", "*", "").Replace(g.Outcome.Result.String())
	return joined(" ", verdict(g, name), score)
}

// verdict words a game's ending, with the players named by call.
func verdict(g game.Game, call func(game.Player) string) string {
	actor, other := call(g.Players[g.EndedBy]), call(g.Players[g.EndedBy.Other()])
	switch g.Outcome.Ending {
	case chess.Checkmate:
		return fmt.Sprintf("Checkmate! %s wins.", actor)
	case chess.Stalemate:
		return fmt.Sprintf("Stalemate: %s has no legal move and is not in check, so it's a draw.", other)
	case chess.InsufficientMaterial:
		return "Draw: neither side has enough pieces left to checkmate."
	case chess.SeventyFiveMoves:
		return "Draw: 75 moves passed without a capture or a pawn move."
	case chess.FivefoldRepetition:
		return "Draw: the same position came up five times."
	case chess.ThreefoldRepetition:
		return fmt.Sprintf("Draw, claimed by %s: the same position came up three times.", actor)
	case chess.FiftyMoves:
		return fmt.Sprintf("Draw, claimed by %s: 50 moves passed without a capture or a pawn move.", actor)
	case game.Resignation:
		return fmt.Sprintf("%s resigned. %s wins.", actor, other)
	case game.Agreement:
		return "Draw by agreement."
	case game.Timeout:
		return joined(" ", fmt.Sprintf("%s ran out of time. %s wins.", actor, other), loneMinorPiece(g))
	case game.TimeoutWithoutMaterial:
		if g.Position().HasMatingMaterial(g.EndedBy.Other()) {
			return fmt.Sprintf("Draw: %s ran out of time, but every legal move would have left %s no way to give checkmate.", actor, other)
		}
		return fmt.Sprintf("Draw: %s ran out of time, but %s's pieces could never give checkmate.", actor, other)
	case game.TimeoutWithOffer:
		return fmt.Sprintf("Draw: %s ran out of time while %s's draw offer stood.", actor, other)
	case game.TooLong:
		return fmt.Sprintf("Draw: the game reached the limit of %d moves.", game.MaxPlies/2)
	case game.Ruled:
		if winner, won := g.Outcome.Result.Winner(); won {
			return fmt.Sprintf("%s wins by an arbiter's ruling.", call(g.Players[winner]))
		}
		return "Draw by an arbiter's ruling."
	case game.Voided:
		return "An arbiter voided the game. It counts for nobody."
	default:
		return unplayed(g, actor, other)
	}
}

// unplayed words the end of a game in which not both have moved.
func unplayed(g game.Game, actor, other string) string {
	switch ending := g.Outcome.Ending; {
	case ending == game.Aborted && g.Terms.NoFavours:
		return fmt.Sprintf("%s withdrew. %s wins by forfeit.", actor, other)
	case ending == game.Unstarted && g.Terms.NoFavours:
		return fmt.Sprintf("%s made no first move in time. %s wins by forfeit.", actor, other)
	case ending == game.Aborted && g.Players[g.EndedBy].ID.IsTeam():
		return "Aborted: nobody voted. It counts for nobody."
	case ending == game.Aborted:
		return fmt.Sprintf("%s aborted the game. It counts for nobody.", actor)
	case ending == game.Unstarted:
		return fmt.Sprintf("Aborted: %s made no first move in time. It counts for nobody.", actor)
	default:
		return "The game is over."
	}
}

// loneMinorPiece explains a win on time that players expect to be a draw.
func loneMinorPiece(g game.Game) string {
	board, winner := g.Position().Board(), g.EndedBy.Other()
	for _, role := range [...]chess.Role{chess.Knight, chess.Bishop} {
		if board.Side(winner).Count() == 2 && board.Pieces(winner, role) != 0 && g.Position().LosesOnTime() {
			return fmt.Sprintf("A lone %s is enough here: it could still mate, with %s's own pieces boxing in the king.", role, g.EndedBy)
		}
	}
	return ""
}

func (s Scene) endedOnTime() bool {
	switch s.Outcome.Ending {
	case game.Timeout, game.TimeoutWithOffer, game.TimeoutWithoutMaterial, game.Unstarted:
		return true
	default:
		return false
	}
}
