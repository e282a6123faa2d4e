package admin

import (
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// postResult leaves out games against the computer, those that never had a result, and old ones that a bar voids.
func (f *feature) postResult(ctx context.Context, tx *host.Tx, before game.Game, g *storage.Game) error {
	if isVoidedQuietly(tx, before, *g) {
		return nil
	}
	s, err := f.Store.Server(ctx, g.Guild)
	if counts := g.Result() != chess.Undecided || before.Result() != chess.Undecided; s.Club.Results != 0 && counts && !g.Has(game.Computer) {
		tx.Notify(*g, host.NoticeOf(storage.PostResult, host.ChannelQueue(s.Club.Results)))
	}
	return err
}

func (f *feature) tellResult(ctx context.Context, n storage.Notice, g storage.Game) (ids.Message, error) {
	v := f.VoiceIn(g.Guild)
	text := chat.Lines(v.Linked(v.Pairing(g.Game, v.Name), g), chat.Bold(v.ResultLine(g.Game)), v.RatingChanges(g), chat.Small(v.Occasion(g)))
	return f.Send(ctx, n, host.ChannelOf(n), discord.Message{Text: text})
}

// noteResultsTrouble keeps why a result could not be posted, if it could not, for the admins.
func (f *feature) noteResultsTrouble(ctx context.Context, tx *host.Tx, n storage.Notice, _ storage.Game, sent host.Sent) error {
	s, err := f.Store.Server(ctx, n.Guild)
	if s.Club.Results == host.ChannelOf(n) && s.Club.ResultsTrouble != sent.Trouble {
		s.Club.ResultsTrouble = sent.Trouble
		tx.Servers = append(tx.Servers, s)
	}
	return err
}
