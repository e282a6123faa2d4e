// Package chess holds the rules of standard chess, Chess960 and seven more variants:
// positions, legal moves, endings, and the notations FEN, SAN and UCI.
//
// Every type is an immutable value. A [Board] is any arrangement of pieces; it
// becomes a [Position] only through validation, so every Position can be played
// from. A [Line] is a position with the moves that led to it, which the
// repetition rules need. Each [Variant] is one file of hooks, beside which standard chess keeps its own fast path.
package chess

//go:generate go run magics_gen.go
