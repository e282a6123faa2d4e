package chat

import (
	"slices"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/typed"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// messageOf keeps the text of a message only if it can be a move.
func (c *Courier) messageOf(p discord.Posted) host.Message {
	m := host.Message{Typed: storage.Typed{Channel: p.Channel, Message: p.ID}, Guild: p.Guild, Author: p.Author.ID}
	switch self := c.Session().Bot; {
	case p.Author.ID == self:
		board, _ := boardOf(p.Controls)
		m.Own, m.Answers, m.Shows = true, p.ReplyTo, host.Board{Game: board.Game, Turn: board.Turn()}
		m.Trail = host.Trail(board.Detail)
	case !p.Author.Bot && !p.Edited:
		own := c.Layouts.Of(p.Guild).RoleOf(self)
		m.Text, m.Explicit = addressed(p.Text, c.Prefix, self, own)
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
