package lesson

func piecePages() []Page {
	return []Page{{
		Topic: Rook, Title: "The rook", Aliases: "tower, tura, ladya, turm, torre",
		Text: paragraphs(
			"The rook looks like a tower. It moves in a straight line **along a rank or a file**, as far as you like.",
			"",
			"It can't jump. It has to stop before a piece of your own. If an enemy piece is in its way, it may **capture** it: the enemy leaves the board, and the rook stands in its place."),
		Figure:  Figure{FEN: "8/8/8/8/4R3/8/8/8", Reach: "e4"},
		Caption: "The dots are its moves. On an empty board a rook always has 14.",
		Exercise: &Exercise{
			FEN: "6k1/8/3n4/8/8/6p1/8/K2R4 w - -", Solutions: "Rxd6",
			Task: "Capture a black piece with your rook.", Hint: "Look straight up the d-file.",
			Praise: "The rook ran up the file and took the knight's place.",
			Miss:   "That takes nothing. Which black piece shares a rank or a file with your rook?",
		},
	}, {
		Topic: Bishop, Title: "The bishop", Aliases: "elephant, officer, runner, slon, alfil, läufer, fou",
		Text: paragraphs(
			"The bishop wears a pointed hat. It moves **along a diagonal**, forwards or backwards, as far as you like. Like the rook, it can't jump, and it captures by landing on an enemy piece.",
			"",
			"A bishop stays on one colour all game. You start with one for the light squares and one for the dark."),
		Figure:  Figure{FEN: "8/8/8/8/3B4/8/8/8", Reach: "d4"},
		Caption: "From d4 the bishop has 13 moves, all on dark squares.",
		Exercise: &Exercise{
			FEN: "k7/2p5/7r/8/8/8/1P6/K1B5 w - -", Solutions: "Bxh6",
			Task: "Capture a black piece with your bishop.", Hint: "Follow the diagonal from c1 up and to the right.",
			Praise: "The bishop crossed the board in one move and took the rook.",
			Miss:   "That takes nothing. Follow your bishop's open diagonal to its end.",
		},
	}, {
		Topic: Queen, Title: "The queen", Aliases: "ferz, vizier, lady, dame, dama",
		Text: paragraphs(
			"The queen, with her spiky crown, is your strongest piece: a rook and a bishop in one. She moves as far as you like **along a rank, a file or a diagonal**.",
			"",
			"She keeps to one straight line in each move, and she can't jump. She captures by landing on an enemy piece."),
		Figure:  Figure{FEN: "8/8/8/8/3Q4/8/8/8", Reach: "d4"},
		Caption: "From d4 the queen has 27 moves.",
		Exercise: &Exercise{
			FEN: "1k6/3n4/8/7r/3P4/8/8/K2Q4 w - -", Solutions: "Qxh5",
			Task: "Your queen can reach just one black piece. Capture it.", Hint: "Your own pawn blocks the file. Try a diagonal.",
			Praise: "The file was blocked, but the diagonal was open.",
			Miss:   "That takes nothing. Look along each of your queen's lines in turn.",
		},
	}, {
		Topic: King, Title: "The king", Aliases: "korol, könig, roi, rey",
		Text: paragraphs(
			"The king has a cross on his crown. He moves **one square in any direction**, and captures the same way.",
			"",
			"The whole game is about him, so he may **never step onto an attacked square**: one where an enemy piece could capture him. That is why two kings can never stand next to each other."),
		Figure:  Figure{FEN: "8/8/8/3K4/7K/8/8/K7", Reach: "d5 h4 a1"},
		Caption: "A king has 8 moves in the middle, 5 on an edge and 3 in a corner.",
		Exercise: &Exercise{
			FEN: "3r2k1/8/8/5n2/3bK3/8/8/8 w - -", Solutions: "Kxf5",
			Task: "Your king stands next to two black pieces. Capture the one that he safely can.", Hint: "The rook guards everything that it sees down the d-file.",
			Praise: "Nothing guarded the knight. The rook guards the bishop, so that one was out of bounds.",
			Miss:   "That square is safe, but your king can also take something.",
		},
	}, {
		Topic: Knight, Title: "The knight", Aliases: "horse, horsey, pony, kon, springer, caballo, knight's tour, tour",
		Text: paragraphs(
			"The knight looks like a horse. It moves in an **L**: two squares along a rank or a file, then one to the side. It always lands on the other colour.",
			"",
			"It is the only piece that **jumps** over others, yours or your opponent's. It captures only on the square where it lands."),
		Figure:  Figure{FEN: "8/8/8/4N3/8/8/8/8", Reach: "e5"},
		Caption: "From e5 the knight has 8 moves. From a corner it would have just 2.",
		Exercise: &Exercise{
			FEN: "6k1/8/2r5/2ppp3/2PNP3/3P4/8/1K6 w - -", Solutions: "Nxc6",
			Task: "Jump out of the crowd: capture a black piece with your knight.", Hint: "Go two squares up, then one to the side.",
			Praise: "Two up, one to the left, and the pawns couldn't stop it.",
			Miss:   "Your knight hasn't taken anything yet. Count an L from d4 to each black piece.",
		},
	}, {
		Topic: Pawn, Title: "The pawn", Aliases: "pawns, soldier, peshka, bauer, pion, double step",
		Text: paragraphs(
			"Pawns are the small ones, and they never go backwards.",
			"• A pawn moves **one square straight ahead**, if that square is empty.",
			"• From its starting square it may go **two**, if both are empty.",
			"• It captures differently: **one square diagonally forward**. A piece right in front of it just blocks it.",
			"",
			"Pawns have two more tricks, en passant and promotion, with pages of their own."),
		Figure:  Figure{FEN: "4k3/8/8/3npb2/4P3/7P/1P6/4K3 w - -", Reach: "b2 e4 h3"},
		Caption: "The b2 pawn may go one square or two, and the h3 pawn only one. The e4 pawn is blocked, but can take either ringed piece.",
		Exercise: &Exercise{
			FEN: "6k1/8/8/3pn3/3P4/8/8/6K1 w - -", Solutions: "dxe5",
			Task: "Capture something with your pawn.", Hint: "A pawn can't take what is straight ahead of it.",
			Praise: "One square diagonally forward, and your pawn has won a knight.",
			Miss:   "That's a king move. Your pawn has something to take.",
		},
	}, {
		Topic: Capturing, Title: "Capturing", Aliases: "capture, take, taking, eat, kill, trade, guard, blocked",
		Text: paragraphs(
			"To capture, or **take**, move your piece onto an enemy piece's square. That piece leaves the board for good, and your move ends there.",
			"• You can't take your own pieces, and only a knight can jump over anything.",
			"• Capturing is **never forced**, unless you have no other legal move.",
			"• Kings are never captured.",
			"",
			"Before you take, see whether the piece is **guarded**: your opponent may take back."),
		Figure:  Figure{FEN: "8/8/3n4/8/1P1R2b1/8/8/8", Reach: "d4"},
		Caption: "The rook may take either ringed piece, or neither. Its own pawn blocks the way to the left.",
		Exercise: &Exercise{
			FEN: "6k1/2p5/3n4/8/3R3b/8/8/1K6 w - -", Solutions: "Rxh4",
			Task: "Your rook can take two pieces. Take the one that isn't guarded.", Hint: "Black's pawn moves down the board, and captures diagonally.",
			Praise: "Nothing can take back, so the bishop was free.",
			Slips:  map[string]string{"Rxd6": "The pawn on c7 guards that square, and would take your rook."},
			Miss:   "You never have to capture, but here a piece is free for the taking.",
		},
	}}
}
