package bolt

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"go.etcd.io/bbolt"

	"pawnpost/chess"
	"pawnpost/storage"
	"pawnpost/storage/internal/record"
	"pawnpost/storage/internal/sample"
)

func checkFile(t *testing.T, path string) Report {
	t.Helper()
	s, err := OpenReadOnly(path)
	is(t, err, nil)
	report, err := s.Check(context.WithoutCancel(t.Context()))
	is(t, errors.Join(err, s.Close()), nil)
	return report
}

func TestCheckCounts(t *testing.T) {
	s := openChecked(t, filled(t, 3))
	report, err := s.Check(t.Context())
	is(t, err, nil)
	sample.Same(t, report, Report{
		Records: map[string]int{
			"games": 3, "challenges": 0, "members": 0, "shards": 0, "receipts": 1, "notices": 3,
			"servers": 0, "puzzles": 0, "reviews": 0, "rulings": 0, "tournaments": 0, "attempts": 0, "posts": 0, "records": 0,
		},
		IndexEntries: 15,
	})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	is(t, failure(s.Check(ctx)), context.Canceled)
}

func TestCheckFindsEachKindOfFault(t *testing.T) {
	first := newGame(1).Games[0]
	put := func(b bucket, k key, value []byte) func(*bbolt.Tx) error {
		return func(tx *bbolt.Tx) error { return b.in(tx).Put(k, seal(k, value)) }
	}
	changed := func(g storage.Game, change func(*row)) func(*bbolt.Tx) error {
		planned, err := record.Games.Put(g)
		is(t, err, nil)
		w := writeOf(planned)
		change(&w.next)
		return put(games, keyOf(1), w.next.marshal())
	}
	won := first
	won.Outcome = chess.Outcome{Result: chess.WhiteWins, Ending: chess.Checkmate}
	for problem, spoil := range map[string]func(*bbolt.Tx) error{
		"games 1: its checksum is wrong":  func(tx *bbolt.Tx) error { return games.in(tx).Put(keyOf(1), []byte("rubbish")) },
		"games 1: ply 2: illegal move":    changed(first, func(r *row) { r.body = bytes.Replace(r.body, []byte("e7e5"), []byte("e7e4"), 1) }),
		"its moves do not allow":          changed(won, func(*row) {}),
		"another ID or version":           changed(first, func(r *row) { r.version++ }),
		"lists other index entries":       changed(first, func(r *row) { r.entries = r.entries[1:] }),
		"entry in due is missing":         func(tx *bbolt.Tx) error { return dueTimes.in(tx).Delete(entriesOf(record.Row{Record: first})[0].key) },
		"games.guild is missing or wrong": put(gamesByGuild, gamesOf(sample.Guild, false).with(1), keyOf(77)),
		"belongs to no readable record":   put(gamesByMember, gamesOf(sample.Guild, false).with(77, 1), nil),
		"has not been given out":          func(tx *bbolt.Tx) error { return outbox.in(tx).SetSequence(1) },
	} {
		path := filled(t, 2)
		tamper(t, path, nil, spoil)
		report := checkFile(t, path)
		if report.OK() || !strings.Contains(report.Problems[0], problem) {
			t.Errorf("got problems %q, want %q", report.Problems, problem)
		}
	}
}

func TestCheckRunsThePageCheckOfBbolt(t *testing.T) {
	path := filled(t, 2)
	p := layoutOf(t, path)
	rewrite(t, path, func(data []byte) []byte {
		clear(data[p.freelist*p.pageSize+10:][:2]) // The count of free pages.
		return data
	})
	says(t, errors.New(strings.Join(checkFile(t, path).Problems, "\n")), "unreachable unfreed")
}

func TestCheckSurvivesLoopsAndWildLengths(t *testing.T) {
	for problem, spoil := range map[string]func(page []byte, id uint64){
		"is used twice":      func(page []byte, id uint64) { binary.NativeEndian.PutUint64(page[pageHeaderSize+8:], id) },
		"has a wrong header": func(page []byte, _ uint64) { binary.NativeEndian.PutUint32(page[12:], 1<<31) },
	} {
		path := filled(t, 50)
		var root uint64
		tamper(t, path, nil, func(tx *bbolt.Tx) error {
			root = uint64(games.in(tx).Root())
			return nil
		})
		pageSize := layoutOf(t, path).pageSize
		rewrite(t, path, func(data []byte) []byte {
			spoil(data[root*pageSize:], root)
			return data
		})
		s, err := OpenReadOnly(path)
		if err == nil {
			err = errors.Join(s.Close(), errors.New(strings.Join(checkFile(t, path).Problems, "\n")))
		}
		says(t, err, problem)
	}
}

func TestCheckListsOnlyTheFirstProblems(t *testing.T) {
	const maxProblems = 100
	path := filled(t, maxProblems+5)
	tamper(t, path, nil, func(tx *bbolt.Tx) error { return outbox.in(tx).SetSequence(0) })
	report := checkFile(t, path)
	sample.Same(t, []int{len(report.Problems), report.Unlisted}, []int{maxProblems, 5})
}

func TestOneChangedLetterFailsOnlyItsRecord(t *testing.T) {
	path := filled(t, 50)
	rewrite(t, path, func(data []byte) []byte {
		return bytes.Replace(data, []byte(`{"id":"14","name":"Ann"}`), []byte(`{"id":"14","name":"Anm"}`), 1)
	})
	s := mustOpen(t, path)
	_, err := s.Game(t.Context(), 7)
	is(t, err, ErrDamaged)
	says(t, err, path, "games 7", "restore")
	is(t, s.Commit(t.Context(), newGame(7)), ErrDamaged)
	is(t, failure(s.Game(t.Context(), 8)), nil)
	is(t, s.Commit(t.Context(), newGame(99)), nil)
}

// Whichever page is hit, nothing crashes, and Check finds whatever a read would.
func TestDamageToAnyPageIsAnError(t *testing.T) {
	const count = 60
	sound, path := filled(t, count), newPath(t)
	p, random := layoutOf(t, sound), rand.New(rand.NewPCG(3, 4))
	original, noticed := contents(t, sound)[:p.count*p.pageSize], 0
	for id := uint64(headerPages); id < p.count; id++ {
		for _, from := range []uint64{0, pageHeaderSize, pageHeaderSize + random.Uint64N(200)} {
			data := slices.Clone(original)
			for i := range uint64(64) {
				data[id*p.pageSize+from+i] = byte(random.Uint32())
			}
			is(t, os.WriteFile(path, data, fileMode), nil)
			s, err := Open(path)
			if err != nil {
				is(t, err, ErrDamaged)
				continue
			}
			s.db.NoSync, s.db.NoGrowSync = true, true
			report, err := s.Check(t.Context())
			is(t, err, nil)
			for _, err := range []error{
				failure(s.Games(t.Context(), storage.GameQuery{Guild: sample.Guild})),
				failure(s.Due(t.Context(), storage.Share{}, count)),
				failure(s.Queues(t.Context(), storage.Share{})),
				s.Commit(t.Context(), newGame(count+1)),
			} {
				if err != nil {
					is(t, err, ErrDamaged)
					sample.Same(t, report.OK(), false)
					noticed++
				}
			}
			is(t, s.Close(), nil)
		}
	}
	if noticed == 0 {
		t.Error("no read or commit met the damage")
	}
}
