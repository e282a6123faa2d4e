package sets

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The limits of sets.
const (
	maxName        = 50
	maxPuzzles     = 100
	maxPerMember   = 25
	maxPerServer   = 500
	maxAssignments = 10
	maxSolvers     = 500
)

const (
	errGone          game.Refusal = "the set is gone"
	errChanged       game.Refusal = "the set has just changed"
	errNotAuthor     game.Refusal = "another members set"
	errMemberFull    game.Refusal = "the member has too many sets"
	errServerFull    game.Refusal = "the server has too many sets"
	errSetFull       game.Refusal = "the set is full"
	errAssignedOften game.Refusal = "the set has too many assignments"
	errCrowded       game.Refusal = "the set has too many solvers"
)

const (
	// setKind is keyed by the event that made the set, and names its author.
	setKind storage.RecordKind = "puzzle_set"
	// countKind has one record for each server. Every set that is made changes it, so no two get one name or pass a limit.
	countKind storage.RecordKind = "puzzle_set_count"
)

type set struct{ host.Record[setBody] }

type setBody struct {
	Name   string  `json:"name,omitempty"`
	Author string  `json:"author,omitempty"`
	Items  []item  `json:"puzzles,omitempty"`
	Last   itemKey `json:"last_key,omitempty"`

	Assignments []assignment `json:"assignments,omitempty"`
	Solvers     int          `json:"solvers,omitempty"`
	// Deleted leaves only the places of its posts, until those are edited and the solvers' work is gone.
	Deleted bool `json:"deleted,omitempty"`
}

// itemKey names a puzzle within its set, from 1. Unlike its number, it stays when an earlier one is taken out.
type itemKey int

func (k itemKey) String() string { return strconv.Itoa(int(k)) }

// item is a puzzle of a set. The set's own copy is on the server's shelf, unlisted and under an ID that is never shown.
type item struct {
	Key    itemKey   `json:"key"`
	Puzzle puzzle.ID `json:"id"`
	Added  time.Time `json:"added"`
}

// assignment is a set's post in one channel, for one role or for all.
type assignment struct {
	ID      ids.Event   `json:"id,string"`
	Channel ids.Channel `json:"channel,string"`
	// Message is zero until it is posted, and once it is Lost.
	Message ids.Message `json:"message,string,omitempty"`
	Lost    bool        `json:"lost,omitempty"`
	Role    ids.Role    `json:"role,string,omitempty"`
	// RoleName is for menus, which show no mentions. Ping says that the author had the right to ping the role.
	RoleName string    `json:"role_name,omitempty"`
	Ping     bool      `json:"ping,omitempty"`
	Due      time.Time `json:"due,omitzero"`
	// Remind is zero once the reminder is in the outbox.
	Remind time.Time `json:"remind,omitzero"`
}

func (s set) author() game.Player { return game.Player{ID: s.Members[0], Name: s.Value.Author} }

// title is the name for a message.
func (s set) title() string { return chat.Escape(s.Value.Name) }

// index returns a puzzle's place, or -1.
func (s set) index(key itemKey) int {
	return slices.IndexFunc(s.Value.Items, func(i item) bool { return i.Key == key })
}

// assignment points into the set, and is nil if there is no such one.
func (s set) assignment(id ids.Event) *assignment {
	if i := slices.IndexFunc(s.Value.Assignments, func(a assignment) bool { return a.ID == id }); i >= 0 {
		return &s.Value.Assignments[i]
	}
	return nil
}

// save makes the set due at its next reminder.
func (s set) save(tx *host.Tx) error {
	s.Due = time.Time{}
	for _, a := range s.Value.Assignments {
		if !a.Remind.IsZero() && (s.Due.IsZero() || a.Remind.Before(s.Due)) {
			s.Due = a.Remind
		}
	}
	return s.Save(tx)
}

func (s set) control(verb chat.Verb, serial int, rest ...string) chat.Control {
	return chat.Control{Verb: verb, Serial: uint32(serial), Detail: chat.Joined("/", append([]string{string(s.Key)}, rest...)...)}
}

// part returns one of the parts of a control's Detail, or "". The set's key is part 0.
func part(detail string, n int) string {
	detail, _, _ = strings.Cut(detail, ":") // A pager's mark.
	if parts := strings.Split(detail, "/"); n < len(parts) {
		return parts[n]
	}
	return ""
}

func itemKeyOf(text string) itemKey {
	key, _ := strconv.Atoi(text)
	return itemKey(key)
}

func eventOf(text string) ids.Event {
	id, _ := ids.Parse[ids.Event](text)
	return id
}

func keyOf(id ids.Event) storage.RecordKey { return storage.RecordKey(ids.Format(id)) }

// stored returns a set even if it is deleted, and a blank one if there is none.
func (f *feature) stored(ctx context.Context, guild ids.Guild, id ids.Event) (set, error) {
	r, err := host.Decode[setBody](f.Store.Record(ctx, guild, setKind, keyOf(id)))
	return set{r}, err
}

// load returns the set with a key, which may be anybody's text, or errGone.
func (f *feature) load(ctx context.Context, guild ids.Guild, key string) (set, error) {
	s, err := f.stored(ctx, guild, eventOf(key))
	if err == nil && (s.Version == 0 || s.Value.Deleted) {
		err = errGone
	}
	return s, err
}

// setsOf returns an author's sets, or with no author the server's, newest first.
func (f *feature) setsOf(ctx context.Context, guild ids.Guild, author ids.Member) (sets []set, _ error) {
	records, err := f.Store.Records(ctx, storage.RecordQuery{Guild: guild, Kind: setKind, Member: author})
	for _, stored := range slices.Backward(records) {
		r, err := host.Decode[setBody](stored, nil)
		if err != nil {
			return nil, err
		} else if !r.Value.Deleted {
			sets = append(sets, set{r})
		}
	}
	return sets, err
}

func (f *feature) countOf(ctx context.Context, guild ids.Guild) (host.Record[int], error) {
	return host.Decode[int](f.Store.Record(ctx, guild, countKind, "sets"))
}

// recount drafts a change to the number of a server's sets.
func (f *feature) recount(ctx context.Context, tx *host.Tx, guild ids.Guild, change int) error {
	count, err := f.countOf(ctx, guild)
	if count.Value += change; err != nil {
		return err
	}
	return count.Save(tx)
}

func (s set) shelved(p puzzle.Puzzle) storage.Puzzle {
	return storage.Puzzle{Puzzle: p, Shelf: storage.Shelf{Guild: s.Guild}, Unlisted: true}
}

// puzzlesOf returns the puzzles of some of a set's items. One that is missing was deleted since the set was read.
func (f *feature) puzzlesOf(ctx context.Context, s set, items ...item) ([]puzzle.Puzzle, error) {
	all := make([]puzzle.Puzzle, len(items))
	for i, item := range items {
		p, err := f.Store.Puzzle(ctx, storage.Shelf{Guild: s.Guild}, item.Puzzle)
		if errors.Is(err, storage.ErrNotFound) {
			return nil, errChanged
		} else if err != nil {
			return nil, err
		}
		all[i] = p.Puzzle
	}
	return all, nil
}
