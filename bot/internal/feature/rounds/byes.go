package rounds

import (
	"context"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

func playsInSwiss(c *chat.Call, t storage.Tournament) bool {
	return t.Settings.Format == tournament.Swiss && tournaments.HasMember(c, t)
}

// askForBye gives the same answer again to whoever has that round off already, and so the way to take it back.
func (f *feature) askForBye(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	var m discord.Message
	err := tournaments.Edit(ctx, f.Shard, c.Request, t.ID, func(tx *host.Tx, t storage.Tournament) (err error) {
		round, given := c.Int("round")
		if !given {
			round = t.Round + 1
		}
		if t.Tournament, err = t.WithRoundOff(c.User.ID, round, true); err != nil {
			return err
		}
		tournaments.Save(tx, t)
		seat, _ := t.Seat(c.User.ID)
		worth := i18n.ID("rounds.bye.granted-for-nothing")
		if mark, _ := t.ByeIn(seat, round); mark == tournament.HalfBye {
			worth = "rounds.bye.granted-for-half"
		}
		var proviso string
		if !t.Begun() {
			proviso = c.T("rounds.bye.rounds-not-settled")
		}
		m.Text = chat.Lines(c.T(worth, "Tournament", tournaments.Title(c.Voice, t), "Round", strconv.Itoa(round)), roundsOff(c, t), chat.Small(proviso))
		m.Rows = chat.Rows(c.Button("rounds.bye.take-back", discord.Plain, onRound(t, dropByeVerb, round)))
		return nil
	})
	return chat.Reply(m, err)
}

func (f *feature) dropBye(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	var m discord.Message
	round, _ := strconv.Atoi(c.Control.Detail)
	err := tournaments.Edit(ctx, f.Shard, c.Request, t.ID, func(tx *host.Tx, t storage.Tournament) (err error) {
		if t.Tournament, err = t.WithRoundOff(c.User.ID, round, false); err != nil {
			return err
		}
		tournaments.Save(tx, t)
		m.Text = chat.Lines(c.T("rounds.bye.taken-back", "Tournament", tournaments.Title(c.Voice, t), "Round", strconv.Itoa(round)), roundsOff(c, t))
		return nil
	})
	return chat.FollowOn(m, err)
}

// roundsOff lists the caller's rounds off if there are several, as one changes what another is worth.
func roundsOff(c *chat.Call, t storage.Tournament) string {
	seat, _ := t.Seat(c.User.ID)
	var rounds []string
	for round := range tournament.MaxSwissRounds + 1 {
		if t.Entrants[seat].RoundsOff.Has(round) {
			rounds = append(rounds, strconv.Itoa(round))
		}
	}
	if len(rounds) < 2 {
		return ""
	}
	return c.T("rounds.bye.several", "Rounds", c.And(rounds))
}
