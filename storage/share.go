package storage

import "pawnpost/storage/ids"

// ShardID numbers a gateway shard, from 0.
type ShardID uint32

// Share is the servers of one shard out of Count. The zero value is all servers.
// It is worked out from a server's ID, so no record moves when the count changes.
type Share struct {
	ID    ShardID
	Count uint32
}

// ShareOf returns the one of so many shares that Discord gives a server to.
func ShareOf(guild ids.Guild, count uint32) Share {
	return Share{ID: ShardID(uint64(guild) >> 22 % uint64(max(count, 1))), Count: count}
}

// Has reports whether a server is in the share.
func (s Share) Has(guild ids.Guild) bool { return ShareOf(guild, s.Count) == s }

// Share returns the servers that the record is about.
func (s Shard) Share() Share { return Share{ID: s.ID, Count: s.Count} }
