package record

import (
	"time"

	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

type storedNotice struct {
	ID      uint64        `json:"id,string,omitzero"`
	Queue   uint64        `json:"queue,string,omitzero"`
	Kind    string        `json:"kind,omitzero"`
	Guild   uint64        `json:"guild,string,omitzero"`
	Game    uint64        `json:"game,string,omitzero"`
	Member  uint64        `json:"member,string,omitzero"`
	Created time.Time     `json:"created,omitzero"`
	Turn    uint32        `json:"turn,omitzero"`
	Side    string        `json:"side,omitzero"`
	Offer   uint32        `json:"offer,omitzero"`
	Amount  time.Duration `json:"amount_ns,omitzero"`
	Typed   message       `json:"typed,omitzero"`
	Refusal string        `json:"refusal,omitzero"`
	Puzzle  string        `json:"puzzle,omitzero"`
	Ruling  uint64        `json:"ruling,string,omitzero"`
	Role    uint64        `json:"role,string,omitzero"`

	Tournament uint64 `json:"tournament,string,omitzero"`
	Round      int    `json:"round,omitzero"`
	Record     string `json:"record,omitzero"`
	Erasing    bool   `json:"erasing,omitzero"`
}

type message struct {
	Channel  uint64 `json:"channel,string,omitzero"`
	Message  uint64 `json:"message,string,omitzero"`
	Text     string `json:"text,omitzero"`
	Explicit bool   `json:"explicit,omitzero"`
	Direct   bool   `json:"direct,omitzero"`
}

func storeNotice(c *conversion, n storage.Notice) storedNotice {
	return storedNotice{
		ID: uint64(n.ID), Queue: uint64(n.Queue), Kind: string(n.Kind),
		Guild: uint64(n.Guild), Game: uint64(n.Game), Member: uint64(n.Member), Created: n.Created.UTC(),
		Turn: uint32(n.Turn), Side: colorNames.name(c, n.Side), Offer: uint32(n.Offer), Amount: n.Amount,
		Typed: message{
			Channel: uint64(n.Typed.Channel), Message: uint64(n.Typed.Message),
			Text: n.Typed.Text, Explicit: n.Typed.Explicit, Direct: n.Typed.Direct,
		},
		Refusal: string(n.Refusal), Puzzle: string(n.Puzzle), Ruling: uint64(n.Ruling), Role: uint64(n.Role),
		Tournament: uint64(n.Tournament), Round: n.Round, Record: string(n.Record), Erasing: n.Erasing,
	}
}

func (s storedNotice) load(c *conversion) storage.Notice {
	return storage.Notice{
		Notice: game.Notice{
			Kind: game.NoticeKind(s.Kind), Turn: game.Turn(s.Turn), Side: colorNames.value(c, s.Side),
			Offer: game.OfferID(s.Offer), Amount: s.Amount,
		},
		ID: storage.NoticeID(s.ID), Queue: storage.Queue(s.Queue),
		Guild: ids.Guild(s.Guild), Game: game.ID(s.Game), Member: ids.Member(s.Member), Created: s.Created.UTC(),
		Typed: storage.Typed{
			Channel: ids.Channel(s.Typed.Channel), Message: ids.Message(s.Typed.Message),
			Text: s.Typed.Text, Explicit: s.Typed.Explicit, Direct: s.Typed.Direct,
		},
		Refusal: game.Refusal(s.Refusal), Puzzle: puzzle.ID(s.Puzzle), Ruling: ids.Event(s.Ruling), Role: ids.Role(s.Role),
		Tournament: tournament.ID(s.Tournament), Round: s.Round, Record: storage.RecordKey(s.Record), Erasing: s.Erasing,
	}
}
