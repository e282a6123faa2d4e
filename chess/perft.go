package chess

// Perft counts the legal move sequences of the given length. It uses the
// generator that games use, on one thread and without a cache.
func (p Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	frames := make([]perftFrame, depth)
	frames[0].position = p
	return perft(frames)
}

// perftFrame holds one ply, which as a local of a recursive function would be
// allocated afresh for every node.
type perftFrame struct {
	position Position
	moves    moveBuffer
}

func perft(frames []perftFrame) (leaves uint64) {
	here := &frames[0]
	moves := here.moves[:here.position.generate(&here.moves, everywhere, everywhere)]
	if len(frames) == 1 {
		return uint64(len(moves))
	}
	for _, m := range moves {
		frames[1].position = here.position
		frames[1].position.apply(m)
		leaves += perft(frames[1:])
	}
	return leaves
}
