package lesson

import (
	"cmp"

	"pawnpost/chess"
)

// Pages lists every page, in the order for a first reading.
var Pages = []Page{
	{Board, Figure{FEN: "8/8/8/8/4P3/8/8/8", Highlights: chess.E4.File().Bitboard() | chess.E4.Rank().Bitboard()}},
	{Centre, Figure{FEN: "3qk3/8/8/8/8/8/8/B2QK3", Arrows: "a1h8", Highlights: squares("d4 e4 d5 e5")}},
	{Setup, Figure{FEN: chess.StartFEN}},
	{Rook, Figure{FEN: "8/8/8/8/4R3/8/8/8", Reach: "e4"}},
	{Bishop, Figure{FEN: "8/8/8/8/3B4/8/8/8", Reach: "d4"}},
	{Queen, Figure{FEN: "8/8/8/8/3Q4/8/8/8", Reach: "d4"}},
	{King, Figure{FEN: "8/8/8/3K4/7K/8/8/K7", Reach: "d5 h4 a1"}},
	{Knight, Figure{FEN: "8/8/8/4N3/8/8/8/8", Reach: "e5"}},
	{Pawn, Figure{FEN: "4k3/8/8/3npb2/4P3/7P/1P6/4K3 w - -", Reach: "b2 e4 h3"}},
	{Capturing, Figure{FEN: "8/8/3n4/8/1P1R2b1/8/8/8", Reach: "d4"}},
	{Check, Figure{FEN: "4r1k1/8/8/1B6/8/2N5/8/4K3 w - -", Arrows: "e8e1! e1f2 b5e8 c3e4"}},
	{Pins, Figure{FEN: "4k3/8/8/b7/8/2N5/8/4K3 w - -", Arrows: "a5e1!", Barred: "c3d5 c3e4"}},
	{Checkmate, Figure{FEN: chess.StartFEN, Played: "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", Arrows: "c4f7!"}},
	{Castling, Figure{FEN: "r3k3/ppp2ppp/8/8/8/8/PPP2PPP/R3K2R b KQq -", Played: "O-O-O", Arrows: "e1g1"}},
	{CastlingRules, Figure{FEN: "4k3/8/8/8/2b5/8/8/R3K2R w KQ -", Arrows: "c4f1! e1c1", Barred: "e1g1"}},
	{EnPassant, Figure{FEN: "4k3/5p2/8/4P3/8/8/8/4K3 b - -", Played: "f5", Arrows: "e5f6"}},
	{Promotion, Figure{FEN: "8/1P6/8/6k1/8/8/8/4K3 w - -", Arrows: "b7b8"}},
	{Stalemate, Figure{FEN: "7k/8/6Q1/8/8/2K5/8/8 b - -", Barred: "h8g8 h8g7 h8h7"}},
	{Draws, Figure{FEN: "8/8/4k3/8/8/2B1K3/8/8 w - -"}},
	{Values, Figure{FEN: "8/8/1Q1R1B2/8/8/1N1P4/8/8"}},
	{PawnNames, Figure{FEN: "8/8/8/8/8/8/PPPPPPPP/RNBQKBNR", Highlights: squares("d2 e2")}},
	{Notation, Figure{FEN: chess.StartFEN, Played: "e4 e5", Arrows: "g1f3"}},
	{Clocks, Figure{FEN: "8/8/4k3/8/8/3QK3/8/8 w - -"}},
	{Manners, Figure{FEN: "4k3/pppp1ppp/8/8/8/8/PPPP1PPP/4K2R w K -", Arrows: "e1g1"}},

	{Variants, Figure{FEN: chess.StartFEN}},
	pageOf(chess.KingOfTheHill, Figure{FEN: "6k1/5ppp/8/8/8/3K4/5PPP/8 w - -", Arrows: "d3d4 d3e4"}),
	pageOf(chess.ThreeCheck, Figure{Played: "e4 e5 Bc4 Nc6 Bxf7+"}),
	pageOf(chess.Crazyhouse, Figure{Played: "e4 d5 exd5 Qxd5 Nc3 Qa5 @d4"}),
	pageOf(chess.Atomic, Figure{Played: "Nc3 e6 Nb5 Nf6 Nxa7"}),
	pageOf(chess.Antichess, Figure{Played: "e3 b5", Arrows: "f1b5", Barred: "g1f3"}),
	pageOf(chess.Horde, Figure{}),
	pageOf(chess.RacingKings, Figure{}),
}

