// Package chess holds the rules of standard chess and Chess960: positions,
// legal moves, endings, and the notations FEN, SAN and UCI.
//
// Every type is an immutable value. A [Board] is any arrangement of pieces; it
// becomes a [Position] only through validation, so every Position can be played
// from. A [Line] is a position with the moves that led to it, which the
// repetition rules need.
package chess

//go:generate go run magics_gen.go
