package record

import (
	"time"

	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

type storedPuzzlePost struct {
	Version  uint64    `json:"version,omitzero"`
	Guild    uint64    `json:"guild,string,omitzero"`
	Puzzle   string    `json:"puzzle,omitzero"`
	Created  time.Time `json:"created,omitzero"`
	Author   player    `json:"author,omitzero"`
	Day      int       `json:"day,omitzero"`
	Follows  int       `json:"follows,omitzero"`
	Previous string    `json:"previous,omitzero"`
	Closed   bool      `json:"closed,omitzero"`
	Solvers  int       `json:"solvers,omitzero"`
	First    player    `json:"first,omitzero"`
	Places   []place   `json:"places,omitzero"`
	Stale    bool      `json:"stale,omitzero"`
}

type place struct {
	Channel uint64 `json:"channel,string"`
	Message uint64 `json:"message,string"`
}

func storePuzzlePost(_ *conversion, p storage.PuzzlePost) storedPuzzlePost {
	return storedPuzzlePost{
		Version: uint64(p.Version), Guild: uint64(p.Guild), Puzzle: string(p.Puzzle), Created: p.Created.UTC(),
		Author: storePlayer(p.Author), Day: int(p.Day), Follows: int(p.Follows), Previous: string(p.Previous), Closed: p.Closed,
		Solvers: p.Solvers, First: storePlayer(p.First), Stale: p.Stale,
		Places: each(p.Places, func(p storage.Place) place { return place{uint64(p.Channel), uint64(p.Message)} }),
	}
}

func (s storedPuzzlePost) load(*conversion) storage.PuzzlePost {
	return storage.PuzzlePost{
		Version: storage.Version(s.Version), Guild: ids.Guild(s.Guild), Puzzle: puzzle.ID(s.Puzzle), Created: s.Created.UTC(),
		Author: s.Author.load(), Day: puzzle.Day(s.Day), Follows: puzzle.Day(s.Follows), Previous: puzzle.ID(s.Previous), Closed: s.Closed,
		Solvers: s.Solvers, First: s.First.load(), Stale: s.Stale,
		Places: each(s.Places, func(p place) storage.Place {
			return storage.Place{Channel: ids.Channel(p.Channel), Message: ids.Message(p.Message)}
		}),
	}
}
