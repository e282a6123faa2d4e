package view

import (
	"fmt"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Notice words a notice of a game, for its channel.
func Notice(s Scene, n game.Notice) (discord.Message, error) {
	actor, other := s.Players[n.Side], s.Players[n.Side.Other()]
	to := func(player game.Player, format string, args ...any) discord.Message {
		return discord.Message{Text: mention(player) + ", " + fmt.Sprintf(format, args...), Ping: ping(player)}
	}
	answers := rows(
		button("Accept", discord.Success, Control{Verb: AcceptOffer, Game: s.ID, Serial: uint32(n.Offer)}),
		button("Decline", discord.Plain, Control{Verb: DeclineOffer, Game: s.ID, Serial: uint32(n.Offer)}))
	var m discord.Message
	switch n.Kind {
	case game.NewBoard, storage.ShowAgain:
		return Board(s)
	case game.DrawOffered:
		if other.ID.IsTeam() {
			return say("%s offers a draw. To take it, %s can vote for a draw on their turn.\n%s", name(actor), name(other), s.deadline()), nil
		}
		m = to(other, "%s offers a draw. Making a move declines it.", name(actor))
		m.Rows = answers
	case game.TakebackAsked:
		m = to(other, "%s asks to take back **%s**.", name(actor), s.lastMoves(s.TakebackPlies(n.Side)))
		m.Rows = answers
	case game.DrawDeclined:
		m = say("%s declined the draw. Play on!", name(actor))
	case storage.TooEarlyToDraw:
		m = say("The computer thinks it's too early for a draw. Play on!\n%s", s.deadline())
	case storage.AheadSoNoDraw:
		m = say("The computer likes its position, and declines the draw. Play on!\n%s", s.deadline())
	case storage.VoteExtended:
		m = s.voteExtended()
	case host.Rebuilt:
		m = say("I was restored from a backup, and have found all your moves again. Any offers or conditional moves need to be made afresh.")
	case host.SetBack:
		m = say("I was restored from a backup, and your latest moves are lost. I'm sorry. " +
			"Please play on from the next board, and make any offers or conditional moves afresh.")
		if actor.ID.IsPerson() && other.ID.IsPerson() {
			m.Text, m.Ping = fmt.Sprintf("%s and %s, %s", mention(actor), mention(other), m.Text), ping(actor, other)
		}
	case game.TakebackDeclined:
		m = say("%s declined the takeback. Play on!", name(actor))
	case game.Reminder:
		m = to(actor, "it's still your move.\n%s", s.deadline())
	case storage.DirectReminder:
		m = discord.Message{Text: lines(fmt.Sprintf("It's still your move in %s with %s.", link("your game", s.Game), name(other)), s.deadline())}
	case game.Overdue:
		m = to(actor, "your time has run out, but you can still move. %s, you can end the game, give more time, or just wait.", mention(other))
		m.Rows, m.Ping = s.overdueActions(), ping(actor, other)
	case game.TimeGiven:
		m = say("%s gave %s %s more.", name(actor), name(other), length(n.Amount))
		if n.Side != s.ToMove() {
			m.Text = lines(m.Text, s.deadline())
		}
	case game.Paused:
		m = say("🏖️ %s is on vacation, and their clock is paused.", name(actor))
		if vacation, away := s.Away(n.Side, s.Now.At); away && outOfTime(s.Game.Game, n.Side) {
			m = say("🏖️ %s is on vacation until %s, but was already out of time. Any time that they are given waits until then.", name(actor), date(vacation.Until))
		} else if away {
			m = say("🏖️ %s is on vacation. Their clock is paused until %s.", name(actor), date(vacation.Until))
		}
	case game.VacationOver:
		m = say("%s is back from vacation.", name(actor))
		if n.Side == s.ToMove() {
			m = to(actor, "your vacation is over, and it's your move.")
			m.Text = lines(m.Text, s.deadline())
		}
	case game.DrawRewound:
		m = say("The takeback also cancels %s's draw offer. /draw makes a new one.", name(actor))
	case game.Resumed:
		m = say("%s is back from vacation.", name(actor))
		if n.Turn == s.Turn && s.Clock.Shown {
			m.Text = lines(m.Text, s.deadline())
		}
	default:
		return m, fmt.Errorf("no wording for a notice of kind %q", n.Kind)
	}
	return m, nil
}

// overdueActions do not promise a win where the rules would give a draw.
func (s Scene) overdueActions() []discord.Row {
	if !s.Clock.Overdue {
		return nil
	}
	label, claimant := "Claim win", s.ToMove().Other()
	if !s.Position().LosesOnTime() || s.DrawOffer.By(claimant) {
		label = "End as a draw"
	}
	return rows(button(label, discord.Danger, onTurn(ClaimWin, s.Game.Game, "")),
		button("Give more time", discord.Success, onTurn(GiveTime, s.Game.Game, "")))
}

// Homeless tells both players that their game cannot be shown, and what to do.
func Homeless(g storage.Game) discord.Message {
	return discord.Message{
		Text: fmt.Sprintf("%s and %s, your game is safe. %s Use /board in another channel of the server and press **Continue here**.",
			mention(g.Players[0]), mention(g.Players[1]), troubleCause(g)),
		Ping: ping(g.Players[:]...),
	}
}

func troubleCause(g storage.Game) string {
	where := channel(g.Home.Channel)
	switch g.Home.Trouble {
	case storage.ChannelGone:
		return "The place where it was played has been deleted."
	case storage.ChannelLocked:
		return fmt.Sprintf("I can't post in %s while it is locked.", where)
	case storage.PostRejected:
		return fmt.Sprintf("Discord refused my board in %s, perhaps because of AutoMod.", where)
	case storage.BotRemoved:
		return "It was put on hold while I was out of the server."
	}
	if g.Home.InThread() {
		return fmt.Sprintf("I've lost a permission in %s, where I need View Channel, Send Messages in Threads, Attach Files and Read Message History.", where)
	}
	// It may be a voice chat or a forum's post, which need others.
	return fmt.Sprintf("I've lost a permission in %s, and /board there says which.", where)
}

// ConfirmResignation asks once more before a resignation.
func ConfirmResignation(g storage.Game, member game.PlayerID) discord.Message {
	side, _ := g.Side(member)
	m := say("Resign your game with %s?", name(g.Players[side.Other()]))
	m.Rows = rows(button("Resign", discord.Danger, Control{Verb: ConfirmResign, Game: g.ID}), dismiss("Keep playing", member))
	return m
}

// Done privately confirms a command whose effect is posted in the game's channel.
func Done(g storage.Game, what Deed) discord.Message {
	if g.Over() {
		return say("%s", Result(g.Game))
	}
	return say("%s", what)
}

// Deed is what a member has just done in a game that goes on.
type Deed string

// The deeds.
const (
	OfferedDraw   Deed = "You offered a draw. It stands until your opponent answers or moves."
	AskedTakeback Deed = "You asked for a takeback. It's up to your opponent now."
	TookBack      Deed = "You allowed the takeback."
	GotTakeback   Deed = "Taken back. Try another move!"
	GaveTime      Deed = "That's kind. Your opponent has more time."
)

// OfferAnswered replaces an offer's message, so that its buttons go.
func OfferAnswered(before game.Game, offer game.OfferID) discord.Message {
	if offer == before.DrawOffer.ID {
		return say("%s offered a draw.", name(before.Players[before.DrawOffer.From]))
	}
	return say("%s asked for a takeback.", name(before.Players[before.TakebackOffer.From]))
}

// Continued confirms a game's new home.
func Continued(in ids.Channel) discord.Message { return say("The game continues in %s.", channel(in)) }

// Dismissed replaces a question that was closed.
func Dismissed() discord.Message { return say("OK, nothing was changed.") }
