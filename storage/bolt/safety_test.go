package bolt

import (
	"errors"
	"os"
	"testing"

	"go.etcd.io/bbolt"

	"pawnpost/storage/internal/sample"
)

func TestOnlyASoundCopyOfTheSameContentsIsTheSafetyCopy(t *testing.T) {
	tampered := func(change func(*bbolt.Tx) error) func(*testing.T, string, string) {
		return func(t *testing.T, _, earlier string) { tamper(t, earlier, nil, change) }
	}
	for name, spoil := range map[string]func(t *testing.T, store, earlier string){
		"another record":   tampered(func(tx *bbolt.Tx) error { return receipts.in(tx).Put(keyOf(1), seal(keyOf(1), nil)) }),
		"another value":    tampered(func(tx *bbolt.Tx) error { return servers.in(tx).Put(keyOf(uint64(sample.Guild)), []byte("x")) }),
		"another sequence": tampered(func(tx *bbolt.Tx) error { return outbox.in(tx).SetSequence(99) }),
		"cut short":        func(t *testing.T, _, earlier string) { is(t, os.Truncate(earlier, 5*4096), nil) },
		"a lost header": func(t *testing.T, _, earlier string) {
			size := layoutOf(t, earlier).pageSize
			rewrite(t, earlier, func(data []byte) []byte { return scribble(data, size+pageHeaderSize, 2*size) })
		},
		"the store itself": func(t *testing.T, store, earlier string) {
			is(t, errors.Join(os.Remove(earlier), os.Link(store, earlier)), nil)
		},
	} {
		t.Run(name, func(t *testing.T) {
			path := unpacked(t, 1)
			earlier := path + ".format-1"
			is(t, os.WriteFile(earlier, contents(t, path), fileMode), nil)
			if spoil(t, path, earlier); name != "the store itself" {
				defer untouched(t, earlier)()
			}
			is(t, mustOpen(t, path).Close(), nil)
			sample.Same(t, beside(t, path), []string{"pawnpost.db", "pawnpost.db.format-1", "pawnpost.db.format-1.2"})
			expectFixture(t, openChecked(t, earlier+".2"), 1)
		})
	}
}

func TestAFailedUpgradeKeepsACopyThatItFound(t *testing.T) {
	path := unpacked(t, 1)
	is(t, os.WriteFile(path+".format-1", contents(t, path), fileMode), nil)
	defer untouched(t, path+".format-1")()
	refusal := errors.New("no way")
	is(t, failure(history{func(*bbolt.Tx) error { return refusal }}.open(path)), refusal)
	sample.Same(t, beside(t, path), []string{"pawnpost.db", "pawnpost.db.format-1"})
}
