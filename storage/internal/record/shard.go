package record

import (
	"time"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

type storedShard struct {
	ID           uint32        `json:"id,omitzero"`
	Count        uint32        `json:"count,omitzero"`
	Version      uint64        `json:"version,omitzero"`
	Alive        time.Time     `json:"alive,omitzero"`
	Heard        time.Time     `json:"heard,omitzero"`
	Outages      []span        `json:"outages,omitempty"`
	GuildOutages []guildOutage `json:"guild_outages,omitempty"`
	Identifies   []time.Time   `json:"identifies,omitempty"`
}

type guildOutage struct {
	Guild uint64 `json:"guild,string,omitzero"`
	span
}

func storeGuildOutage(o storage.GuildOutage) guildOutage {
	return guildOutage{Guild: uint64(o.Guild), span: storeSpan(o.Span)}
}

func (o guildOutage) load() storage.GuildOutage {
	return storage.GuildOutage{Guild: ids.Guild(o.Guild), Span: o.span.load()}
}

func storeShard(_ *conversion, s storage.Shard) storedShard {
	return storedShard{
		ID: uint32(s.ID), Count: s.Count, Version: uint64(s.Version), Alive: s.Alive.UTC(), Heard: s.Heard.UTC(),
		Outages: each(s.Outages, storeSpan), GuildOutages: each(s.GuildOutages, storeGuildOutage),
		Identifies: each(s.Identifies, time.Time.UTC),
	}
}

func (s storedShard) load(*conversion) storage.Shard {
	return storage.Shard{
		ID: storage.ShardID(s.ID), Count: s.Count, Version: storage.Version(s.Version), Alive: s.Alive.UTC(), Heard: s.Heard.UTC(),
		Outages: each(s.Outages, span.load), GuildOutages: each(s.GuildOutages, guildOutage.load),
		Identifies: each(s.Identifies, time.Time.UTC),
	}
}
