package rounds

import (
	"context"
	"strconv"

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
	answer := tournaments.Welcome(c.Voice, t)
	switch seat, seated := t.Seat(e.Player.ID); {
	case seated && t.Entrants[seat].Withdrawn:
		return "", c.Refuse("rounds.no-way-back", "Tournament", tournaments.Title(c.Voice, t))
	case seated && t.Begun() && t.TakesEntries():
		return "", c.Refuse("rounds.playing-already", "Tournament", tournaments.Title(c.Voice, t))
	case t.Begun() && !t.TakesEntries() && !seated && t.Settings.Format == tournament.Swiss:
		return "", c.Refuse("rounds.too-late")
	case t.Begun():
		answer = c.N("rounds.joined-late", t.Round, "Tournament", tournaments.Title(c.Voice, t), "Round", strconv.Itoa(t.Round+1))
	case isTeamMatch(t) && !seated:
		team, note, err := f.teamFor(c, t)
		if err != nil {
			return "", err
		}
		e.Team, answer = team, chat.Lines(answer, note)
	}
	next, err := t.Enter(e)
	if err != nil {
		return "", err
	}
	return answer, f.progress(ctx, tx, t, next, nil)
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
