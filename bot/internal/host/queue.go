package host

import (
	"hash/crc32"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Queue is one line of the outbox. Its notices are delivered in order, and wait for no other queue's.
// The zero value is the own queue of whichever game a notice is about.
type Queue struct{ key storage.Queue }

// GameQueue holds what is posted in a game's own channel. The game's clocks stop while that fails.
func GameQueue(id game.ID) Queue { return Queue{storage.Queue(id)} }

// ChannelQueue holds what else is posted in a channel.
func ChannelQueue(id ids.Channel) Queue { return Queue{storage.Queue(id)} }

// MemberQueue holds a member's DMs.
func MemberQueue(id ids.Member) Queue { return Queue{storage.Queue(id)} }

// ServerQueue holds a server's requests that belong to no one channel.
func ServerQueue(id ids.Guild) Queue { return Queue{storage.Queue(id)} }

// Beside returns a queue of the same game or server for one named job, which may be too slow or
// too urgent to share. Its key has the top bit set, as no ID of Discord's has. Keys are stored,
// so a job keeps its name.
func (q Queue) Beside(job string) Queue {
	return Queue{^q.key ^ storage.Queue(crc32.ChecksumIEEE([]byte(job)))}
}

// directQueue holds a game's moves from DMs and nothing else, so that no post can hold them up.
func directQueue(id game.ID) Queue { return GameQueue(id).Beside("") }

// forgetQueue holds a server's requests for erasure.
func forgetQueue(guild ids.Guild) Queue { return ServerQueue(guild).Beside("forget") }

// NoticeOf returns a notice that is to wait in a queue.
func NoticeOf(kind game.NoticeKind, queue Queue) storage.Notice {
	return storage.Notice{Notice: game.Notice{Kind: kind}, Queue: queue.key}
}

// ChannelOf returns the channel of a notice that waits in a ChannelQueue.
func ChannelOf(n storage.Notice) ids.Channel { return ids.Channel(n.Queue) }

func inOwnQueue(n storage.Notice) bool { return n.Game != 0 && n.Queue == GameQueue(n.Game).key }
