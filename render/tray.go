package render

import (
	"image"
	"strconv"

	"pawnpost/chess"
)

// hasTrays reports whether each side has a strip next to the board, for its pocket or the checks that it has given.
func (d Diagram) hasTrays() bool {
	return d.variant.rules == chess.Crazyhouse || d.variant.rules == chess.ThreeCheck
}

// tray lays out a side's tray.
func (d Diagram) tray(s stamps, side chess.Color) panel {
	const (
		gap                   = 8
		pocketLeft, slotWidth = wideFrame + 142, 106
		checksLeft, checkStep = wideFrame + 4*squareSize, 60
		unlitShade            = 3
	)
	p := panel{bounds: trayBounds(side == d.bottom())}
	y := (p.bounds.Min.Y + p.bounds.Max.Y) / 2
	write := func(text string, with *stamp, x int, ink shade) {
		p.writings = append(p.writings, writing{text, with, image.Pt(x, y), ink})
	}
	caption := func(text string, left, right int) {
		if text, whole := Legible(text); whole {
			write(s.bold.fit(text, right-left-gap), s.bold, left, faintShade)
		}
	}

	if d.variant.rules == chess.ThreeCheck {
		given := d.variant.checks[side]
		caption(say(d.Wording, "tray.checks Side", "Checks by %v", side), wideFrame, checksLeft)
		for i := range chess.ChecksToWin {
			ink := textShade
			if i >= given {
				ink = unlitShade
			}
			write("+", s.large, checksLeft+i*checkStep, ink)
			p.writings[len(p.writings)-1].at.Y -= 3 // a plus lies lower than the middle of a capital
		}
		write(strconv.Itoa(given)+"/"+strconv.Itoa(chess.ChecksToWin), s.bold, checksLeft+chess.ChecksToWin*checkStep+2*gap, textShade)
		return p
	}

	caption(say(d.Wording, "tray.pocket", "Pocket"), wideFrame, pocketLeft)
	for _, kind := range pocketed {
		if count := d.variant.pockets[side].Count(kind.role); count > 0 {
			x := pocketLeft + len(p.held)*slotWidth
			p.held = append(p.held, heldPiece{chess.Piece{Color: side, Role: kind.role}, image.Pt(x, y-heldSize/2)})
			write(strconv.Itoa(count), s.bold, x+heldSize+gap/2, textShade)
		}
	}
	if len(p.held) == 0 {
		caption(say(d.Wording, "tray.empty", "empty"), pocketLeft, pictureSize)
	}
	return p
}

// heldPiece is a piece in a pocket, and the corner of its tile.
type heldPiece struct {
	piece chess.Piece
	at    image.Point
}
