// Package ids gives each kind of Discord ID a type of its own, so that a
// channel cannot be passed where a member is meant. Zero always means none.
package ids

import (
	"fmt"
	"strconv"
	"time"

	"pawnpost/chess/game"
)

type (
	// Guild identifies a server.
	Guild uint64
	// Channel identifies a channel, a thread or a DM.
	Channel uint64
	// Message identifies a message.
	Message uint64
	// Role identifies a role in a server.
	Role uint64
	// Event identifies something that happened once: a message or an
	// interaction. Later events have greater IDs.
	Event uint64
	// Member identifies a user.
	Member = game.PlayerID
)

const (
	epochMillis = 1420070400000
	timeShift   = 22
)

// Event returns the writing of the message as an event.
func (m Message) Event() Event { return Event(m) }

// Time returns when Discord saw the event, to the millisecond.
func (e Event) Time() time.Time {
	return time.UnixMilli(int64(e>>timeShift) + epochMillis).UTC()
}

// EventAt returns the lowest ID that an event at time t can have.
func EventAt(t time.Time) Event {
	return Event(max(t.UnixMilli()-epochMillis, 0)) << timeShift
}

// Parse reads an ID in decimal, as Discord writes it.
func Parse[ID ~uint64](text string) (ID, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a Discord ID", text)
	}
	return ID(n), nil
}

// Format writes an ID in decimal, as Discord writes it.
func Format[ID ~uint64](id ID) string { return strconv.FormatUint(uint64(id), 10) }
