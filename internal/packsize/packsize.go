// Package packsize says how many puzzles are saved at once. An import and the repacking of
// a restored store share that, so that both make the same packs.
package packsize

const (
	// InStore is for a store, where a move that arrives during a transaction waits for it.
	InStore = 2_000
	// InLibrary is for the library, which makes a file of each pack.
	InLibrary = 40_000
)
