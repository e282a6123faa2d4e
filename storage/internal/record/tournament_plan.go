package record

import (
	"time"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

type tournamentPlan struct {
	Starts     time.Time `json:"starts,omitzero"`
	Called     time.Time `json:"called,omitzero"`
	CheckingIn bool      `json:"checking_in,omitzero"`
	Repeat     string    `json:"repeat,omitzero"`
	Anchor     time.Time `json:"anchor,omitzero"`
	Next       time.Time `json:"next,omitzero"`
	Unattended int       `json:"unattended,omitzero"`
	ByAdmin    bool      `json:"by_admin,omitzero"`

	Description string    `json:"description,omitzero"`
	Ping        uint64    `json:"ping,string,omitzero"`
	Pinged      bool      `json:"pinged,omitzero"`
	MinRating   int       `json:"min_rating,omitzero"`
	MaxRating   int       `json:"max_rating,omitzero"`
	Removed     []decimal `json:"removed,omitempty"`
}

func storeTournamentPlan(p storage.Plan) tournamentPlan {
	return tournamentPlan{
		Starts: p.Starts.UTC(), Called: p.Called.UTC(), CheckingIn: p.CheckingIn,
		Repeat: string(p.Repeat), Anchor: p.Anchor.UTC(), Next: p.Next.UTC(), Unattended: p.Unattended, ByAdmin: p.ByAdmin,
		Description: p.Description, Ping: uint64(p.Ping), Pinged: p.Pinged, MinRating: p.MinRating, MaxRating: p.MaxRating, Removed: each(p.Removed, storeID),
	}
}

func (p tournamentPlan) load(c *conversion) storage.Plan {
	return storage.Plan{
		Starts: p.Starts.UTC(), Called: p.Called.UTC(), CheckingIn: p.CheckingIn,
		Repeat: storage.Repeat(p.Repeat), Anchor: p.Anchor.UTC(), Next: p.Next.UTC(), Unattended: p.Unattended, ByAdmin: p.ByAdmin,
		Description: p.Description, Ping: ids.Role(p.Ping), Pinged: p.Pinged, MinRating: p.MinRating, MaxRating: p.MaxRating, Removed: loadIDs[ids.Member](c, p.Removed),
	}
}
