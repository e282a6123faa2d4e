package chat

import (
	"regexp"
	"testing"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
)

func TestADiagramsNameKeepsItsVariant(t *testing.T) {
	positions := []chess.Position{
		positionOf(t, "r3k3/8/8/8/8/8/8/4K2Q~[Nq] w q - 0 9", chess.Crazyhouse),
		positionOf(t, "r3k3/8/8/8/8/8/8/4K2R b - - 1+2 0 9", chess.ThreeCheck),
		chess.Start(),
	}
	for _, variant := range chess.Variants()[chess.KingOfTheHill:] {
		positions = append(positions, variant.Start())
	}
	keptByDiscord := regexp.MustCompile(`^[\w.-]+$`)
	for _, p := range positions {
		name := DiagramNameOf(p)
		found, err := Looks{}.postedDiagram(discord.Target{Files: []discord.Attachment{{Name: name}}})
		if err != nil || found.Line.Start() != p || !keptByDiscord.MatchString(name) {
			t.Errorf("%s does not give %s back: %v", name, p.FEN(), err)
		}
	}
}
