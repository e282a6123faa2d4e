package bolt

import (
	"bytes"
	"errors"
	"os"
	"testing"

	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
)

func TestScrubLeavesNoErasedByteAndHarmsNoRecord(t *testing.T) {
	path, secret := newPath(t), []byte("Rumpelstiltskin")
	s := mustOpen(t, path)
	for round := range ids.Member(4) {
		var change storage.Change
		for n := range ids.Member(100) {
			id := 100*round + n + 1
			change.Members = append(change.Members, storage.Member{Guild: 7, ID: id, Name: string(secret)}, storage.Member{Guild: 8, ID: id, Name: "Bo"})
		}
		is(t, s.Commit(t.Context(), change), nil)
	}
	is(t, s.Commit(t.Context(), storage.Change{EraseServer: 7}), nil)
	sample.Same(t, bytes.Contains(contents(t, path), secret), true)
	is(t, errors.Join(s.Scrub(t.Context()), s.Close()), nil)
	scrubbed := contents(t, path)
	sample.Same(t, bytes.Contains(scrubbed, secret), false)
	report := checkFile(t, path)
	sample.Same(t, []int{len(report.Problems), report.Records["members"]}, []int{0, 400})

	// Either header alone still leads to every record.
	for lost := range headerPages {
		path, data := newPath(t), bytes.Clone(scrubbed)
		data[lost*os.Getpagesize()+metaChecksum]++
		is(t, os.WriteFile(path, data, fileMode), nil)
		report := checkFile(t, path)
		sample.Same(t, []int{len(report.Problems), report.Records["members"]}, []int{1, 400})
	}
}
