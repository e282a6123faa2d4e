package view

import (
	"pawnpost/bot/internal/discord"
	"pawnpost/render"
)

// Diagram is a member's picture of a position, under their caption.
func Diagram(l Looks, d render.Diagram, caption string) (discord.Message, error) {
	return l.Picture(discord.Message{Text: Escape(caption)}, d)
}

// BadArrows says why a list of arrows cannot be drawn.
func BadArrows(cause error) discord.Message {
	return say("I can't draw those arrows: %s. Write them like `e2e4 g1f3`.", Escape(cause.Error()))
}
