package rush

import (
	"cmp"
	"context"
	"slices"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// A racer's answers write only their own record. The race's record is written by its ticks, which gather the scores.
const (
	// raceRecord is keyed by the event that created it, and racerRecord by that and its member.
	raceRecord  storage.RecordKind = "race"
	racerRecord storage.RecordKind = "racer"
	// liveRecord is a server's one list of the races that are not over.
	liveRecord storage.RecordKind = "races_live"
	liveKey    storage.RecordKey  = "all"
)

const (
	defaultMinutes = 3
	maxMinutes     = 5
	racePuzzles    = 40
	maxRacers      = 100
	maxRaces       = 5
	// lobbyTime passes before the start, and gateTime is how long after it racers can set off.
	lobbyTime = time.Minute
	gateTime  = time.Minute
)

const (
	errNoRace       game.Refusal = "no such race"
	errNotRacing    game.Refusal = "the member is not in the race"
	errGateClosed   game.Refusal = "too late to join the race"
	errRaceFull     game.Refusal = "the race is full"
	errTooManyRaces game.Refusal = "the server has too many races"
	errNoPuzzles    game.Refusal = "no puzzles for a race"
)

type race struct {
	ID      ids.Event   `json:"id,string"`
	Channel ids.Channel `json:"channel,string"`
	// Post is zero until it is up, and once it is gone.
	Post ids.Message `json:"post,string,omitzero"`
	// Creator may start it early.
	Creator ids.Member `json:"creator,string,omitzero"`
	// Length is each racer's time.
	Length time.Duration `json:"length_ns"`
	Starts time.Time     `json:"starts"`
	// Gate is the time for setting off.
	Gate    timer       `json:"gate"`
	Puzzles []puzzle.ID `json:"puzzles,omitzero"`
	// Scores is what the post is to show, and Edits counts how often that has changed.
	Scores scoreboard `json:"scores"`
	Edits  int        `json:"edits,omitzero"`
}

type racer struct {
	course
	Name string `json:"name"`
	// Clock is zero until they set off.
	Clock timer `json:"clock,omitzero"`
	// Next is the index of the race's puzzle that follows their open one.
	Next   int `json:"next,omitzero"`
	Points int `json:"points,omitzero"`
	// Place is zero until the race is over.
	Place int `json:"place,omitzero"`
}

func (r *racer) hasSetOff() bool { return !r.Clock.Until.IsZero() }

func (r *racer) misses() int { return r.count(missed, skipped) }

type liveRace struct {
	Race    ids.Event   `json:"race,string"`
	Channel ids.Channel `json:"channel,string"`
}

func raceKey(id ids.Event) storage.RecordKey { return storage.RecordKey(ids.Format(id)) }

func (f *feature) race(ctx context.Context, guild ids.Guild, key storage.RecordKey) (host.Record[race], error) {
	return host.Decode[race](f.Store.Record(ctx, guild, raceRecord, key))
}

// racer has version zero if the member is not in the race.
func (f *feature) racer(ctx context.Context, guild ids.Guild, id ids.Event, member ids.Member) (host.Record[racer], error) {
	r, err := host.Decode[racer](f.Store.Record(ctx, guild, racerRecord, raceKey(id)+"/"+storage.RecordKey(ids.Format(member))))
	r.Members = []ids.Member{member}
	return r, err
}

func (f *feature) racers(ctx context.Context, guild ids.Guild, id ids.Event) ([]host.Record[racer], error) {
	stored, err := f.Store.Records(ctx, storage.RecordQuery{Guild: guild, Kind: racerRecord, Prefix: raceKey(id) + "/"})
	racers := make([]host.Record[racer], len(stored))
	for i := range stored {
		racers[i], err = host.Decode[racer](stored[i], err)
	}
	return racers, err
}

func (f *feature) liveRaces(ctx context.Context, guild ids.Guild) (host.Record[[]liveRace], error) {
	return host.Decode[[]liveRace](f.Store.Record(ctx, guild, liveRecord, liveKey))
}

// entry is a race with one member's part in it.
type entry struct {
	race  host.Record[race]
	racer host.Record[racer]
}

// entryOf reads the race on a call's control. From another channel, whose members may not see its post, there is none.
func (f *feature) entryOf(ctx context.Context, c *chat.Call) (e entry, err error) {
	id, _ := named(c)
	// The racer is read first: the end of a race changes both, so a commit that has missed it conflicts.
	if e.racer, err = f.racer(ctx, c.Guild, id, c.User.ID); err != nil {
		return e, err
	}
	if e.race, err = f.race(ctx, c.Guild, raceKey(id)); err != nil || e.race.Value.Channel != c.Channel {
		return e, cmp.Or(err, error(errNoRace))
	}
	return e, nil
}

// saveRace drafts a race, with all whom it names.
func saveRace(tx *host.Tx, r host.Record[race]) error {
	named := []ids.Member{r.Value.Creator}
	for _, s := range r.Value.Scores.Top {
		named = append(named, s.Member)
	}
	slices.Sort(named)
	r.Members = slices.DeleteFunc(slices.Compact(named), func(m ids.Member) bool { return m == 0 })
	return r.Save(tx)
}

// forgetInRace takes a member's name off a race and its post. The result stands.
func forgetInRace(_ context.Context, tx *host.Tx, stored storage.Record, member ids.Member) error {
	r, err := host.Decode[race](stored, nil)
	if err != nil {
		return err
	}
	if r.Value.Creator == member {
		r.Value.Creator = 0
	}
	top := r.Value.Scores.Top
	if i := slices.IndexFunc(top, func(s standing) bool { return s.Member == member }); i >= 0 {
		top[i].Member, top[i].Name = 0, ""
		updatePost(tx, &r)
	}
	return saveRace(tx, r)
}

// dropRacer takes a barred member out of the races that are on. Their next ticks mend the posts.
func (f *feature) dropRacer(ctx context.Context, tx *host.Tx, barred host.Request) error {
	live, err := f.liveRaces(ctx, barred.Guild)
	for _, l := range live.Value {
		if r, err := f.racer(ctx, barred.Guild, l.Race, barred.Member); err != nil {
			return err
		} else if r.Version != 0 {
			tx.DropRecords = append(tx.DropRecords, r.Record)
		}
	}
	return err
}
