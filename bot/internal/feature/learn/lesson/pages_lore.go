package lesson

import "pawnpost/chess"

func lorePages() []Page {
	return []Page{{
		Topic: Values, Title: "What the pieces are worth", Aliases: "value, piece values, points, worth, material, heavy pieces, light pieces, major, minor, exchange",
		Text: paragraphs(
			"Points never decide a game, but they help you to judge a trade:",
			"• **Queen 9** and **rook 5**. These are the **heavy**, or major, pieces.",
			"• **Bishop 3** and **knight 3**. These are the **light**, or minor, pieces.",
			"• **Pawn 1**.",
			"",
			"The king has no price, since he can't be traded. In your games, a number such as (+2) beside a name shows who is ahead."),
		Figure:  Figure{FEN: "8/8/1Q1R1B2/8/8/1N1P4/8/8"},
		Caption: "Queen 9, rook 5 and bishop 3 above; knight 3 and pawn 1 below.",
		Exercise: &Exercise{
			FEN: "6k1/8/2b1r3/5p2/3N4/8/8/1K6 w - -", Solutions: "Nxe6",
			Task: "Your knight has three captures. Take the most valuable piece.", Hint: "One of them is a heavy piece.",
			Praise: "The rook is worth 5, more than the bishop and the pawn together.",
			Slips:  map[string]string{"Nxc6": "A bishop is worth 3, and you can do better.", "Nxf5": "A pawn is worth 1, and you can do better."},
			Miss:   "That takes nothing. Your knight can reach the pawn, the bishop and the rook.",
		},
	}, {
		Topic: PawnNames, Title: "The pawns' names", Aliases: "rook's pawn, knight's pawn, bishop's pawn, queen's pawn, king's pawn, central pawns, passed pawn, doubled pawns",
		Text: paragraphs(
			"A pawn is named after its file, as in “the e-pawn”, or after the piece that starts on that file:",
			"• a and h: **rook's pawns**",
			"• b and g: **knight's pawns**",
			"• c and f: **bishop's pawns**",
			"• d: the **queen's pawn**, and e: the **king's pawn**. These are the **central** pawns.",
			"",
			"Two of yours on one file are **doubled**. One with no enemy pawn ahead, on its own file or the next ones, is **passed**."),
		Figure:  Figure{FEN: "8/8/8/8/8/8/PPPPPPPP/RNBQKBNR", Highlights: squares("d2 e2")},
		Caption: "Each pawn stands in front of the piece that it is named after. The central pawns are highlighted.",
	}, {
		Topic: Notation, Title: "Reading and writing moves", Aliases: "algebraic, san, letters, symbols, write, read, type, typing, figurine",
		Text: paragraphs(
			"A move is the piece's letter and the square where it lands: `Nf3`. A pawn has no letter: `e4`.",
			"`K` king · `Q` queen · `R` rook · `B` bishop · `N` knight",
			"• `x` is a capture: `Bxc6`. A pawn gives its file first: `exd5`.",
			"• If two like pieces could go there, add the file or rank that yours leaves: `Nbd2`, `R1e2`.",
			"• `O-O` and `O-O-O` are castling, and `e8=Q` is promotion.",
			"• `+` is check, and `#` is mate.",
			"• A result is 1–0 if White wins, 0–1 if Black does, and ½–½ for a draw.",
			"",
			"With me, “knight to f3” and `g1f3` work too. /settings has other languages' letters."),
		Figure:  Figure{FEN: chess.StartFEN, Played: "e4 e5", Arrows: "g1f3"},
		Caption: "Moves are numbered in pairs, White's first. This is the board after `1. e4 e5`, and the arrow is `2. Nf3`.",
		Exercise: &Exercise{
			FEN: chess.StartFEN, Played: "e4 e5 Nf3 Nc6", Solutions: "Bb5",
			Task: "Play the move that is written `Bb5`.", Hint: "The first sign is the piece, a bishop. The rest is its square: file b, rank 5.",
			Praise: "Bishop to b5. This opening is the Spanish Game, and it is some 500 years old.",
			Miss:   "That's another move. Read the piece first, and then its square.",
		},
	}, {
		Topic: Clocks, Title: "Clocks and blitz", Aliases: "clock, time, time control, blitz, bullet, rapid, increment, flag, timeout, correspondence",
		Text: paragraphs(
			"Each player has a clock, which runs only on their own turn. If yours runs out, your **flag falls** and you lose, unless your opponent could never give mate: then it's a draw.",
			"• **5+3** means 5 minutes each for the whole game, plus 3 seconds for each move that you make.",
			"• **Blitz** is a fast game, with 10 minutes each or less. **Rapid** is longer, but under an hour.",
			"• In **correspondence** chess you get a fresh allowance for each move. Here it is 3 days, unless you choose otherwise.",
			"",
			"For your first games, /challenge a friend with the time set to “none”."),
		Figure:  Figure{FEN: "8/8/4k3/8/8/3QK3/8/8 w - -"},
		Caption: "If Black's flag falls here, White wins. If White's falls, it's a draw: a lone king can't mate.",
	}, {
		Topic: Manners, Title: "Manners at a real board",
		Aliases: "etiquette, touch-move, touch-take, touch, adjust, i adjust, j'adoube, resign, resigning, offer a draw, handshake, strict, over the board",
		Text: paragraphs(
			"• **Touch-move.** Touch your own piece on purpose, and you have to move it if you can. Once you let go, a legal move stands.",
			"• **Touch-take.** Touch an enemy piece, and you have to take it if you can.",
			"• To straighten a piece, first say **“I adjust”**, on your own turn.",
			"• Use **one hand** to move, and the same hand to press the clock.",
			"• To castle, move the **king first**, then the rook.",
			"• To **offer a draw**, make your move, ask, and then press the clock. Don't keep asking.",
			"• To **resign**, say so and offer your hand. Win or lose, thank your opponent.",
			"",
			"To practise touch-move here, /challenge someone to a strict game."),
		Figure:  Figure{FEN: "4k3/pppp1ppp/8/8/8/8/PPPP1PPP/4K2R w K -", Arrows: "e1g1"},
		Caption: "King first! If you touch the rook first, you have to make a rook move.",
	}}
}
