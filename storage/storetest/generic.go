package storetest

import (
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
)

// recordQueries saves all records twice, so that the indexes have to follow a change.
func recordQueries(s subject) {
	random := rand.New(rand.NewPCG(1, 2))
	guilds, kinds := []ids.Guild{1, highID}, []storage.RecordKind{"", "a", "ab"}
	keys := []storage.RecordKey{"", "a", "a\x00", "a/1", "a/2", "b", "♞"}
	var all []storage.Record
	for n := range 4 * len(keys) {
		all = append(all, storage.Record{Guild: guilds[n/len(keys)/2], Kind: kinds[1+n/len(keys)%2], Key: keys[n%len(keys)]})
	}
	for range 2 {
		var due []storage.Due
		for i, r := range all {
			all[i].Members = []ids.Member{ids.Member(random.IntN(4)), ids.Member(random.IntN(4))}
			if all[i].Due = (time.Time{}); random.IntN(2) == 0 {
				all[i].Due = sample.At(0)
				due = append(due, storage.Due{At: sample.At(0), Kind: storage.RecordDue, Guild: r.Guild, RecordKind: r.Kind, RecordKey: r.Key})
			}
		}
		s.commit(storage.Change{Records: all})
		for i := range all {
			all[i].Version++
		}
		sample.Same(s, got(s.store.Due(s.Context(), storage.Share{}, 0)).must(s), due)
		for range 300 {
			q := storage.RecordQuery{
				Guild: guilds[random.IntN(2)], Kind: kinds[random.IntN(3)], Member: ids.Member(random.IntN(4)), Limit: random.IntN(4),
				Prefix: keys[random.IntN(2)*random.IntN(len(keys))], After: keys[random.IntN(2)*random.IntN(len(keys))],
			}
			var want []storage.Record
			for _, r := range all {
				if r.Guild == q.Guild && (q.Kind == "" || r.Kind == q.Kind) && (q.Member == 0 || slices.Contains(r.Members, q.Member)) &&
					strings.HasPrefix(string(r.Key), string(q.Prefix)) && (q.After == "" || r.Key > q.After) && (q.Limit == 0 || len(want) < q.Limit) {
					want = append(want, r)
				}
			}
			if found := got(s.store.Records(s.Context(), q)); q.Kind != "" || q.Member != 0 && q.Prefix+q.After == "" {
				sample.Same(s, found.must(s), want)
			} else if found.err == nil {
				s.Fatalf("%+v was answered", q)
			}
		}
	}
}

func recordLimits(s subject) {
	full := storage.Record{
		Kind: storage.RecordKind(strings.Repeat("k", storage.MaxRecordKindBytes)), Guild: highID,
		Key: storage.RecordKey(strings.Repeat("k", storage.MaxRecordKeyBytes)),
	}
	sample.Same(s, got(s.store.Record(s.Context(), full.Guild, full.Kind, full.Key)).must(s), full)
	full.Due, full.Body = sample.At(0), []byte(`"\u0000`+strings.Repeat("b", storage.MaxRecordBodyBytes-8)+`"`)
	for n := range ids.Member(storage.MaxRecordMembers) {
		full.Members = append(full.Members, highID-n)
	}
	for _, bad := range []storage.Record{
		{}, {Kind: "a\x00"}, {Kind: full.Kind + "k"}, {Kind: "a", Key: full.Key + "k"}, {Kind: "a", Key: "\xff"},
		{Kind: "a", Guild: 1, Members: append(full.Members, 1)}, {Kind: "a", Members: []ids.Member{1}},
		{Kind: "a", Body: []byte("{")}, {Kind: "a", Body: []byte("\"\xff\"")},
		{Kind: "a", Body: []byte(strings.Replace(string(full.Body), "b", "<", 1))},
	} {
		s.refuseAsBad(storage.Change{Records: []storage.Record{bad}})
	}
	s.commit(storage.Change{Records: []storage.Record{full}})
	full.Version = 1
	sample.Same(s, got(s.store.Records(s.Context(), storage.RecordQuery{Guild: highID, Member: highID})).must(s), []storage.Record{full})
}
