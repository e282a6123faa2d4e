package storetest

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
)

func (s subject) gameIDs(query storage.GameQuery) []game.ID {
	s.Helper()
	return list(got(s.store.Games(s.Context(), query)).must(s), func(g storage.Game) game.ID { return g.ID })
}

// selects is the meaning of a query, less its order and limit.
func selects(q storage.GameQuery, g storage.Game) bool {
	_, plays := g.Side(q.Member)
	return g.Guild == q.Guild && g.Over() == q.Finished && (q.Member == 0 || plays) &&
		(q.Channel == 0 || g.Home.Channel == q.Channel) && (q.Before == 0 || g.ID < q.Before)
}

func gameQueries(s subject) {
	random := rand.New(rand.NewPCG(1, 2))
	guilds := []ids.Guild{1, 2, math.MaxUint64}
	var all []storage.Game
	for id := game.ID(600); id > 0; id -= 2 {
		g := sample.Game(id, ids.Member(1+random.IntN(2)), ids.Member(3+random.IntN(2)))
		g.Guild, g.Home.Channel = guilds[random.IntN(len(guilds))], ids.Channel(random.IntN(3))
		if random.IntN(2) == 0 {
			g = sample.Resigned(g)
		}
		all = append(all, g)
	}
	s.commit(storage.Change{Games: all})
	for range 400 {
		q := storage.GameQuery{
			Guild: guilds[random.IntN(len(guilds))], Finished: random.IntN(2) == 0,
			Before: game.ID(random.IntN(2) * random.IntN(620)), Limit: random.IntN(4),
		}
		if random.IntN(2) == 0 {
			q.Member = ids.Member(random.IntN(6))
		} else {
			q.Channel = ids.Channel(random.IntN(4))
		}
		var want []game.ID
		for _, g := range all {
			if selects(q, g) && (q.Limit == 0 || len(want) < q.Limit) {
				want = append(want, g.ID)
			}
		}
		if found := s.gameIDs(q); !slices.Equal(found, want) {
			s.Fatalf("%+v selects %v, want %v", q, found, want)
		}
	}
	sample.Same(s, s.gameIDs(storage.GameQuery{Guild: 1, Before: 1}), nil)
	if got(s.store.Games(s.Context(), storage.GameQuery{Guild: 1, Member: 1, Channel: 1})).err == nil {
		s.Error("a query by both member and channel was answered")
	}
}

func queriesFollowChanges(s subject) {
	g, elsewhere := sample.Game(1, 1, 2), sample.Game(2, 1, 2)
	elsewhere.Guild++
	s.commit(storage.Change{Games: []storage.Game{elsewhere}})
	saveAndExpect := func(homes []storage.GameHome, matching ...storage.GameQuery) {
		s.Helper()
		s.commit(storage.Change{Games: []storage.Game{g}})
		g.Version++
		sample.Same(s, append([]storage.GameHome(nil), got(s.store.Homes(s.Context(), sample.Guild)).must(s)...), homes)
		for _, q := range []storage.GameQuery{{}, {Member: 1}, {Member: 2}, {Channel: 7}, {Channel: 8}} {
			var want []game.ID
			if slices.Contains(matching, q) {
				want = []game.ID{g.ID}
			}
			q.Guild, q.Finished = sample.Guild, g.Over()
			sample.Same(s, s.gameIDs(q), want)
			q.Finished = !q.Finished
			sample.Same(s, s.gameIDs(q), nil)
		}
	}
	all, white, black := storage.GameQuery{}, storage.GameQuery{Member: 1}, storage.GameQuery{Member: 2}
	saveAndExpect([]storage.GameHome{{Game: 1}}, all, white, black)
	g.Home.Channel, g.Due = 7, sample.At(0)
	saveAndExpect([]storage.GameHome{{Game: 1, Channel: 7}}, all, white, black, storage.GameQuery{Channel: 7})
	g.Home.Channel, g.Due = 8, sample.At(1)
	saveAndExpect([]storage.GameHome{{Game: 1, Channel: 8}}, all, white, black, storage.GameQuery{Channel: 8})
	g = sample.Resigned(g)
	saveAndExpect(nil, all, white, black, storage.GameQuery{Channel: 8})
	g.Players[chess.White] = game.Player{}
	saveAndExpect(nil, all, black, storage.GameQuery{Channel: 8})
}

