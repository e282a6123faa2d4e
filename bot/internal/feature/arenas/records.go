package arenas

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"pawnpost/bot/internal/feature/arenas/arena"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// A result writes only its game's record and its two players', so results never wait for each other.
// No record names a member.
const (
	// hallRecord has a hall under its tournament's ID. It is due at each beat.
	hallRecord storage.RecordKind = "arena"
	// playerRecord has an arena.Player under that ID and a seat, once anything has happened to them.
	playerRecord storage.RecordKind = "arena_player"
	// gameRecord has an arena.Game under that ID and its number.
	gameRecord storage.RecordKind = "arena_game"
)

// hall is what an arena as a whole has to remember. It is stored as JSON, so its fields keep their names.
type hall struct {
	// Games counts those that have begun.
	Games  tournament.PairingID `json:",omitzero"`
	Boards []board              `json:",omitzero"`
	// Beat is when it was last looked at, and Back when the bot last came back from a long absence.
	Beat, Back time.Time `json:",omitzero"`
	// Removed says that the bot was not in the server at the last beat.
	Removed bool `json:",omitzero"`

	// Begun is the post with the standings while it runs, and Ended the one that closes it.
	Begun, Ended post `json:",omitzero"`
	// Shown is a checksum of the standings that Begun was last asked to show, at the time Refreshed.
	Shown     uint32    `json:",omitzero"`
	Refreshed time.Time `json:",omitzero"`
}

// board has the latest game that it was given, and the latest that is known to have had its thread.
type board struct {
	Latest, Housed game.ID `json:",string,omitzero"`
}

// post has no Message until it is made, and once it is deleted.
type post struct {
	Channel ids.Channel `json:",string,omitzero"`
	Message ids.Message `json:",string,omitzero"`
	// Edits counts those asked for, so that all but the latest can be dropped.
	Edits int `json:",omitzero"`
}

type (
	storedHall   = host.Record[hall]
	storedPlayer = host.Record[arena.Player]
	storedGame   = host.Record[arena.Game]
)

// ledger reads one arena's records, as a transaction has them so far if there is one.
type ledger struct {
	store storage.Store
	tx    *host.Tx
	t     storage.Tournament
}

func (f *feature) ledger(tx *host.Tx, t storage.Tournament) ledger { return ledger{f.Store, tx, t} }

func (l ledger) prefix() string { return ids.Format(l.t.ID) + "/" }

// key sorts as its number does.
func (l ledger) key(number int) storage.RecordKey {
	return storage.RecordKey(fmt.Sprintf("%s%07d", l.prefix(), number))
}

func (l ledger) drafts() []storage.Record {
	if l.tx == nil {
		return nil
	}
	return l.tx.Records
}

func (l ledger) record(ctx context.Context, kind storage.RecordKind, key storage.RecordKey) (storage.Record, error) {
	if l.tx != nil {
		return l.tx.Record(ctx, l.t.Guild, kind, key)
	}
	return l.store.Record(ctx, l.t.Guild, kind, key)
}

func (l ledger) blank(kind storage.RecordKind, number int) storage.Record {
	return storage.Record{Kind: kind, Guild: l.t.Guild, Key: l.key(number)}
}

func (l ledger) hall(ctx context.Context) (storedHall, error) {
	return host.Decode[hall](l.record(ctx, hallRecord, storage.RecordKey(ids.Format(l.t.ID))))
}

func (l ledger) player(ctx context.Context, seat tournament.Seat) (storedPlayer, error) {
	r, err := host.Decode[arena.Player](l.record(ctx, playerRecord, l.key(int(seat))))
	r.Value.Seat = seat
	return r, err
}

func (l ledger) game(ctx context.Context, number tournament.PairingID) (storedGame, error) {
	r, err := host.Decode[arena.Game](l.record(ctx, gameRecord, l.key(int(number))))
	r.Value.Number = number
	return r, err
}

// editPlayer drafts a player as edit leaves them.
func (l ledger) editPlayer(ctx context.Context, seat tournament.Seat, edit func(*arena.Player)) error {
	r, err := l.player(ctx, seat)
	if err != nil {
		return err
	}
	edit(&r.Value)
	return r.Save(l.tx)
}

// players returns a record for each seat.
func (l ledger) players(ctx context.Context) ([]storedPlayer, error) {
	players := make([]storedPlayer, len(l.t.Entrants))
	stored, err := l.store.Records(ctx, storage.RecordQuery{Guild: l.t.Guild, Kind: playerRecord, Prefix: storage.RecordKey(l.prefix())})
	for _, r := range append(stored, l.drafts()...) {
		number, own := strings.CutPrefix(string(r.Key), l.prefix())
		// Someone may have joined since the tournament was read.
		if seat, _ := strconv.Atoi(number); own && r.Kind == playerRecord && seat < len(players) && err == nil {
			players[seat], err = host.Decode[arena.Player](r, nil)
		}
	}
	for seat := range players {
		if players[seat].Value.Seat = tournament.Seat(seat); players[seat].Key == "" {
			players[seat].Record = l.blank(playerRecord, seat)
		}
	}
	return players, err
}

func valuesOf(records []storedPlayer) []arena.Player {
	players := make([]arena.Player, len(records))
	for seat, r := range records {
		players[seat] = r.Value
	}
	return players
}

func (l ledger) standings(ctx context.Context) ([]arena.Standing, error) {
	players, err := l.players(ctx)
	return arena.Standings(l.t.Entrants, valuesOf(players)), err
}

// gamesOf returns a player's games in the order in which they began.
func (l ledger) gamesOf(ctx context.Context, p arena.Player) (games []arena.Game, _ error) {
	for number := p.Latest; number != 0; {
		g, err := l.game(ctx, number)
		if err != nil {
			return nil, err
		}
		games, number = append(games, g.Value), g.Value.Previous[g.Value.Side(p.Seat)]
	}
	slices.Reverse(games)
	return games, nil
}
