package storage

import (
	"time"

	"pawnpost/chess/puzzle"
	"pawnpost/storage/ids"
)

// Server is what a server's admins have set, with the state that goes with it.
type Server struct {
	Version Version
	ID      ids.Guild
	Daily   Daily
	// Imported counts the puzzles that its admins have put on its shelf.
	Imported int
	// Due is when its daily puzzle next changes, or zero.
	Due time.Time
}

// Daily is a server's daily puzzle.
type Daily struct {
	DailySettings
	// Puzzle is the latest one, and Announced the last day on which one was sent to Channel.
	Puzzle    puzzle.ID
	Announced puzzle.Day
	// Trouble is why that could not be posted.
	Trouble Trouble
}

// DailySettings say where and when a daily puzzle is posted.
type DailySettings struct {
	// Channel is zero if it is shown on request only.
	Channel ids.Channel
	// Minute counts from midnight in Zone, which is an IANA name or empty for UTC.
	Minute int
	Zone   string
	// Least and Most bound the rating. Both are zero for the default.
	Least, Most int
	// Role is pinged, unless it is zero.
	Role ids.Role
}
