package rush

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// tickEvery is how often scores are gathered, and so the most that the post is edited.
	tickEvery = 5 * time.Second
	// lateAnswers is how long the result waits for answers that Discord received in time. It
	// is all the time that Discord gives the bot to acknowledge one.
	lateAnswers = 3 * time.Second
	// maxOutage is the longest that racers can be expected to wait for the bot.
	maxOutage = 2 * time.Minute
)

type phase string

const (
	inLobby    phase = "lobby"
	gateOpen   phase = "open"
	gateClosed phase = "closed"
	finished   phase = "finished"
	calledOff  phase = "called-off"
)

func (p phase) isOver() bool { return p == finished || p == calledOff }

// scoreboard is a race as its post shows it.
type scoreboard struct {
	Phase phase `json:"phase"`
	// Until is when the phase is expected to end.
	Until  time.Time  `json:"until,omitzero"`
	Racers int        `json:"racers,omitzero"`
	Top    []standing `json:"top,omitzero"`
}

type standing struct {
	Member ids.Member `json:"member,string,omitzero"`
	Name   string     `json:"name,omitzero"`
	// Place is zero for one who has not set off.
	Place  int `json:"place,omitzero"`
	Points int `json:"points,omitzero"`
	Misses int `json:"misses,omitzero"`
}

func (s scoreboard) equal(other scoreboard) bool {
	return s.Phase == other.Phase && s.Until.Equal(other.Until) && s.Racers == other.Racers && slices.Equal(s.Top, other.Top)
}

func (f *feature) tick(ctx context.Context, due storage.Due) error {
	if f.IsDown(due.Guild) {
		return host.ErrServerDown
	}
	return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		r, err := f.race(ctx, due.Guild, due.RecordKey)
		if err != nil || r.Due.IsZero() {
			return err
		}
		return f.review(ctx, tx, r)
	})
}

// review drafts a race as it stands now, with an update of its post if that would show anything new.
func (f *feature) review(ctx context.Context, tx *host.Tx, r host.Record[race]) error {
	racers, err := f.racers(ctx, r.Guild, r.Value.ID)
	if err != nil {
		return err
	}
	scores := r.Value.phaseAt(f.At(r.Guild, tx.Now), racers)
	for _, racer := range rank(racers) {
		if v := racer.Value; v.hasSetOff() || scores.Phase == inLobby || scores.Phase == gateOpen {
			if scores.Racers++; scores.Racers <= listed {
				scores.Top = append(scores.Top, standing{memberOf(racer.Record), v.Name, v.Place, v.Points, v.misses()})
			}
		}
	}
	if !scores.equal(r.Value.Scores) {
		r.Value.Scores = scores
		updatePost(tx, &r)
	}
	if scores.Phase.isOver() {
		return f.finish(ctx, tx, r, racers)
	}
	next := scores.Until
	if !next.After(tx.Now) {
		next = next.Add(lateAnswers)
	}
	r.Due = slices.MinFunc([]time.Time{next, tx.Now.Add(tickEvery)}, time.Time.Compare)
	return saveRace(tx, r)
}

// phaseAt returns a scoreboard without its racers.
func (r *race) phaseAt(now game.Now, racers []host.Record[racer]) scoreboard {
	gate := r.Gate.end(now.Outages)
	end := gate
	for _, racer := range racers {
		end = latest(end, racer.Value.Clock.end(now.Outages))
	}
	spoilt := func(outage game.Span) bool {
		return outage.Until.Sub(outage.From) > maxOutage && outage.Until.After(r.Gate.From) && outage.From.Before(end)
	}
	switch {
	case slices.ContainsFunc(now.Outages, spoilt):
		return scoreboard{Phase: calledOff}
	case now.At.Before(r.Starts):
		return scoreboard{Phase: inLobby, Until: r.Starts}
	case !now.At.Before(end.Add(lateAnswers)):
		return scoreboard{Phase: finished}
	case now.At.Before(gate) || end.Equal(gate):
		return scoreboard{Phase: gateOpen, Until: gate}
	default:
		return scoreboard{Phase: gateClosed, Until: end}
	}
}

// rank sorts racers and gives places to those who have set off: by points, and then by fewer misses.
// Those who are level in both share a place, since who was first would depend on their connections.
func rank(racers []host.Record[racer]) []host.Record[racer] {
	compare := func(a, b *racer) int {
		if a.hasSetOff() != b.hasSetOff() {
			return b.Clock.Until.Compare(a.Clock.Until)
		}
		return cmp.Or(b.Points-a.Points, a.misses()-b.misses())
	}
	slices.SortStableFunc(racers, func(a, b host.Record[racer]) int {
		return cmp.Or(compare(&a.Value, &b.Value), strings.Compare(a.Value.Name, b.Value.Name))
	})
	for i := range racers {
		switch r := &racers[i].Value; {
		case i > 0 && compare(r, &racers[i-1].Value) == 0:
			r.Place = racers[i-1].Value.Place
		case r.hasSetOff():
			r.Place = i + 1
		}
	}
	return racers
}

// finish drafts the end of a race. It writes every racer, so that no answer can slip in behind the result.
func (f *feature) finish(ctx context.Context, tx *host.Tx, r host.Record[race], racers []host.Record[racer]) error {
	for _, racer := range racers {
		if racer.Value.close(unfinished); !racer.Value.hasSetOff() {
			tx.DropRecords = append(tx.DropRecords, racer.Record)
		} else if err := racer.Save(tx); err != nil {
			return err
		}
	}
	live, err := f.liveRaces(ctx, r.Guild)
	if err != nil {
		return err
	}
	live.Value = slices.DeleteFunc(live.Value, func(l liveRace) bool { return l.Race == r.Value.ID })
	if err := live.Save(tx); err != nil {
		return err
	}
	r.Due, r.Value.Creator, r.Value.Puzzles = time.Time{}, 0, nil
	return saveRace(tx, r)
}
