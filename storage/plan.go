package storage

import (
	"time"

	"pawnpost/storage/ids"
)

// Repeat says how often a tournament is held. The zero value is once.
type Repeat string

// The ways to repeat.
const (
	Weekly Repeat = "weekly"
	// Monthly keeps the weekday and its place in the month, such as the first Saturday.
	Monthly Repeat = "monthly"
)

// Plan is when a tournament is held, and for whom.
type Plan struct {
	// Starts is when it starts by itself, or zero. Called is when its check-in was first posted.
	Starts, Called time.Time
	// CheckingIn says that its check-in has opened.
	CheckingIn bool
	// Repeat and Next, the start of the one that follows, are cleared once that has been opened. Anchor is
	// the start that the organiser chose, which no delay changes.
	Repeat       Repeat
	Anchor, Next time.Time
	// Unattended counts the times in a row before this one that too few came.
	Unattended int
	// ByAdmin says that an admin stands behind it, so that it does not depend on its organiser's rights.
	ByAdmin bool

	Description string
	// Ping is the role that its post and its check-in call. Pinged says that its post has no more need to.
	Ping   ids.Role
	Pinged bool
	// MinRating and MaxRating bound who may join. Zero is no bound.
	MinRating, MaxRating int
	// Removed are those whom the organiser has taken out.
	Removed []ids.Member
}
