package record

import (
	"time"

	"pawnpost/chess/game"
	"pawnpost/chess/typed"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

type storedMember struct {
	ID       uint64        `json:"id,string,omitzero"`
	Version  uint64        `json:"version,omitzero"`
	Guild    uint64        `json:"guild,string,omitzero"`
	Settings settings      `json:"settings,omitzero"`
	Vacation span          `json:"vacation,omitzero"`
	Booked   time.Duration `json:"vacation_booked_ns,omitzero"`
	Puzzles  solver        `json:"puzzles,omitzero"`
	Due      time.Time     `json:"due,omitzero"`
}

type settings struct {
	Reminders string `json:"reminders,omitzero"`
	Digest    bool   `json:"digest,omitzero"`
	Confirm   bool   `json:"confirm,omitzero"`
	Notation  string `json:"notation,omitzero"`
	Theme     string `json:"theme,omitzero"`
	OwnSide   bool   `json:"own_side,omitzero"`
	TextBoard bool   `json:"text_board,omitzero"`
}

// EncodeMember returns a member's stored form.
func EncodeMember(m storage.Member) ([]byte, error) {
	return encode(new(conversion), storedMember{
		ID: uint64(m.ID), Version: uint64(m.Version), Guild: uint64(m.Guild),
		Settings: settings{
			Reminders: string(m.Settings.Reminders), Digest: m.Settings.Digest,
			Confirm: m.Settings.Confirm, Notation: string(m.Settings.Notation),
			Theme: string(m.Settings.Theme), OwnSide: m.Settings.OwnSide, TextBoard: m.Settings.TextBoard,
		},
		Vacation: storeSpan(m.Vacation.Latest), Booked: m.Vacation.Booked, Puzzles: storeSolver(m.Puzzles), Due: m.Due.UTC(),
	})
}

// DecodeMember reads a member's stored form.
func DecodeMember(data []byte) (storage.Member, error) { return decode(data, storedMember.load) }

func (s storedMember) load(*conversion) storage.Member {
	return storage.Member{
		ID: ids.Member(s.ID), Version: storage.Version(s.Version), Guild: ids.Guild(s.Guild),
		Settings: storage.Settings{
			Reminders: storage.Reminders(s.Settings.Reminders), Digest: s.Settings.Digest,
			Confirm: s.Settings.Confirm, Notation: typed.Notation(s.Settings.Notation),
			Theme: storage.Theme(s.Settings.Theme), OwnSide: s.Settings.OwnSide, TextBoard: s.Settings.TextBoard,
		},
		Vacation: game.Vacation{Latest: s.Vacation.load(), Booked: s.Booked}, Puzzles: s.Puzzles.load(), Due: s.Due.UTC(),
	}
}
