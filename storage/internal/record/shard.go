package record

import (
	"time"

	"pawnpost/storage"
)

type storedShard struct {
	ID         uint32      `json:"id,omitzero"`
	Version    uint64      `json:"version,omitzero"`
	Alive      time.Time   `json:"alive,omitzero"`
	Heard      time.Time   `json:"heard,omitzero"`
	Outages    []span      `json:"outages,omitempty"`
	Identifies []time.Time `json:"identifies,omitempty"`
}

// EncodeShard returns a shard's stored form.
func EncodeShard(s storage.Shard) ([]byte, error) {
	return encode(new(conversion), storedShard{
		ID: uint32(s.ID), Version: uint64(s.Version), Alive: s.Alive.UTC(), Heard: s.Heard.UTC(),
		Outages: each(s.Outages, storeSpan), Identifies: each(s.Identifies, time.Time.UTC),
	})
}

// DecodeShard reads a shard's stored form.
func DecodeShard(data []byte) (storage.Shard, error) { return decode(data, storedShard.load) }

func (s storedShard) load(*conversion) storage.Shard {
	return storage.Shard{
		ID: storage.ShardID(s.ID), Version: storage.Version(s.Version), Alive: s.Alive.UTC(), Heard: s.Heard.UTC(),
		Outages: each(s.Outages, span.load), Identifies: each(s.Identifies, time.Time.UTC),
	}
}
