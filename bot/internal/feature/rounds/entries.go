package rounds

import (
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Admit implements [tournaments.Format].
func (f *feature) Admit(ctx context.Context, tx *host.Tx, c *chat.Call, t storage.Tournament, e tournament.Entrant) (string, error) {
	next, err := t.Enter(e)
	if err != nil {
		return "", err
	}
	return tournaments.Welcome(c.Voice, t), f.progress(ctx, tx, t, next, nil)
}

// AskToLeave implements [tournaments.Format].
func (*feature) AskToLeave(v chat.Voice, t storage.Tournament) string {
	return v.T("rounds.ask-to-leave."+i18n.ID(t.Settings.Format), "Tournament", tournaments.Title(v, t))
}

// Withdraw implements [tournaments.Format].
func (f *feature) Withdraw(ctx context.Context, tx *host.Tx, t storage.Tournament, member ids.Member) error {
	next, err := t.Leave(member, tx.Now)
	if err != nil {
		return err
	}
	return f.progress(ctx, tx, t, next, nil)
}

// Forget implements [tournaments.Format].
func (f *feature) Forget(ctx context.Context, tx *host.Tx, t storage.Tournament, member ids.Member) error {
	if err := f.updateRoundsOf(ctx, tx, t, member); err != nil {
		return err
	}
	return f.progress(ctx, tx, t, t.Forget(member, tx.Now), nil)
}
