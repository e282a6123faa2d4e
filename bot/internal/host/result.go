package host

import (
	"context"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

// conclude drafts all that follows from the results in a draft, so that it is saved with
// them or not at all: ratings, the results channel, and tournaments.
func (d *draft) conclude(ctx context.Context) error {
	for _, before := range d.decided {
		g := d.Games[slices.IndexFunc(d.Games, func(g storage.Game) bool { return g.ID == before.ID })]
		server, err := d.host.Server(ctx, g.Guild)
		if err != nil {
			return err
		}
		if g, err = d.rate(ctx, g, before, server.Club.Bands); err != nil {
			return err
		}
		g.Vote.Starter = 0
		d.save(g)
		counts := g.Result() != chess.Undecided || before.Result() != chess.Undecided
		if server.Club.Results != 0 && counts && !g.Has(game.Computer) {
			d.notify(g, noticeOf(storage.PostResult, storage.Queue(server.Club.Results)))
		}
		if g.Round.Tournament != 0 {
			if err := d.recordPairing(ctx, g); err != nil {
				return err
			}
		}
	}
	return nil
}
