package chat

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

// ResultLine says how a game ended, and why.
func (v Voice) ResultLine(g game.Game) string {
	score := strings.NewReplacer("1/2", "½", "-", "–", "*", "").Replace(g.Outcome.Result.String())
	return Joined(" ", v.verdict(g, func(side chess.Color) string { return v.Name(g.Players[side]) }), score)
}

// verdict words a game's ending. Player is whoever ended it, or else won by a ruling or a variant's own ending.
func (v Voice) verdict(g game.Game, call func(chess.Color) string) string {
	ending, by := g.Outcome.Ending, g.EndedBy
	id, remark := "ending."+idOf(string(ending)), ""
	switch winner, won := g.Outcome.Result.Winner(); {
	case ending == chess.VariantEnding:
		id, by = variantEnding(g), winner
	case !g.Variant().IsOrthodox() && (ending == chess.InsufficientMaterial || ending == game.TimeoutWithoutMaterial):
		id += ".bare"
	case ending == game.Timeout && g.Variant().IsOrthodox():
		remark = v.loneMinorPiece(g)
	case ending == game.TimeoutWithoutMaterial && g.Position().HasMatingMaterial(by.Other()):
		id += ".forced"
	case ending == game.Ruled && won:
		id, by = id+".win", winner
	case (ending == game.Aborted || ending == game.Unstarted) && g.Terms.NoFavours:
		id += ".forfeit"
	case ending == game.Aborted && g.Players[by].ID.IsTeam():
		id += ".by-team"
	case !v.Has(id):
		id = "ending.other"
	}
	return Joined(" ", v.T(id, "Player", call(by), "Opponent", call(by.Other()), "Limit", strconv.Itoa(game.MaxPlies/2)), remark)
}

// variantEnding returns the wording for a game that its variant's own goal has decided.
func variantEnding(g game.Game) i18n.ID {
	switch {
	case g.Outcome.Result == chess.Draw:
		return "ending.variant.dead-heat"
	case g.Variant() == chess.Antichess && g.Position().Board().Side(g.ToMove()) != 0:
		return "ending.variant.no-move"
	default:
		return "ending.variant." + i18n.ID(g.Variant().String())
	}
}

// loneMinorPiece explains a win on time that players expect to be a draw.
func (v Voice) loneMinorPiece(g game.Game) string {
	board, winner := g.Position().Board(), g.EndedBy.Other()
	for _, role := range [...]chess.Role{chess.Knight, chess.Bishop} {
		if board.Side(winner).Count() == 2 && board.Pieces(winner, role) != 0 && g.Position().LosesOnTime() {
			return v.T("board.lone-"+idOf(role.String()), "Side", v.Color(g.EndedBy))
		}
	}
	return ""
}

func (s Scene) endedOnTime() bool {
	return slices.Contains([]chess.Ending{game.Timeout, game.TimeoutWithOffer, game.TimeoutWithoutMaterial, game.Unstarted}, s.Outcome.Ending)
}

// RatingChanges shows what a result did to both ratings, if it was rated.
func (v Voice) RatingChanges(g storage.Game) string {
	if !g.Rated() {
		return ""
	}
	var sides []string
	for side, change := range g.Ratings {
		sides = append(sides, fmt.Sprintf("%s %s (%s)", v.Name(g.Players[side]), Points(change.After, g.Ended), Gain(change.After.Points()-change.Before.Points())))
	}
	return "📈 " + strings.Join(sides, " · ")
}
