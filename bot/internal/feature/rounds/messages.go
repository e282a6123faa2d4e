package rounds

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Describe implements [tournaments.Format].
func (*feature) Describe(_ context.Context, v chat.Voice, t storage.Tournament) (d tournaments.Description, _ error) {
	s, parts := t.Settings, []string{v.T("rounds.round-robin")}
	if s.Format == tournament.Swiss {
		parts[0] = v.T("rounds.swiss")
	} else if s.Double {
		parts[0] = v.T("rounds.double-round-robin")
	}
	if rounds := cmp.Or(t.Rounds, s.Rounds); rounds > 0 {
		parts = append(parts, v.N("rounds.rounds", rounds))
	}
	if s.AllAtOnce {
		parts = append(parts, v.T("rounds.all-at-once"))
	}
	if d.Kind = strings.Join(parts, ", "); t.Begun() {
		d.Stage = stage(v, t)
	}
	return d, nil
}

// stage says how far a tournament has come since its start.
func stage(v chat.Voice, t storage.Tournament) string {
	switch {
	case t.State == tournament.Cancelled:
		return v.T("tournaments.called-off")
	case t.State == tournament.Finished:
		text, _ := winners(v, t, v.Name)
		return text
	case t.Settings.AllAtOnce:
		return v.T("rounds.games-on")
	case !t.NextRound.IsZero():
		return v.T("rounds.next-round", "Round", strconv.Itoa(t.Round+1), "Rounds", strconv.Itoa(t.Rounds), "When", chat.Countdown(t.NextRound))
	default:
		return v.T("rounds.round-on", "Round", strconv.Itoa(t.Round), "Rounds", strconv.Itoa(t.Rounds))
	}
}

// deliver tells a tournament's channel of a round's start or end, or of its own end.
func (f *feature) deliver(ctx context.Context, n host.Delivery) error {
	t, err := tournaments.Find(ctx, f.Store, n.Guild, n.Tournament)
	switch {
	case err != nil:
		return err
	case n.Kind == storage.RoundBegun && (t.Over() || t.Round != n.Round),
		n.Kind == storage.RoundOver && (t.NextRound.IsZero() || t.Round != n.Round):
		return n.Drop(ctx)
	case n.Kind == storage.RoundBegun:
		return f.postRound(ctx, n, t)
	}
	return n.Post(ctx, func() (ids.Message, error) {
		m, err := announcement(f.VoiceIn(n.Guild), t, n.Kind)
		if err != nil {
			return 0, chat.Rejected(err)
		}
		return f.Send(ctx, n.Notice, t.Channel, m)
	}, func(*host.Tx, host.Sent) error { return nil })
}

func announcement(v chat.Voice, t storage.Tournament, kind game.NoticeKind) (m discord.Message, _ error) {
	switch name := tournaments.Title(v, t); {
	case kind == storage.RoundOver:
		m.Text = v.T("rounds.round-over", "Tournament", name, "Round", strconv.Itoa(t.Round), "When", chat.Countdown(t.NextRound))
		m.Rows = chat.Rows(tournaments.StandingsButton(v, t, discord.Plain))
	case t.State == tournament.Cancelled:
		m.Text = v.T("tournaments.was-cancelled", "Tournament", name)
	default:
		return standingsPage(v, t, reading{pings: true})
	}
	return m, nil
}

func occasion(v chat.Voice, g storage.Game) string {
	if !isInRound(g) {
		return ""
	}
	return v.T("rounds.round", "Tournament", chat.Escape(g.Round.Name), "Round", strconv.Itoa(g.Round.Number)) + " · " + v.TermsLine(g.Terms, g.Line.Start())
}

func warnOfForfeits(s chat.Scene, c *chat.Caption) {
	if isInRound(s.Game) && s.Outcome.Ending == game.Unstarted {
		c.Note = s.T("rounds.forfeit-warning")
	}
}
