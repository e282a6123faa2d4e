package bot

import (
	"context"
	"slices"
	"strings"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess/typed"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// dispatch runs on the gateway's goroutine, so it only enqueues.
func (b *shardBot) dispatch(event discord.Event) {
	b.layouts.Note(event)
	switch e := event.(type) {
	case discord.Connected:
		b.connected(e)
	case discord.Disconnected:
		b.host.Disconnected(e.Silence)
	case discord.GuildAvailable:
		b.host.GuildAvailable(e.Guild, e.Newest, e.Parents)
		b.greet(e.Guild, e.Lobbies)
	case discord.GuildUnavailable:
		b.host.GuildUnavailable(e.Guild)
	case discord.GuildRemoved:
		b.host.GuildRemoved(e.Guild)
	case discord.ChannelDeleted:
		b.host.ChannelDeleted(e.Guild, e.Channel)
	case discord.ThreadChanged:
		b.host.ThreadChanged(e.Guild, e.Thread, e.Locked)
	case discord.Posted:
		if e.Guild != 0 {
			b.host.Hear(b.messageOf(e))
		} else if !e.Author.Bot && !e.Edited {
			b.host.HearDirect(b.messageOf(e))
		}
	case *discord.Interaction:
		if e.Guild != 0 && e.Kind != discord.Autocomplete && !b.host.HasJoined(e.Guild) {
			b.refuse(&call{Interaction: e}, said(view.NotInServer(b.discord.InviteURL())))
		} else {
			b.interact(e)
		}
	}
}

func (b *shardBot) connected(session discord.Connected) {
	first := b.session.Swap(&session).Bot == 0
	b.host.Connected(session.Resumed, session.Guilds)
	b.host.CallRoll(session.Bot, session.Resumed)
	b.log.Info("connected to Discord", "resumed", session.Resumed)
	if first && b.share.ID == 0 && !b.fleet.registered.Load() {
		b.host.Persist("register the slash commands", b.registerCommands)
	}
	if b.fleet.welcomed.Swap(true) {
		return
	}
	if behind := b.discord.ClockBehind(); behind.Abs() > discord.ClockTolerance {
		b.log.Warn("this machine's clock differs from Discord's. Games follow Discord's, but turn on time synchronisation", "behind", behind.Round(time.Second))
	}
	b.log.Info("to add the bot to a server, open this link", "url", b.discord.InviteURL())
	if !session.ReadsMessages {
		b.log.Warn("typed moves such as e4 cannot be read, so players have to use /move. " +
			"To allow them, turn on Message Content Intent under Bot in the Discord Developer Portal, and restart")
	}
}

// greet says hello in the first of a few channels that lets it.
func (b *shardBot) greet(guild ids.Guild, lobbies []ids.Channel) {
	const mostTried = 3
	b.host.Greet(guild, func(ctx context.Context) error {
		for _, lobby := range lobbies[:min(len(lobbies), mostTried)] {
			if _, err := b.discord.Send(ctx, lobby, view.Hello(), discord.Nonce("hi"+ids.Format(guild))); err == nil || discord.Temporary(err) {
				return err
			}
		}
		return nil
	})
}

// messageOf keeps the text of a message only if it can be a move.
func (b *shardBot) messageOf(p discord.Posted) host.Message {
	m := host.Message{Typed: storage.Typed{Channel: p.Channel, Message: p.ID}, Guild: p.Guild, Author: p.Author.ID}
	switch self := b.session.Load().Bot; {
	case p.Author.ID == self:
		board, _ := view.BoardOf(p.Controls)
		m.Own, m.Answers, m.Shows = true, p.ReplyTo, host.Board{Game: board.Game, Turn: board.Turn()}
		m.Trail = host.Trail(board.Detail)
	case !p.Author.Bot && !p.Edited:
		own := b.layouts.Of(p.Guild).RoleOf(self)
		m.Text, m.Explicit = addressed(p.Text, b.prefix, self, own)
		// Without Message Content, Discord shows the text for a mention of the bot, but not of its role.
		if p.Text == "" && slices.Contains(p.PingedRoles, own) {
			m.Explicit, m.Withheld = true, true
		}
	}
	return m
}

// addressed takes "!move", the prefix of "!help" or a mention of the bot or its role off a message, and
// reports whether it had one. A mention at the end counts only after a move or a wish, since "thanks @bot" is chat.
func addressed(text, prefix string, self ids.Member, own ids.Role) (move string, explicit bool) {
	trimmed := strings.TrimSpace(text)
	if move, found := cutWord(trimmed, prefix+"move"); found {
		return move, true
	}
	if strings.EqualFold(trimmed, prefix+"help") {
		return "help", true
	}
	for _, mention := range [...]string{"<@" + ids.Format(self) + ">", "<@!" + ids.Format(self) + ">", "<@&" + ids.Format(own) + ">"} {
		if move, found := strings.CutPrefix(trimmed, mention); found {
			move, _ = cutWord(strings.TrimLeft(move, " ,:"), "move")
			return move, true
		}
		if move, found := strings.CutSuffix(trimmed, mention); found && (typed.LooksLikeMove(move, typed.Options{}) || host.WishIn(move) != host.NoWish) {
			return move, true
		}
	}
	return text, false
}

// cutWord takes a whole word, in any letter case, off the front of text.
func cutWord(text, word string) (rest string, found bool) {
	if len(text) < len(word) || !strings.EqualFold(text[:len(word)], word) {
		return text, false
	}
	rest = strings.TrimSpace(text[len(word):])
	if rest != "" && len(rest) == len(text)-len(word) {
		return text, false
	}
	return rest, true
}
