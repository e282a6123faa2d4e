package host

import (
	"context"
	"slices"
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// recordFor returns the record with which a shard starts. If its servers were last served
// under another count of shards, it takes on the past of the shards that had them.
func recordFor(share storage.Share, all []storage.Shard) storage.Shard {
	own := storage.Shard{ID: share.ID, Count: share.Count}
	byCount := map[uint32][]storage.Shard{}
	for _, s := range all {
		if s.Share() == share {
			own = s
		}
		if common := gcd(max(s.Count, 1), share.Count); !s.Alive.IsZero() && uint32(s.ID)%common == uint32(share.ID)%common {
			byCount[s.Count] = append(byCount[s.Count], s)
		}
	}
	// A count under which only some of the servers were served says nothing of the others.
	best, whole := own, !own.Alive.IsZero()
	for count, forebears := range byCount {
		count = max(count, 1)
		heir, complete := inherit(own, forebears), uint32(len(forebears)) == count/gcd(count, share.Count)
		if complete && !whole || complete == whole && heir.Alive.After(best.Alive) {
			best, whole = heir, complete
		}
	}
	return best
}

// inherit credits each server with the outages of all the forebears, which errs in the players' favour.
func inherit(heir storage.Shard, forebears []storage.Shard) storage.Shard {
	heir.Alive, heir.Heard, heir.Outages, heir.GuildOutages = time.Time{}, time.Time{}, nil, nil
	var outages []game.Span
	for _, s := range forebears {
		heir.Alive, heir.Heard = earlier(heir.Alive, s.Alive), earlier(heir.Heard, s.Heard)
		outages = append(outages, s.Outages...)
		for _, outage := range s.GuildOutages {
			if heir.Share().Has(outage.Guild) {
				heir.GuildOutages = append(heir.GuildOutages, outage)
			}
		}
	}
	slices.SortFunc(outages, func(a, b game.Span) int { return a.Until.Compare(b.Until) })
	for _, outage := range outages {
		heir.Outages = withOutage(heir.Outages, outage)
	}
	return heir
}

func gcd(a, b uint32) uint32 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// spentReceipts returns the event before which no shard needs receipts, or zero. They are
// all shards' alike, so shard 0 removes them, and waits for any shard that is behind.
func (h *Host) spentReceipts(ctx context.Context, heard time.Time) ids.Event {
	if h.share.ID != 0 {
		return 0
	}
	if h.share.Count > 1 {
		all, err := h.store.Shards(ctx)
		if err != nil {
			return 0
		}
		for id := range storage.ShardID(h.share.Count) {
			share := storage.Share{ID: id, Count: h.share.Count}
			heard = earlier(heard, recordFor(share, all).Heard)
		}
	}
	return ids.EventAt(heard.Add(-receiptMemory))
}
