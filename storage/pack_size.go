package storage

// How many puzzles are saved at once. An import and the repacking of a restored store share these, so that both make the same packs.
const (
	// StorePackSize is for a store, where a move that arrives during a transaction waits for it.
	StorePackSize = 2_000
	// LibraryPackSize is for the operator's library, which makes a file of each pack.
	LibraryPackSize = 40_000
)
