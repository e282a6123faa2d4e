package storage

import (
	"time"

	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/storage/ids"
)

// Shelf says whose a puzzle is: everyone's if it is zero, else a server's, or one
// member's in a server. An ID is unique on its shelf.
type Shelf struct {
	Guild  ids.Guild
	Member ids.Member
}

// Puzzle is a valid puzzle on its shelf. It never changes.
type Puzzle struct {
	puzzle.Puzzle
	Shelf Shelf
	// Unlisted puzzles are never picked, but only found by ID.
	Unlisted bool
}

// PuzzleQuery selects listed puzzles of one shelf.
type PuzzleQuery struct {
	Shelf Shelf
	// Theme is one that they must have, unless it is empty.
	Theme puzzle.Theme
	// Least and Most bound the rating, inclusively.
	Least, Most int
	// Guild leaves out the IDs for which that server has a PuzzlePost, and Member
	// those for which they have an Attempt there. Zero leaves out nothing.
	Guild  ids.Guild
	Member ids.Member
	// Lot is a random number, by which the store chooses among the rest.
	Lot uint32
}

// Attempt is a member's latest go at a puzzle.
type Attempt struct {
	puzzle.Attempt
	Version Version
	Guild   ids.Guild
	Member  ids.Member
	Puzzle  puzzle.ID
	// Again says that it is not their first, and so is unrated.
	Again bool
	// Gain is what it did to their rating.
	Gain int
	// Post is the Created time of the post that they took it from, and Counted says
	// that the post has them as a solver.
	Post    time.Time
	Counted bool
}

// Solver is the part of a member's record that is about puzzles.
type Solver struct {
	puzzle.Progress
	Streak puzzle.Streak
	// Current is the puzzle that they last worked on.
	Current puzzle.ID
	// SetAside is one that they left half done for another.
	SetAside puzzle.ID
	// Theme and Difficulty are what they last asked for.
	Theme      puzzle.Theme
	Difficulty puzzle.Difficulty
}

// PuzzlePost is a puzzle that a server has been set in public: a daily one, or a member's.
type PuzzlePost struct {
	Version Version
	Guild   ids.Guild
	Puzzle  puzzle.ID
	Created time.Time
	Author  game.Player
	// Day is zero unless it is a daily puzzle. A streak goes on from the day that it
	// Follows, and Previous is the daily puzzle before it.
	Day, Follows puzzle.Day
	Previous     puzzle.ID
	// Closed says that the solution is out.
	Closed bool

	Solvers int
	First   game.Player
	// Places are the messages that show it, and Stale says that they wait for an update.
	Places []Place
	Stale  bool
}

// Place is a message in a channel.
type Place struct {
	Channel ids.Channel
	Message ids.Message
}
