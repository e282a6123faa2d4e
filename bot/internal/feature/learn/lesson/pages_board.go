package lesson

import "pawnpost/chess"

func boardPages() []Page {
	return []Page{{
		Topic: Board, Title: "The board", Aliases: "start, basics, square, file, rank, row, column, coordinates, chessboard",
		Text: paragraphs(
			"Welcome! Chess is a game for two players, **White** and **Black**, who take turns to move one piece. You win by trapping the other king. These pages have all that you need, a minute at a time.",
			"",
			"The board has 64 squares, light and dark.",
			"• The columns are **files**, lettered a to h.",
			"• The rows are **ranks**, numbered 1 to 8 from White's side.",
			"• A square is named by its file and then its rank, like **e4**."),
		Figure:  Figure{FEN: "8/8/8/8/4P3/8/8/8", Highlights: chess.E4.File().Bitboard() | chess.E4.Rank().Bitboard()},
		Caption: "The e-file and the fourth rank cross at e4, where the pawn stands.",
	}, {
		Topic: Centre, Title: "Diagonals, centre and wings", Aliases: "diagonal, center, middle, wing, flank, kingside, queenside",
		Text: paragraphs(
			"• A **diagonal** is a slanting line of squares that touch at their corners. They are all of one colour.",
			"• The **centre** is d4, e4, d5 and e5. Most pieces reach more squares from there, so both players want it.",
			"• The board has two **wings**. Files a to d are the **queenside**, and files e to h the **kingside**, after the pieces that start there. The names are the same for both players."),
		Figure:  Figure{FEN: "3qk3/8/8/8/8/8/8/B2QK3", Arrows: "a1h8", Highlights: squares("d4 e4 d5 e5")},
		Caption: "The centre is highlighted. The arrow runs along one of the two longest diagonals.",
	}, {
		Topic: Setup, Title: "Setting up", Aliases: "set up, starting position, who starts, who goes first, who moves first, first move, turn",
		Text: paragraphs(
			"Turn the board so that each player has a **light corner at the right**.",
			"",
			"On your nearest rank, the rooks go in the corners, then the knights, then the bishops. The **queen stands on her own colour**: White's on a light square, Black's on a dark one. The king takes the square that is left, and eight pawns line up in front.",
			"",
			"**White moves first.** Then you take turns, moving only your own pieces. You can never skip a turn."),
		Figure:  Figure{FEN: chess.StartFEN},
		Caption: "White's nearest rank, from the left: rook, knight, bishop, queen, king, bishop, knight, rook.",
	}}
}
