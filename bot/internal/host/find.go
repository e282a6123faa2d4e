package host

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sort"
	"time"

	"pawnpost/bot/internal/fair"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Game returns a game of one server. Another server's is ErrNoGame, as a missing one is.
func (h *Host) Game(ctx context.Context, guild ids.Guild, id game.ID) (storage.Game, error) {
	g, err := h.store.Game(ctx, id)
	if errors.Is(err, storage.ErrNotFound) || err == nil && g.Guild != guild {
		return storage.Game{}, ErrNoGame
	}
	return g, err
}

// IsCatchingUp reports whether a server may have a backlog.
func (h *Host) IsCatchingUp(guild ids.Guild) bool { return h.backlogs.of(guild) != nil }

// Current is Game after the backlog of the game's channel has been played.
func (h *Host) Current(ctx context.Context, guild ids.Guild, id game.ID) (storage.Game, error) {
	behind := h.IsCatchingUp(guild)
	g, err := h.Game(ctx, guild, id)
	if err != nil || g.Over() || !behind {
		return g, err
	}
	if err := h.catchUp(ctx, guild, g.Home.Channel); err != nil {
		return g, err
	}
	return h.Game(ctx, guild, id)
}

// ThreadGame returns the game, over or not, whose own thread a channel is.
func (h *Host) ThreadGame(ctx context.Context, guild ids.Guild, channel ids.Channel) (g storage.Game, found bool, err error) {
	for _, finished := range [...]bool{false, true} {
		games, err := h.store.Games(ctx, storage.GameQuery{Guild: guild, Channel: channel, Finished: finished})
		if err != nil {
			return g, false, err
		}
		if i := slices.IndexFunc(games, func(g storage.Game) bool { return g.Home.InThread() }); i >= 0 {
			return games[i], true, nil
		}
	}
	return g, false, nil
}

// Meant returns the games that a request may be about: the game whose thread it came
// from, whoever made it, or else the member's games in progress, or else the channel's vote games.
func (h *Host) Meant(ctx context.Context, r Request) ([]storage.Game, error) {
	if g, found, err := h.ThreadGame(ctx, r.Guild, r.Channel); found || err != nil {
		return []storage.Game{g}, err
	}
	if own, err := h.InProgress(ctx, r.Guild, r.Member); err != nil || len(own) > 0 {
		return own, err
	}
	games, err := h.VoteGames(ctx, r.Guild)
	return slices.DeleteFunc(games, func(g storage.Game) bool { return g.Home.Channel != r.Channel }), err
}

// InProgress returns a member's games: their move first, then least time first.
// With no member it returns all of the server's.
func (h *Host) InProgress(ctx context.Context, guild ids.Guild, member ids.Member) ([]storage.Game, error) {
	games, err := h.store.Games(ctx, storage.GameQuery{Guild: guild, Member: member})
	outages := h.Now(guild).Outages
	last := func(first bool) int {
		if first {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(games, func(a, b storage.Game) int {
		aEnds, aRuns := a.Deadline(outages)
		bEnds, bRuns := b.Deadline(outages)
		return cmp.Or(last(a.Awaits(member))-last(b.Awaits(member)), last(aRuns)-last(bRuns), aEnds.Compare(bEnds))
	})
	return games, err
}

// Finished returns a member's finished games, the last to end first. With no member it
// returns the server's.
func (h *Host) Finished(ctx context.Context, guild ids.Guild, member ids.Member, limit int) ([]storage.Game, error) {
	return Latest(ctx, h, guild, member, limit, func(g storage.Game) storage.Game { return g })
}

// Latest is Finished with only what keep takes from each game. A whole game holds every position
// that it passed through.
func Latest[Kept any](ctx context.Context, h *Host, guild ids.Guild, member ids.Member, limit int, keep func(storage.Game) Kept) ([]Kept, error) {
	// The store has them by their start, so a long game lies further back.
	const further = 200
	var kept []Kept
	var ends []time.Time
	err := h.scan(ctx, storage.GameQuery{Guild: guild, Member: member, Finished: true, Limit: limit + further}, func(g storage.Game) error {
		if place := sort.Search(len(ends), func(i int) bool { return ends[i].Before(g.Ended) }); place < limit {
			kept, ends = slices.Insert(kept, place, keep(g)), slices.Insert(ends, place, g.Ended)
			kept, ends = kept[:min(len(kept), limit)], ends[:min(len(ends), limit)]
		}
		return nil
	})
	return kept, err
}

// gamesPerPage is how many games a walk through the store holds at once.
const gamesPerPage = 25

// scan is EachGame by turns with other scans. A turn is one page, so that a long scan holds up
// no short one, which may be in a channel's queue. visit must not wait.
func (h *Host) scan(ctx context.Context, query storage.GameQuery, visit func(storage.Game) error) error {
	return byPages(query, func(page storage.GameQuery) (game.ID, error) {
		turn, err := h.turns.scans.Borrow(ctx, fair.Asker{Guild: query.Guild, Member: query.Member}, 1)
		if err != nil {
			return 0, err
		}
		defer turn.Return()
		return h.visitPage(ctx, page, visit)
	})
}

// EachGame visits all that a query selects, newest first, without holding them all.
func (h *Host) EachGame(ctx context.Context, query storage.GameQuery, visit func(storage.Game) error) error {
	return byPages(query, func(page storage.GameQuery) (game.ID, error) { return h.visitPage(ctx, page, visit) })
}

// byPages splits a query. read returns the last game of a full page, or else zero.
func byPages(query storage.GameQuery, read func(storage.GameQuery) (game.ID, error)) (err error) {
	for left := cmp.Or(query.Limit, math.MaxInt); left > 0; left -= gamesPerPage {
		query.Limit = min(left, gamesPerPage)
		if query.Before, err = read(query); err != nil || query.Before == 0 {
			break
		}
	}
	return err
}

func (h *Host) visitPage(ctx context.Context, page storage.GameQuery, visit func(storage.Game) error) (game.ID, error) {
	games, err := h.store.Games(ctx, page)
	for _, g := range games {
		if err := visit(g); err != nil {
			return 0, err
		}
	}
	if err != nil || len(games) < page.Limit {
		return 0, err
	}
	return games[len(games)-1].ID, nil
}

// Waiting returns those of the games in which it is the member's move.
func Waiting(games []storage.Game, member ids.Member) []storage.Game {
	return slices.DeleteFunc(slices.Clone(games), func(g storage.Game) bool { return !g.Awaits(member) })
}

// ForMove narrows games to those that a member's move may be for. A lone game stays
// even if it does not wait for them, so that it can say why.
func ForMove(games []storage.Game, member ids.Member) []storage.Game {
	if len(games) == 1 {
		return games
	}
	return Waiting(games, member)
}

// Member returns a member's record, which is blank if they have none.
func (h *Host) Member(ctx context.Context, guild ids.Guild, id ids.Member) (storage.Member, error) {
	return h.store.Member(ctx, guild, id)
}
