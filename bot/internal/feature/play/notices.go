package play

import (
	"context"
	"fmt"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func (f *feature) notices() host.Notices {
	notices := host.Notices{
		storage.ShowAgain:       f.InGame(host.OtherTurn, Notice),
		storage.Reading:         {Stale: host.OtherTurn, Send: f.replyToTyped},
		storage.Preview:         {Stale: host.OtherTurn, Send: f.replyToTyped},
		storage.Refused:         {Send: f.replyToTyped},
		storage.WhichGame:       {Send: f.replyToTyped},
		storage.PlayedElsewhere: {Send: f.replyToTyped},
		storage.Homeless:        {Stale: hasHome, Send: f.tellHomeless},
		storage.DirectReminder:  {Stale: host.OtherTurn, Send: f.remindByDM, Record: remindInThread},
		storage.Digest:          {Send: f.tellDigest, Record: stopRefusedDigest},
	}
	for _, kind := range [...]game.NoticeKind{
		game.NewBoard, game.DrawOffered, game.DrawDeclined, game.DrawRewound, game.TakebackAsked, game.TakebackDeclined,
		game.Reminder, game.Overdue, game.TimeGiven, game.Paused, game.Resumed, game.VacationOver, host.Rebuilt, host.SetBack,
	} {
		notices[kind] = f.InGame(host.Superseded, Notice)
	}
	return notices
}

func (f *feature) remindByDM(ctx context.Context, n storage.Notice, g storage.Game) (ids.Message, error) {
	channel, err := f.Discord.OpenDM(ctx, n.Member)
	if err != nil {
		return 0, chat.Classified(err)
	}
	return f.SendScene(ctx, n, g, channel, Notice)
}

// remindInThread is the way out for a member who takes no DMs.
func remindInThread(_ context.Context, tx *host.Tx, n storage.Notice, g storage.Game, sent host.Sent) error {
	if sent.Trouble != "" {
		tx.Notify(g, storage.Notice{Notice: game.Notice{Kind: game.Reminder, Side: n.Side}})
	}
	return nil
}

// hasHome is also true of a game that has no players to tell.
func hasHome(_ storage.Notice, g storage.Game) bool {
	return g.Home.Trouble == "" || g.Over() || g.ByVote()
}

// Notice words a notice of a game, for its channel.
func Notice(s chat.Scene, n storage.Notice) (discord.Message, error) {
	actor, other := s.Players[n.Side], s.Players[n.Side.Other()]
	to := func(player game.Player, format string, args ...any) discord.Message {
		return discord.Message{Text: chat.TODO.Mention(player) + ", " + fmt.Sprintf(format, args...), Ping: chat.Ping(player)}
	}
	answers := chat.Rows(
		chat.TODO.Button("button.accept", discord.Success, chat.Control{Verb: chat.AcceptOffer, Game: s.ID, Serial: uint32(n.Offer)}),
		chat.TODO.Button("button.decline", discord.Plain, chat.Control{Verb: declineOffer, Game: s.ID, Serial: uint32(n.Offer)}))
	var m discord.Message
	switch n.Kind {
	case game.NewBoard, storage.ShowAgain:
		return chat.Board(s)
	case game.DrawOffered:
		if other.ID.IsTeam() {
			return chat.Say("%s offers a draw. To take it, %s can vote for a draw on their turn.\n%s", chat.TODO.Name(actor), chat.TODO.Name(other), s.DeadlineLine()), nil
		}
		m = to(other, "%s offers a draw. Making a move declines it.", chat.TODO.Name(actor))
		m.Rows = answers
	case game.TakebackAsked:
		m = to(other, "%s asks to take back **%s**.", chat.TODO.Name(actor), s.LastMoves(s.TakebackPlies(n.Side)))
		m.Rows = answers
	case game.DrawDeclined:
		m = chat.Say("%s declined the draw. Play on!", chat.TODO.Name(actor))
	case host.Rebuilt:
		m = chat.Say("I was restored from a backup, and have found all your moves again. Any offers or conditional moves need to be made afresh.")
	case host.SetBack:
		m = chat.Say("I was restored from a backup, and your latest moves are lost. I'm sorry. " +
			"Please play on from the next board, and make any offers or conditional moves afresh.")
		if actor.ID.IsPerson() && other.ID.IsPerson() {
			m.Text, m.Ping = fmt.Sprintf("%s and %s, %s", chat.TODO.Mention(actor), chat.TODO.Mention(other), m.Text), chat.Ping(actor, other)
		}
	case game.TakebackDeclined:
		m = chat.Say("%s declined the takeback. Play on!", chat.TODO.Name(actor))
	case game.Reminder:
		m = to(actor, "it's still your move.\n%s", s.DeadlineLine())
	case storage.DirectReminder:
		m = discord.Message{Text: chat.Lines(fmt.Sprintf("It's still your move in %s with %s.", s.Link("play.link.your-game", s.Game), chat.TODO.Name(other)), s.DeadlineLine())}
	case game.Overdue:
		m = to(actor, "your time has run out, but you can still move. %s, you can end the game, give more time, or just wait.", chat.TODO.Mention(other))
		m.Rows, m.Ping = s.OverdueActions(), chat.Ping(actor, other)
	case game.TimeGiven:
		m = chat.Say("%s gave %s %s more.", chat.TODO.Name(actor), chat.TODO.Name(other), chat.Length(n.Amount))
		if n.Side != s.ToMove() {
			m.Text = chat.Lines(m.Text, s.DeadlineLine())
		}
	case game.Paused:
		m = chat.Say("🏖️ %s is on vacation, and their clock is paused.", chat.TODO.Name(actor))
		if vacation, away := s.Away(n.Side, s.Now.At); away && chat.OutOfTime(s.Game.Game, n.Side) {
			m = chat.Say("🏖️ %s is on vacation until %s, but was already out of time. Any time that they are given waits until then.", chat.TODO.Name(actor), chat.Date(vacation.Until))
		} else if away {
			m = chat.Say("🏖️ %s is on vacation. Their clock is paused until %s.", chat.TODO.Name(actor), chat.Date(vacation.Until))
		}
	case game.VacationOver:
		m = chat.Say("%s is back from vacation.", chat.TODO.Name(actor))
		if n.Side == s.ToMove() {
			m = to(actor, "your vacation is over, and it's your move.")
			m.Text = chat.Lines(m.Text, s.DeadlineLine())
		}
	case game.DrawRewound:
		m = chat.Say("The takeback also cancels %s's draw offer. /draw makes a new one.", chat.TODO.Name(actor))
	case game.Resumed:
		m = chat.Say("%s is back from vacation.", chat.TODO.Name(actor))
		if n.Turn == s.Turn && s.Clock.Shown {
			m.Text = chat.Lines(m.Text, s.DeadlineLine())
		}
	default:
		return m, fmt.Errorf("no wording for a notice of kind %q", n.Kind)
	}
	return m, nil
}

// Homeless tells both players that their game cannot be shown, and what to do.
func Homeless(g storage.Game) discord.Message {
	return discord.Message{
		Text: fmt.Sprintf("%s and %s, your game is safe. %s Use /board in another channel of the server and press **Continue here**.",
			chat.TODO.Mention(g.Players[0]), chat.TODO.Mention(g.Players[1]), chat.TODO.TroubleCause(g)),
		Ping: chat.Ping(g.Players[:]...),
	}
}

// tellHomeless tries the channel where the game began, and then each player's DMs.
func (f *feature) tellHomeless(ctx context.Context, n storage.Notice, g storage.Game) (ids.Message, error) {
	m := Homeless(g)
	if g.Home.InThread() {
		if sent, err := f.Send(ctx, n, g.Home.Parent, m); !chat.IsUndeliverable(err) {
			return sent, err
		}
	}
	for _, player := range g.Players {
		if !player.ID.IsPerson() {
			continue
		}
		if _, err := f.SendDM(ctx, n, player.ID, m); err != nil && !chat.IsUndeliverable(err) {
			return 0, err
		}
	}
	return 0, nil
}
