package chess

// Perft counts the legal move sequences of the given length. It uses the
// generator that games use, on one thread and without a cache.
func (p Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	return p.perft(make([]moveBuffer, depth))
}

// perft goes one ply deep for each buffer.
func (p *Position) perft(buffers []moveBuffer) (leaves uint64) {
	moves := buffers[0][:p.generate(&buffers[0], everywhere, everywhere)]
	if len(buffers) == 1 {
		return uint64(len(moves))
	}
	for _, m := range moves {
		next := *p
		next.apply(m)
		leaves += next.perft(buffers[1:])
	}
	return leaves
}
