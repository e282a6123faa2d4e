package arenas

import (
	"cmp"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/feature/arenas/arena"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

const usualLength = time.Hour

// Both have an increment, since a move takes a while to type. The quick one fits the shortest arena.
var (
	usualControl = game.TimeControl{Initial: 5 * time.Minute, Increment: 3 * time.Second}
	quickControl = game.TimeControl{Initial: 3 * time.Minute, Increment: 2 * time.Second}
)

// Configure implements [tournaments.Format].
func (*feature) Configure(c *chat.Call, before storage.Tournament, t *storage.Tournament) error {
	s := &t.Settings
	if s.Length = cmp.Or(s.Length, usualLength); before.ID == 0 && c.Text("time") == "" {
		if s.Control = usualControl; arena.GameLength(s.Control) > s.Length {
			s.Control = quickControl
		}
	}
	switch oneGame := arena.GameLength(s.Control); {
	case c.Text("break") != "":
		return c.Refuse("arenas.no-break")
	case !tournaments.IsLive(*t):
		return c.Refuse("arenas.live-only")
	case oneGame > s.Length:
		return c.Refuse("arenas.too-slow", "Game", c.Duration((oneGame + time.Minute - 1).Truncate(time.Minute)), "Length", c.Duration(s.Length))
	default:
		return nil
	}
}

// endOf returns when an arena that has begun is to end. Nothing moves that.
func endOf(t storage.Tournament) time.Time { return t.Started.Add(t.Settings.Length) }