func challengeLists(s subject) {
	elsewhere := sample.Challenge(4, 1, 2)
	elsewhere.Guild++
	s.commit(storage.Change{Challenges: []storage.Challenge{
		sample.Challenge(300, 2, 1), sample.Challenge(1, 1, 0), sample.Challenge(2, 3, 2), elsewhere,
	}})
	for member, want := range map[ids.Member][]game.ID{0: {1, 2, 300}, 1: {1, 300}, 2: {2, 300}, 3: {2}, 4: nil} {
		found := got(s.store.Challenges(s.Context(), sample.Guild, member)).must(s)
		sample.Same(s, list(found, func(c storage.Challenge) game.ID { return c.ID }), want)
	}
}

func dueTimes(s subject) {
	g, twin, c := sample.Game(1, 1, 2), sample.Game(2, 1, 2), sample.Challenge(1, 1, 2)
	m := storage.Member{Guild: sample.Guild + 1, ID: 1, Due: time.Date(1960, 1, 1, 0, 0, 0, 0, time.UTC)}
	g.Due, twin.Due, c.Due = sample.At(1), sample.At(1), sample.At(0).In(time.FixedZone("east", 3600))
	s.commit(storage.Change{
		Games: []storage.Game{g, sample.Game(3, 1, 2)}, Challenges: []storage.Challenge{c}, Members: []storage.Member{m},
	})
	due := func(limit int) []storage.Due { return got(s.store.Due(s.Context(), storage.Share{}, limit)).must(s) }
	want := []storage.Due{
		{At: m.Due, Kind: storage.MemberDue, Guild: m.Guild, Member: 1},
		{At: c.Due, Kind: storage.ChallengeDue, Guild: c.Guild, Game: 1},
		{At: g.Due, Kind: storage.GameDue, Guild: g.Guild, Game: 1},
	}
	sample.Same(s, due(10), want)
	sample.Same(s, due(2), want[:2])
	s.commit(storage.Change{Games: []storage.Game{twin}})
	sample.Same(s, len(due(10)), 4)

	g.Version, c.Version, m.Version = 1, 1, 1
	g.Due, m.Due = sample.At(0).AddDate(500, 0, 0), time.Time{}
	s.commit(storage.Change{Games: []storage.Game{g}, Members: []storage.Member{m}, DropChallenges: []storage.Challenge{c}})
	sample.Same(s, due(10), []storage.Due{
		{At: twin.Due, Kind: storage.GameDue, Guild: g.Guild, Game: 2},
		{At: g.Due, Kind: storage.GameDue, Guild: g.Guild, Game: 1},
	})
}

func (s subject) queues(share storage.Share) []storage.Queue {
	s.Helper()
	return slices.Sorted(slices.Values(got(s.store.Queues(s.Context(), share)).must(s)))
}

func outbox(s subject) {
	const far = math.MaxUint64
	sent := []storage.Notice{sample.Notice(far, 1), sample.Notice(5, 2), sample.Notice(far, 3), sample.Notice(5, 4)}
	sent[1].ID, sent[1].Typed = 99, storage.Typed{Channel: 1, Message: 2, Text: "Nf3?", Explicit: true}
	s.commit(storage.Change{Notices: sent[:3]})
	s.commit(storage.Change{Notices: sent[3:]})
	sample.Same(s, s.queues(storage.Share{}), []storage.Queue{5, far})
	s.is(got(s.store.NextNotice(s.Context(), storage.Share{}, 4)).err, storage.ErrNotFound)

	var last storage.NoticeID
	deliver := func(want storage.Notice) {
		s.Helper()
		next := got(s.store.NextNotice(s.Context(), storage.Share{}, want.Queue)).must(s)
		if next.ID <= last {
			s.Fatalf("notice %d follows notice %d", next.ID, last)
		}
		last, want.ID = next.ID, next.ID
		sample.Same(s, next, want)
		s.commit(storage.Change{DropNotices: []storage.Notice{next}})
		s.commit(storage.Change{DropNotices: []storage.Notice{next}})
	}
	for _, notice := range sent[:3] {
		deliver(notice)
	}
	sample.Same(s, s.queues(storage.Share{}), []storage.Queue{5})
	deliver(sent[3])
	sample.Same(s, s.queues(storage.Share{}), nil)
	s.is(got(s.store.NextNotice(s.Context(), storage.Share{}, 5)).err, storage.ErrNotFound)
	s.commit(storage.Change{Notices: sent[:1]})
	deliver(sent[0])
}
