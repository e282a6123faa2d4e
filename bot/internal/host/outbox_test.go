package host

import (
	"testing"

	"pawnpost/chess/game"
	"pawnpost/storage"
)

func TestADeliveryKnowsWhatFollowsIt(t *testing.T) {
	h, w := &Host{}, &queueWorker{waiting: map[game.NoticeKind]int{}}
	h.outbox.host = h
	add := func(kind game.NoticeKind) { w.noteLatest(NoticeOf(kind, Queue{})) }
	attempt := func(id storage.NoticeID, kind, later game.NoticeKind, want bool) {
		t.Helper()
		n := NoticeOf(kind, Queue{})
		n.ID = id
		if got := h.outbox.deliveryOf(w, n).IsFollowedBy(later); got != want {
			t.Errorf("notice %d, %s, is followed by %s: %t, want %t", id, kind, later, got, want)
		}
	}
	attempt(1, Rebuilt, Rebuilt, false) // An earlier run has left it.
	for range 3 {
		add(Rebuilt)
	}
	attempt(1, Rebuilt, Rebuilt, true)
	attempt(2, Rebuilt, Rebuilt, true)
	attempt(3, Rebuilt, Rebuilt, true)
	attempt(3, Rebuilt, Rebuilt, true)
	attempt(4, Rebuilt, Rebuilt, false)

	add(storage.RatingsOutdated)
	add(storage.RatingsOutdated)
	attempt(5, storage.RatingsOutdated, storage.ReplayRatings, false)
	add(storage.ReplayRatings)
	attempt(6, storage.RatingsOutdated, storage.ReplayRatings, true)
	attempt(7, storage.ReplayRatings, storage.ReplayRatings, false)
	add(storage.RatingsOutdated) // The replay that has begun may miss this one's ruling.
	attempt(8, storage.RatingsOutdated, storage.ReplayRatings, false)
}
