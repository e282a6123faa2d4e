package e2e

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"image/png"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	peer "github.com/corentings/chess/v2"
	"github.com/fogleman/gg"
	"golang.org/x/image/font/opentype"
)

// The baseline's picture has the measures of Pawnpost's.
const pictureSize, squareSize, boardLeft, boardTop = 720, 84, 36, 12

func (b *baseline) drawParts() error {
	typeface, err := opentype.Parse(dejavusans.TTF)
	if err != nil {
		return err
	}
	large, err1 := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 90, DPI: 72})
	small, err2 := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 20, DPI: 72})
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	dc := gg.NewContext(pictureSize, pictureSize)
	dc.SetHexColor("302e2b")
	dc.Clear()
	dc.SetFontFace(small)
	dc.SetHexColor("ffffff")
	for i := range 8 {
		middle := (float64(i) + 0.5) * squareSize
		dc.DrawStringAnchored(peer.File(i).String(), boardLeft+middle, pictureSize-boardLeft/2, 0.5, 0.3)
		dc.DrawStringAnchored(peer.Rank(7-i).String(), boardLeft/2, boardTop+middle, 0.5, 0.3)
	}
	b.frame, b.pieces = dc.Image(), map[peer.Piece]image.Image{}
	for piece := peer.WhiteKing; piece <= peer.BlackPawn; piece++ {
		dc := gg.NewContext(squareSize, squareSize)
		dc.SetFontFace(large)
		dc.SetHexColor(map[peer.Color]string{peer.White: "ffffff", peer.Black: "000000"}[piece.Color()])
		dc.DrawStringAnchored(peer.NewPiece(piece.Type(), peer.Black).String(), squareSize/2, squareSize/2, 0.5, 0.3)
		b.pieces[piece] = dc.Image()
	}
	return nil
}

// draw stamps the pieces with image/draw, since gg would resample each of them.
func (b *baseline) draw(board *peer.Board, last *peer.Move) (*bytes.Buffer, error) {
	b.drawing <- struct{}{}
	defer func() { <-b.drawing }()
	canvas := image.NewRGBA(b.frame.Bounds())
	draw.Draw(canvas, canvas.Rect, b.frame, image.Point{}, draw.Src)
	dc := gg.NewContextForRGBA(canvas)
	for s := peer.A1; s <= peer.H8; s++ {
		x, y := boardLeft+int(s.File())*squareSize, boardTop+int(7-s.Rank())*squareSize
		dc.SetHexColor([...]string{"b58863", "f0d9b5"}[(int(s.File())+int(s.Rank()))%2])
		if s == last.S1() || s == last.S2() {
			dc.SetHexColor("cdd26a")
		}
		dc.DrawRectangle(float64(x), float64(y), squareSize, squareSize)
		dc.Fill()
		if sprite := b.pieces[board.Piece(s)]; sprite != nil {
			draw.Draw(canvas, sprite.Bounds().Add(image.Pt(x, y)), sprite, image.Point{}, draw.Over)
		}
	}
	var file bytes.Buffer
	return &file, png.Encode(&file, canvas)
}
