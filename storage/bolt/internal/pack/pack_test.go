package pack

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"

	"pawnpost/chess/puzzle"
)

func numbered(n int) Entry {
	e := Entry{ID: puzzle.ID(fmt.Sprint("p", n)), Rating: n * 7 % (puzzle.MaxRating + 1), Themes: []puzzle.Theme{""}, Body: fmt.Append(nil, n)}
	if n%5 == 0 {
		e.Themes = append(e.Themes, "fork")
	}
	return e
}

func entryOf(body []byte) (Entry, error) {
	var n int
	_, err := fmt.Sscan(string(body), &n)
	return numbered(n), err
}

func built(count int) []byte {
	entries := make([]Entry, count)
	for n := range entries {
		entries[n] = numbered(n)
	}
	return Build(entries)
}

func TestEveryPuzzleIsFoundAndPicked(t *testing.T) {
	for _, count := range []int{1, perBlock, perBlock + 1, MaxPuzzles} {
		p, err := Open(InMemory(built(count)))
		if err = errors.Join(err, p.Verify(entryOf), Intact(built(count))); err != nil {
			t.Fatal(err)
		}
		wish, finder := Wish{"fork", 0, 70}, p.Finder()
		var want, picked []puzzle.ID
		for n := range count + 1 {
			e := numbered(n)
			if has, err := finder.Has(e.ID); has != (n < count) || err != nil {
				t.Fatalf("of %d, having %s is %v with error %v", count, e.ID, has, err)
			}
			if n < count && n%5 == 0 && e.Rating <= wish.Most {
				want = append(want, e.ID)
			}
		}
		if body, err := finder.Body(numbered(count - 1).ID); !bytes.Equal(body, numbered(count-1).Body) || err != nil {
			t.Errorf("the last of %d is %q with error %v", count, body, err)
		}
		_, err = p.Pick(wish, 12345, func(id puzzle.ID) bool {
			picked = append(picked, id)
			return false
		})
		if !slices.Equal(slices.Sorted(slices.Values(picked)), slices.Sorted(slices.Values(want))) || err != nil {
			t.Errorf("of %d, picked %v with error %v, want %v", count, picked, err, want)
		}
	}
}

func TestAnyChangedOrMissingByteIsDamage(t *testing.T) {
	whole := built(perBlock + 6)
	for at := range whole {
		changed := slices.Clone(whole)
		changed[at] ^= 0x41
		for _, data := range [][]byte{changed, whole[:at]} {
			p, err := Open(InMemory(data))
			if err == nil {
				err = p.Verify(entryOf)
			}
			if !errors.Is(err, ErrDamaged) || !errors.Is(Intact(data), ErrDamaged) {
				t.Fatalf("at byte %d of %d, got %v and %v", at, len(data), err, Intact(data))
			}
		}
	}
}

func TestAListingThatDisagreesWithItsRecordsIsDamage(t *testing.T) {
	wrong := numbered(5)
	wrong.Rating++
	p, _ := Open(InMemory(Build([]Entry{numbered(1), wrong})))
	if err := p.Verify(entryOf); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestIDsInOrderReadEachBlockOnce(t *testing.T) {
	const blocks = 5
	data, reads := built(blocks*perBlock), 0
	p, err := Open(Source{len(data), func(offset, length int) ([]byte, error) {
		reads++
		return data[offset : offset+length], nil
	}})
	var entries []Entry
	err = errors.Join(err, p.Each(func(id puzzle.ID, body []byte) error {
		entries = append(entries, Entry{ID: id, Body: body})
		return nil
	}))
	finder := p.Finder()
	reads = 0
	for _, e := range entries {
		if body, err := finder.Body(e.ID); !bytes.Equal(body, e.Body) || err != nil {
			t.Fatalf("%s is %q with error %v", e.ID, body, err)
		}
	}
	if reads != 2*blocks || err != nil {
		t.Errorf("the IDs and records of %d blocks took %d reads, with error %v", blocks, reads, err)
	}
}