// pageOf plays a figure by a variant's rules, and from its start unless it has a FEN.
func pageOf(v chess.Variant, f Figure) Page {
	f.Variant, f.FEN = v, cmp.Or(f.FEN, v.Start().FEN())
	return Page{Of(v), f}
}

// Exercises has one for each page that teaches a move.
var Exercises = map[Topic]Exercise{
	Rook:          {FEN: "6k1/8/3n4/8/8/6p1/8/K2R4 w - -", Solutions: "Rxd6"},
	Bishop:        {FEN: "k7/2p5/7r/8/8/8/1P6/K1B5 w - -", Solutions: "Bxh6"},
	Queen:         {FEN: "1k6/3n4/8/7r/3P4/8/8/K2Q4 w - -", Solutions: "Qxh5"},
	King:          {FEN: "3r2k1/8/8/5n2/3bK3/8/8/8 w - -", Solutions: "Kxf5"},
	Knight:        {FEN: "6k1/8/2r5/2ppp3/2PNP3/3P4/8/1K6 w - -", Solutions: "Nxc6"},
	Pawn:          {FEN: "6k1/8/8/3pn3/3P4/8/8/6K1 w - -", Solutions: "dxe5"},
	Capturing:     {FEN: "6k1/2p5/3n4/8/3R3b/8/8/1K6 w - -", Solutions: "Rxh4", Slips: "Rxd6"},
	Check:         {FEN: "6k1/5ppp/8/8/2B5/8/5PPP/r5K1 w - -", Solutions: "Bf1"},
	Pins:          {FEN: "4r1k1/8/8/8/4R2n/8/8/4K3 w - -", Solutions: "Rxe8+"},
	Checkmate:     {FEN: "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - -", Solutions: "Rd8#"},
	Castling:      {FEN: "r3k2r/pppq1ppp/2n2n2/8/8/2N2N2/PPPQ1PPP/R3K2R w KQkq -", Solutions: "O-O-O", Slips: "O-O"},
	CastlingRules: {FEN: "3rk2r/8/8/8/8/8/PP3PP1/R3K2R w KQ -", Solutions: "O-O"},
	EnPassant:     {FEN: "6k1/2p5/8/3Pp3/8/8/8/6K1 b - -", Played: "c5", Solutions: "dxc6"},
	Promotion:     {FEN: "8/2q1P1k1/8/8/8/8/5P2/5K2 w - -", Solutions: "e8=N+", Slips: "e8=Q"},
	Stalemate:     {FEN: "7k/8/6K1/8/8/8/8/5Q2 w - -", Solutions: "Qf8#"},
	Values:        {FEN: "6k1/8/2b1r3/5p2/3N4/8/8/1K6 w - -", Solutions: "Nxe6", Slips: "Nxc6 Nxf5"},
	Notation:      {FEN: chess.StartFEN, Played: "e4 e5 Nf3 Nc6", Solutions: "Bb5"},

	Of(chess.KingOfTheHill): {Variant: chess.KingOfTheHill, FEN: "3r2k1/8/8/8/8/4K3/8/8 w - -", Solutions: "Ke4#"},
	Of(chess.ThreeCheck):    {Variant: chess.ThreeCheck, FEN: "4k3/pp3ppp/8/8/8/8/PP3PPP/5BK1 w - - 1+3", Solutions: "Bb5#"},
	Of(chess.Crazyhouse):    {Variant: chess.Crazyhouse, FEN: "6rk/6pp/8/8/8/8/5PPP/6K1[N] w - -", Solutions: "N@f7#", Slips: "N@g6+"},
	Of(chess.Atomic):        {Variant: chess.Atomic, FEN: "3qkb2/3ppp2/8/6N1/8/8/8/4K3 w - -", Solutions: "Nxf7#"},
	Of(chess.Antichess):     {Variant: chess.Antichess, FEN: "8/8/8/2p5/8/8/8/1R6 w - -", Solutions: "Rb4"},
	Of(chess.Horde):         {Variant: chess.Horde, FEN: "8/8/8/8/3k4/8/P6P/1P2P1P1 w - -", Solutions: "e3+"},
	Of(chess.RacingKings):   {Variant: chess.RacingKings, FEN: "8/6K1/8/8/8/k7/8/5r1r w - -", Solutions: "Kg8#"},
}
