package rush

import (
	"context"
	"slices"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// newRace has the minutes as its Serial.
const newRace chat.Verb = "racenew"

// createRace posts a race as its answer, which takes none of the posts that Discord allows in the channel.
func (f *feature) createRace(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if err := c.CanHost(); err != nil {
		return nil, err
	}
	if _, err := f.roomForRace(ctx, c); err != nil {
		return nil, err
	}
	deck, err := f.deal(ctx, c.Guild)
	if err != nil {
		return nil, err
	}
	r := host.Record[race]{
		Record: storage.Record{Kind: raceRecord, Guild: c.Guild, Key: raceKey(c.ID)},
		Value:  race{ID: c.ID, Channel: c.Channel, Creator: c.User.ID, Length: lengthAsked(c), Puzzles: deck},
	}
	err = f.Host.Transact(ctx, c.ID, func(tx *host.Tx) error {
		live, err := f.roomForRace(ctx, c)
		if err != nil {
			return err
		}
		live.Value = append(live.Value, liveRace{c.ID, c.Channel})
		starts := tx.Now.Add(lobbyTime)
		r.Value.Starts, r.Value.Gate, r.Due = starts, timer{tx.Now, starts.Add(gateTime)}, tx.Now.Add(tickEvery)
		r.Value.Scores = scoreboard{Phase: inLobby, Until: starts}
		if err := live.Save(tx); err != nil {
			return err
		}
		return saveRace(tx, r)
	})
	return func(ctx context.Context, c *chat.Call) error {
		post, err := c.Announce(ctx, postOf(f.VoiceIn(c.Guild), r.Value))
		if err != nil {
			return err
		}
		return f.placePost(ctx, c.Guild, r.Key, post)
	}, err
}

func lengthAsked(c *chat.Call) time.Duration {
	minutes, given := c.Int("minutes")
	if !given {
		minutes = int(c.Control.Serial)
	}
	if minutes < 1 || minutes > maxMinutes {
		minutes = defaultMinutes
	}
	return time.Duration(minutes) * time.Minute
}

// roomForRace returns the server's races, unless another is one too many. A race that is on in the
// channel is offered instead, which is also the way back to one whose post was deleted.
func (f *feature) roomForRace(ctx context.Context, c *chat.Call) (host.Record[[]liveRace], error) {
	live, err := f.liveRaces(ctx, c.Guild)
	switch i := slices.IndexFunc(live.Value, func(l liveRace) bool { return l.Channel == c.Channel }); {
	case i >= 0:
		return live, chat.Said(discord.Message{Text: c.T("race.already-on"), Rows: chat.Rows(joinButton(c.Voice, "race.button.join", live.Value[i].Race))})
	case len(live.Value) >= maxRaces:
		return live, errTooManyRaces
	default:
		return live, err
	}
}

// deal picks a race's puzzles, the easiest first.
func (f *feature) deal(ctx context.Context, guild ids.Guild) (deck []puzzle.ID, _ error) {
	for floor := 0; len(deck) < racePuzzles; {
		p, err := f.pick(ctx, guild, 0, raceLadder.rung(len(deck), floor))
		if err != nil {
			return nil, err
		} else if p.ID == "" {
			break
		}
		deck, floor = append(deck, p.ID), p.Rating+1
	}
	if len(deck) == 0 {
		return nil, errNoPuzzles
	}
	return deck, nil
}

// placePost notes a race's post, and has it updated if that was slow to go up.
func (f *feature) placePost(ctx context.Context, guild ids.Guild, key storage.RecordKey, post ids.Message) error {
	return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		r, err := f.race(ctx, guild, key)
		if err != nil || r.Version == 0 {
			return err
		}
		if r.Value.Post = post; r.Value.Edits > 0 {
			updatePost(tx, &r)
		}
		return saveRace(tx, r)
	})
}
