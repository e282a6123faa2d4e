package lesson

func specialMovePages() []Page {
	return []Page{{
		Topic: Castling, Title: "Castling", Aliases: "castle, castles, long castle, short castle, o-o, o-o-o, 0-0, 0-0-0, rochade, roque",
		Text: paragraphs(
			"Once in a game you may move two pieces in one turn, to tuck your king away and bring out a rook.",
			"",
			"The king goes **two squares towards a rook**, and that rook hops over him to the square that he crossed.",
			"• **Short**, or kingside, is written `O-O`.",
			"• **Long**, or queenside, is written `O-O-O`.",
			"",
			"Neither piece may have moved before, and the squares between them must be empty. The next page has all the conditions."),
		Figure:  Figure{FEN: "r3k3/ppp2ppp/8/8/8/8/PPP2PPP/R3K2R b KQq -", Played: "O-O-O", Arrows: "e1g1"},
		Caption: "Black has just castled long. White can castle short: the king goes to g1, and the rook from h1 to f1.",
		Exercise: &Exercise{
			FEN: "r3k2r/pppq1ppp/2n2n2/8/8/2N2N2/PPPQ1PPP/R3K2R w KQkq -", Solutions: "O-O-O",
			Task: "Castle long.", Hint: "It counts as a king move: two squares towards the rook on a1.",
			Praise: "Your king is on c1, and the rook has hopped over to d1.",
			Slips:  map[string]string{"O-O": "That's castling short. Long is towards the rook that is farther away."},
			Miss:   "That moves just one piece. Move your king two squares, and the rook comes by itself.",
		},
	}, {
		Topic: CastlingRules, Title: "When you may castle", Aliases: "castling conditions, castling rights, through check, can't castle, chess960",
		Text: paragraphs(
			"You may castle only if all of these hold:",
			"1. Your king and that rook have **never moved**. Moving back doesn't help.",
			"2. Every square **between** them is empty.",
			"3. Your king is **not in check** now.",
			"4. He doesn't **cross or land on** an attacked square.",
			"",
			"It's fine if he was in check earlier, or if only the rook is attacked or crosses an attacked square.",
			"",
			"In Chess960 the two start elsewhere but end on the usual squares, and both their paths must be clear."),
		Figure:  Figure{FEN: "4k3/8/8/8/2b5/8/8/R3K2R w KQ -", Arrows: "c4f1! e1c1", Barred: "e1g1"},
		Caption: "White can't castle short, as the king would cross f1, which the bishop attacks. Long is allowed.",
		Exercise: &Exercise{
			FEN: "3rk2r/8/8/8/8/8/PP3PP1/R3K2R w KQ -", Solutions: "O-O",
			Task: "Castle on the one side where you may.", Hint: "Which squares would your king cross? An attack on your rook doesn't matter.",
			Praise: "Your rook was attacked, but that's no obstacle. Going long, your king would have crossed the attacked d1.",
			Miss:   "That's legal, but it isn't castling. Move your king two squares towards a rook.",
		},
	}, {
		Topic: EnPassant, Title: "En passant", Aliases: "ep, e.p., enpassant, in passing, passant",
		Text: paragraphs(
			"A pawn can't sneak past yours with its double step. If an enemy pawn moves **two squares** and lands **right beside your pawn**, you may take it as if it had moved only one.",
			"",
			"Your pawn goes diagonally to the square that the enemy pawn skipped, and the enemy pawn leaves the board. The name is French for “in passing”.",
			"",
			"Only a pawn can do this, and only **on the very next move**. After that, the chance is gone."),
		Figure:  Figure{FEN: "4k3/5p2/8/4P3/8/8/8/4K3 b - -", Played: "f5", Arrows: "e5f6"},
		Caption: "Black's pawn has just gone from f7 to f5. White's may move to f6 and remove the black pawn: `exf6`.",
		Exercise: &Exercise{
			FEN: "6k1/2p5/8/3Pp3/8/8/8/6K1 b - -", Played: "c5", Solutions: "dxc6",
			Task: "Black has just moved a pawn from c7 to c5. Take it en passant.", Hint: "Your pawn lands on the square that Black's pawn skipped.",
			Praise: "Your pawn landed on c6, and the pawn on c5 is gone.",
			Miss:   "That's legal, but now the chance has passed. Move your pawn diagonally, behind Black's.",
		},
	}, {
		Topic: Promotion, Title: "Promotion", Aliases: "promote, promoting, queening, underpromotion, second queen, last rank, fork",
		Text: paragraphs(
			"When a pawn reaches the far end of the board, it **becomes a queen, rook, bishop or knight** of its colour, in the same move. You choose, but it can't stay a pawn or become a king.",
			"",
			"It doesn't matter what has been captured, so you can have two queens, or nine! A queen is nearly always best. Now and then a knight does what she can't, or a rook avoids stalemate."),
		Figure:  Figure{FEN: "8/1P6/8/6k1/8/8/8/4K3 w - -", Arrows: "b7b8"},
		Caption: "One more step. `b8=Q` makes a queen, and `b8=N` a knight.",
		Exercise: &Exercise{
			FEN: "8/2q1P1k1/8/8/8/8/5P2/5K2 w - -", Solutions: "e8=N+",
			Task:   "Promote so that your new piece attacks the king and the queen at once. That's called a fork.",
			Hint:   "From e8, both c7 and g7 are an L away.",
			Praise: "A knight fork! The king has to move, and then your knight takes the queen.",
			Slips:  map[string]string{"e8=Q": "A queen is usually right, but from e8 she attacks neither of them. Which piece moves as she can't?"},
			Miss:   "That doesn't attack them both. Which piece would, from e8?",
		},
	}}
}
