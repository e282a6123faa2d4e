package sets

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// workKind is keyed by a set and a member. A member has one go at a set, however often it is assigned,
// since finishing a puzzle shows its solution.
const workKind storage.RecordKind = "puzzle_set_work"

// maxWrong is how many different wrong moves are kept of one member at one puzzle.
const maxWrong = 10

const errNotStarted game.Refusal = "the set is not started"

type workBody struct {
	Name     string `json:"name"`
	Username string `json:"username,omitempty"`
	// From has the assignments under which they have pressed Start.
	From  []string        `json:"assignments"`
	Tries map[itemKey]try `json:"tries,omitempty"`
}

// try is how far a member has got with one puzzle.
type try struct {
	Attempt  storedAttempt `json:"attempt,omitzero"`
	Wrong    []wrongMove   `json:"wrong,omitempty"`
	Finished time.Time     `json:"finished,omitzero"`
}

// storedAttempt is [puzzle.Attempt] with the names under which it is stored.
type storedAttempt struct {
	Played    int         `json:"played,omitempty"`
	Variation int         `json:"variation,omitempty"`
	Last      string      `json:"last,omitempty"`
	Hint      puzzle.Hint `json:"hint,omitempty"`
	GaveUp    bool        `json:"gave_up,omitempty"`
	Missed    bool        `json:"missed,omitempty"`
	Hinted    bool        `json:"hinted,omitempty"`
	Shown     bool        `json:"shown,omitempty"`
}

// wrongMove is in coordinates, after so many plies of one of the solutions.
type wrongMove struct {
	Played    int    `json:"played,omitempty"`
	Variation int    `json:"variation,omitempty"`
	Move      string `json:"move"`
}

func (w wrongMove) in(p puzzle.Puzzle) (chess.Position, chess.Move) {
	position, _ := p.At(puzzle.Attempt{Played: w.Played, Variation: w.Variation})
	move, _ := position.ParseUCI(w.Move)
	return position, move
}

func (t try) attempt() puzzle.Attempt { return puzzle.Attempt(t.Attempt) }

// after returns the try once a step has been taken at some time.
func (t try) after(step puzzle.Step, at time.Time) try {
	wrong := wrongMove{step.Played, step.Variation, step.Wrong.String()}
	if step.Wrong != chess.NoMove && len(t.Wrong) < maxWrong && !slices.Contains(t.Wrong, wrong) {
		t.Wrong = append(t.Wrong, wrong)
	}
	if t.Attempt = storedAttempt(step.Attempt); step.Over() {
		t.Finished = at
	}
	return t
}

// outcome is what the results say of a try.
type outcome uint8

const (
	firstTry outcome = iota
	// later is solved after a wrong move or a hint, and failed is given up, or missed and not solved since.
	later
	failed
	notTried
	outcomes
)

func (t try) outcome() outcome {
	switch a := t.attempt(); {
	case a.Solved() && !a.Missed && !a.Hinted:
		return firstTry
	case a.Solved():
		return later
	case a.GaveUp || a.Missed:
		return failed
	}
	return notTried
}

// standing is one member's work on a set.
type standing struct {
	set  set
	work host.Record[workBody]
}

func (f *feature) standingIn(ctx context.Context, s set, member ids.Member) (standing, error) {
	w, err := host.Decode[workBody](f.Store.Record(ctx, s.Guild, workKind, s.Key+"/"+storage.RecordKey(ids.Format(member))))
	return standing{s, w}, err
}

// standingOf returns the caller's own work on the set with a key, if they have started it.
func (f *feature) standingOf(ctx context.Context, c *chat.Call, key string) (standing, error) {
	s, err := f.load(ctx, c.Guild, key)
	if err != nil {
		return standing{}, err
	}
	st, err := f.standingIn(ctx, s, c.User.ID)
	if err == nil && st.work.Version == 0 {
		err = errNotStarted
	}
	return st, err
}

// save keeps the member's name up to date, and drops their tries at puzzles that have left the set.
func (st standing) save(tx *host.Tx, c *chat.Call) error {
	w := st.work
	w.Members, w.Value.Name, w.Value.Username = []ids.Member{c.User.ID}, c.User.Name, c.Username
	maps.DeleteFunc(w.Value.Tries, func(key itemKey, _ try) bool { return st.set.index(key) < 0 })
	return w.Save(tx)
}

func (st standing) player() game.Player {
	return game.Player{ID: st.work.Members[0], Name: st.work.Value.Name}
}

func (st standing) try(index int) try { return st.work.Value.Tries[st.set.Value.Items[index].Key] }

func (st standing) startedFrom(a assignment) bool {
	return slices.Contains(st.work.Value.From, ids.Format(a.ID))
}

// due is the kindest due date of the assignments that they started from. It is zero if one has none.
func (st standing) due() (due time.Time) {
	for _, a := range st.set.Value.Assignments {
		switch {
		case !st.startedFrom(a):
		case a.Due.IsZero():
			return a.Due
		case a.Due.After(due):
			due = a.Due
		}
	}
	return due
}

// late reports whether a puzzle was finished after the due date. One that was added after it never is.
func (st standing) late(index int) bool {
	due := st.due()
	return !due.IsZero() && st.try(index).Finished.After(due) && st.set.Value.Items[index].Added.Before(due)
}

// tally sums up a member's work.
type tally struct {
	of             [outcomes]int
	finished, late int
	// last is when they last finished a puzzle.
	last time.Time
}

func (t tally) solved() int { return t.of[firstTry] + t.of[later] }

func (st standing) tally() (t tally) {
	for i := range st.set.Value.Items {
		try := st.try(i)
		if t.of[try.outcome()]++; try.attempt().Over() {
			t.finished++
		}
		if st.late(i) {
			t.late++
		}
		if try.Finished.After(t.last) {
			t.last = try.Finished
		}
	}
	return t
}

// unfinishedAfter returns the place of the next puzzle that is not over, going round from one place, or -1.
func (st standing) unfinishedAfter(index int) int {
	count := len(st.set.Value.Items)
	for ahead := 1; ahead <= count; ahead++ {
		if next := (index + ahead) % count; !st.try(next).attempt().Over() {
			return next
		}
	}
	return -1
}

func (st standing) progress(v chat.Voice) string {
	return v.T("sets.progress", "Done", strconv.Itoa(st.tally().finished), "Total", strconv.Itoa(len(st.set.Value.Items)))
}
