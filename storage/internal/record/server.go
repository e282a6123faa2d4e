package record

import (
	"time"

	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

type storedServer struct {
	ID       uint64    `json:"id,string,omitzero"`
	Version  uint64    `json:"version,omitzero"`
	Daily    daily     `json:"daily,omitzero"`
	Club     club      `json:"club,omitzero"`
	Greeted  bool      `json:"greeted,omitzero"`
	Imported int       `json:"imported,omitzero"`
	Due      time.Time `json:"due,omitzero"`
	Tenure   tenure    `json:"tenure,omitzero"`
}

type tenure struct {
	Bot     uint64    `json:"bot,string,omitzero"`
	Left    time.Time `json:"left,omitzero"`
	Erasing bool      `json:"erasing,omitzero"`
}

type daily struct {
	Channel   uint64 `json:"channel,string,omitzero"`
	Paused    uint64 `json:"paused,string,omitzero"`
	Minute    int    `json:"minute,omitzero"`
	Zone      string `json:"zone,omitzero"`
	Least     int    `json:"least,omitzero"`
	Most      int    `json:"most,omitzero"`
	Role      uint64 `json:"role,string,omitzero"`
	Puzzle    string `json:"puzzle,omitzero"`
	Announced int    `json:"announced,omitzero"`
	Trouble   string `json:"trouble,omitzero"`
}

func storeServer(_ *conversion, s storage.Server) storedServer {
	d := s.Daily
	return storedServer{
		ID: uint64(s.ID), Version: uint64(s.Version), Imported: s.Imported, Due: s.Due.UTC(), Club: storeClub(s.Club), Greeted: s.Greeted,
		Tenure: tenure{Bot: uint64(s.Tenure.Bot), Left: s.Tenure.Left.UTC(), Erasing: s.Tenure.Erasing},
		Daily: daily{
			Channel: uint64(d.Channel), Paused: uint64(d.Paused), Minute: d.Minute, Zone: d.Zone, Least: d.Least, Most: d.Most, Role: uint64(d.Role),
			Puzzle: string(d.Puzzle), Announced: int(d.Announced), Trouble: string(d.Trouble),
		},
	}
}

func (s storedServer) load(c *conversion) storage.Server {
	d := s.Daily
	return storage.Server{
		ID: ids.Guild(s.ID), Version: storage.Version(s.Version), Imported: s.Imported, Due: s.Due.UTC(), Club: s.Club.load(c), Greeted: s.Greeted,
		Tenure: storage.Tenure{Bot: ids.Member(s.Tenure.Bot), Left: s.Tenure.Left.UTC(), Erasing: s.Tenure.Erasing},
		Daily: storage.Daily{
			DailySettings: storage.DailySettings{
				Channel: ids.Channel(d.Channel), Paused: ids.Channel(d.Paused), Minute: d.Minute, Zone: d.Zone, Least: d.Least, Most: d.Most, Role: ids.Role(d.Role),
			},
			Puzzle: puzzle.ID(d.Puzzle), Announced: puzzle.Day(d.Announced), Trouble: storage.Trouble(d.Trouble),
		},
	}
}
