package lesson

import "pawnpost/chess"

func kingSafetyPages() []Page {
	return []Page{{
		Topic: Check, Title: "Check", Aliases: "shah, shakh, schach, double check, out of check",
		Text: paragraphs(
			"When an enemy piece attacks your king, you are **in check**, and your very next move has to end it. There are three ways out:",
			"1. **Move** the king to a safe square.",
			"2. **Capture** the attacker.",
			"3. **Block** it, by putting a piece in between. That can't stop a knight, or a piece right next to the king.",
			"",
			"If two pieces give check at once, the king has to move. You needn't say “check” aloud."),
		Figure:  Figure{FEN: "4r1k1/8/8/1B6/8/2N5/8/4K3 w - -", Arrows: "e8e1! e1f2 b5e8 c3e4"},
		Caption: "The rook gives check. The king can step aside, the bishop can take the rook, or the knight can block.",
		Exercise: &Exercise{
			FEN: "6k1/5ppp/8/8/2B5/8/5PPP/r5K1 w - -", Solutions: "Bf1",
			Task: "You are in check from the rook. Get out of it.", Hint: "Your king has no safe square, and nothing can take the rook. That leaves one way.",
			Praise: "Your bishop blocks the check. It was your only legal move.",
		},
	}, {
		Topic: Pins, Title: "Pinned pieces", Aliases: "pin, pinned, illegal move",
		Text: paragraphs(
			"You may never make a move that leaves your own king in check, not even by accident.",
			"",
			"So a piece that shields your king from a rook, bishop or queen is **pinned**: it can't leave the line between them. It may still move along that line, or take the attacker, if that is how it moves.",
			"",
			"A pinned piece still gives check, and still keeps the other king off the squares that it attacks."),
		Figure:  Figure{FEN: "4k3/8/8/b7/8/2N5/8/4K3 w - -", Arrows: "a5e1!", Barred: "c3d5 c3e4"},
		Caption: "The knight can't move at all: the bishop would then attack the king.",
		Exercise: &Exercise{
			FEN: "4r1k1/8/8/8/4R2n/8/8/4K3 w - -", Solutions: "Rxe8+",
			Task: "Your rook is pinned. Capture something with it all the same.", Hint: "It has to stay on the e-file.",
			Praise: "The rook stayed on the line, and took the piece that pinned it.",
			Miss:   "That's allowed, but your rook can take something without leaving the file.",
		},
	}, {
		Topic: Checkmate, Title: "Checkmate", Aliases: "mate, mat, shah mat, win, winning, goal",
		Text: paragraphs(
			"If a king is in check and there is **no way out**, that is **checkmate**, or just **mate**. The game ends at once, and whoever gave it wins, however few pieces they have left.",
			"",
			"To be sure, try the three ways. Can the king move? Can the attacker be taken? Can the check be blocked? Three times no is mate."),
		Figure:  Figure{FEN: chess.StartFEN, Played: "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", Arrows: "c4f7!"},
		Caption: "Mate in four moves. The king has nowhere to go, and can't take the queen, because the bishop guards her.",
		Exercise: &Exercise{
			FEN: "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - -", Solutions: "Rd8#",
			Task: "Give checkmate in one move.", Hint: "Black's own pawns shut the king in. Attack him along the last rank.",
			Praise: "Checkmate! It's called a back-rank mate, and it decides a great many games.",
			Miss:   "That isn't check, so it can't be mate. How can your rook attack the king?",
		},
	}}
}

func drawPages() []Page {
	return []Page{{
		Topic: Stalemate, Title: "Stalemate", Aliases: "pat, patt, no legal move, stuck",
		Text: paragraphs(
			"If the player to move is **not in check** but has **no legal move** with any piece, that is **stalemate**. The game is a **draw**: nobody wins, however far ahead one side was.",
			"",
			"When you are winning, leave the other king a square until you give mate. When you are losing, it's your last hope!"),
		Figure:  Figure{FEN: "7k/8/6Q1/8/8/2K5/8/8 b - -", Barred: "h8g8 h8g7 h8h7"},
		Caption: "Black to move. The king isn't attacked, but all three squares around him are.",
		Exercise: &Exercise{
			FEN: "7k/8/6K1/8/8/8/8/5Q2 w - -", Solutions: "Qf8#",
			Task: "Give checkmate in one move, and don't stalemate.", Hint: "Your king already guards g7 and h7. Give a check that also covers g8.",
			Praise: "Checkmate! The queen on f7 would have been only stalemate.",
			Miss:   "Black still has a move. You need a check that leaves the king no square at all.",
		},
	}, {
		Topic: Draws, Title: "Draws",
		Aliases: "draw, tie, remis, repetition, threefold, fivefold, perpetual check, fifty moves, 50 moves, 75 moves, insufficient material, dead position",
		Text: paragraphs(
			"A draw is half a point each. Besides stalemate, it can come by:",
			"• **Agreement.** One player offers, here with /draw, and the other accepts.",
			"• **Repetition.** The same position comes up three times, with the same player to move and the same moves possible. You may then claim a draw. The fifth time, it's automatic.",
			"• **50 moves** by each side without a capture or a pawn move. You may claim. At 75, it's automatic.",
			"• **No mate possible** for either side, as with a king against a king and at most one bishop or knight. If locked pawns are the cause, I can't tell, so agree a draw.",
			"• **Time** running out, when the other player could never give mate."),
		Figure:  Figure{FEN: "8/8/4k3/8/8/2B1K3/8/8 w - -"},
		Caption: "A draw at once: a king and one bishop can never mate a lone king.",
	}}
}
