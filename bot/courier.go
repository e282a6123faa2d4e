package bot

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// courier carries the host's notices to Discord.
type courier struct{ *shardBot }

func (c courier) Tell(ctx context.Context, n storage.Notice, g storage.Game) (ids.Message, error) {
	switch n.Kind {
	case storage.Homeless:
		return c.tellHomeless(ctx, n, g)
	case storage.PostPuzzle, storage.UpdatePuzzle:
		return c.tellPuzzle(ctx, n)
	case storage.PostResult:
		return c.send(ctx, ids.Channel(n.Queue), view.GameResult(g), nonceOf(n, 0))
	case storage.PostRuling:
		return c.tellRuling(ctx, n, g)
	case storage.GrantRole, storage.RevokeRole:
		return 0, classified(c.discord.SetRole(ctx, n.Guild, n.Member, n.Role, n.Kind == storage.GrantRole))
	case storage.Anonymise:
		return 0, c.anonymise(ctx, n, g)
	case storage.Digest:
		return c.tellDigest(ctx, n)
	case storage.Reading, storage.Preview, storage.Refused, storage.WhichGame, storage.PlayedElsewhere:
		return c.replyToTyped(ctx, n, g, discord.YieldToNone)
	}
	viewer := g.Players[g.ToMove()]
	if viewer.ID == game.Computer {
		viewer = g.Players[g.ToMove().Other()]
	}
	s, err := c.scene(ctx, g, viewer.ID)
	if err != nil {
		return 0, err
	}
	if s.MixedLetters, err = c.mixesLetters(ctx, g); err != nil {
		return 0, err
	}
	channel, nonce := g.Home.Channel, nonceOf(n, 0)
	if n.Kind == storage.DirectReminder {
		if channel, err = c.discord.OpenDM(ctx, n.Member); err != nil {
			return 0, classified(err)
		}
		nonce = nonceOf(n, n.Member)
	}
	sent, err := c.discord.SendFresh(ctx, channel, func() (discord.Message, error) {
		s.Now = c.host.Now(g.Guild)
		m, err := view.Notice(s, n.Notice)
		if err != nil {
			err = fmt.Errorf("%w: %w", discord.ErrRejected, err)
		}
		return m, err
	}, nonce, discord.YieldToNone)
	return sent, classified(err)
}

// mixesLetters reports whether a game's two players write the pieces differently.
func (c courier) mixesLetters(ctx context.Context, g storage.Game) (bool, error) {
	var notations [2]typed.Notation
	for side, player := range g.Players {
		if !player.ID.IsPerson() {
			return false, nil
		}
		member, err := c.host.Member(ctx, g.Guild, player.ID)
		if err != nil {
			return false, err
		}
		notations[side] = member.Settings.Notation
	}
	return !view.SameLetters(notations[0], notations[1]), nil
}

func (c courier) Answer(ctx context.Context, n storage.Notice, g storage.Game, onlooker bool) (ids.Message, error) {
	switch {
	case onlooker:
		return c.replyToTyped(ctx, n, g, discord.YieldToPlayers)
	case n.Kind == storage.Preview: // No board can come before it is confirmed.
		return c.replyToTyped(ctx, n, g, discord.YieldToLimits)
	default:
		return c.replyToTyped(ctx, n, g, discord.YieldToBoards)
	}
}

func (c courier) replyToTyped(ctx context.Context, n storage.Notice, g storage.Game, yields discord.Yield) (ids.Message, error) {
	sent, err := c.discord.SendFresh(ctx, n.Typed.Channel, func() (discord.Message, error) {
		m, err := c.answerTyped(ctx, n, g)
		m.ReplyTo = n.Typed.Message
		return m, err
	}, nonceOf(n, 0), yields)
	if crowded, is := errors.AsType[*discord.Crowded](err); is {
		return 0, &host.Crowded{For: crowded.For}
	}
	return sent, classified(err)
}

func (c courier) CheckConnection(ctx context.Context) error { return c.discord.CheckConnection(ctx) }

func (c courier) answerTyped(ctx context.Context, n storage.Notice, g storage.Game) (discord.Message, error) {
	if isDirectStray(n) {
		return c.answerDirectStray(ctx, n)
	}
	switch n.Kind {
	case storage.Refused:
		if n.Refusal == host.ErrNotAMove {
			return c.answerWish(n, g), nil
		}
		return view.Refusal(n.Refusal), nil
	case storage.PlayedElsewhere:
		return view.Played(g, n.Typed.Text, n.Typed.Channel), nil
	}
	g.Guild = n.Guild
	s, err := c.scene(ctx, g, n.Member)
	if err != nil {
		return discord.Message{}, err
	}
	if n.Kind == storage.WhichGame {
		games, err := c.host.InProgress(ctx, n.Guild, n.Member)
		return view.WhichGame(host.Waiting(games, n.Member), n.Typed.Text, s.Settings), err
	}
	reading := typed.Read(g.Position(), n.Typed.Text, typed.Options{Explicit: n.Typed.Explicit, Notation: s.Settings.Notation})
	if n.Typed.Direct {
		return view.DirectReading(s, reading), nil
	}
	return view.Reading(s, reading), nil
}

// tellHomeless tries the channel where the game began, and then each player's DMs.
func (c courier) tellHomeless(ctx context.Context, n storage.Notice, g storage.Game) (ids.Message, error) {
	m := view.Homeless(g)
	if g.Home.InThread() {
		if sent, err := c.send(ctx, g.Home.Parent, m, nonceOf(n, 0)); !isUndeliverable(err) {
			return sent, err
		}
	}
	for _, player := range g.Players {
		if !player.ID.IsPerson() {
			continue
		}
		if _, err := c.sendDM(ctx, n, player.ID, m); err != nil && !isUndeliverable(err) {
			return 0, err
		}
	}
	return 0, nil
}

func (c courier) tellDigest(ctx context.Context, n storage.Notice) (ids.Message, error) {
	games, err := c.host.InProgress(ctx, n.Guild, n.Member)
	if games = host.Waiting(games, n.Member); err != nil || len(games) == 0 {
		return 0, err
	}
	return c.sendDM(ctx, n, n.Member, view.Digest(games, n.Member, c.host.Now(n.Guild)))
}

func (c courier) PostChallenge(ctx context.Context, n storage.Notice, challenge storage.Challenge) (ids.Message, error) {
	m, err := view.Challenge(challenge.Challenge)
	if err != nil {
		return 0, &host.Undeliverable{Trouble: storage.PostRejected, Cause: err}
	}
	return c.post(ctx, n, challenge.Channel, challenge.Post, m)
}

func (c courier) PostGame(ctx context.Context, n storage.Notice, g storage.Game) (ids.Message, error) {
	return c.post(ctx, n, g.Home.Parent, g.Home.Post, view.GamePost(g))
}

func (c courier) PostTournament(ctx context.Context, n storage.Notice, t storage.Tournament) (ids.Message, error) {
	m, err := view.TournamentNotice(t, n.Kind)
	if err != nil {
		return 0, &host.Undeliverable{Trouble: storage.PostRejected, Cause: err}
	}
	if n.Kind != storage.UpdateTournament {
		t.Post = 0
	}
	return c.post(ctx, n, t.Channel, t.Post, m)
}

func (c courier) History(ctx context.Context, guild ids.Guild, channel ids.Channel, after ids.Message) (messages []host.Message, more bool, err error) {
	page, more, err := c.discord.History(ctx, channel, after)
	for _, posted := range page {
		if strings.Contains(posted.Text, "<@&") && !c.layouts.Of(guild).Known() {
			return nil, false, errors.New("a message mentions a role, and the server's roles are not known yet")
		}
		posted.Guild, posted.Channel = guild, channel
		messages = append(messages, c.messageOf(posted))
	}
	return messages, more, classified(err)
}

// post edits a message, or sends it if there is none yet.
func (c courier) post(ctx context.Context, n storage.Notice, channel ids.Channel, existing ids.Message, m discord.Message) (ids.Message, error) {
	if existing == 0 {
		return c.send(ctx, channel, m, nonceOf(n, 0))
	}
	return existing, classified(c.discord.Edit(ctx, channel, existing, m))
}

func (c courier) send(ctx context.Context, channel ids.Channel, m discord.Message, nonce discord.Nonce) (ids.Message, error) {
	sent, err := c.discord.Send(ctx, channel, m, nonce)
	return sent, classified(err)
}

func (c courier) sendDM(ctx context.Context, n storage.Notice, to ids.Member, m discord.Message) (ids.Message, error) {
	channel, err := c.discord.OpenDM(ctx, to)
	if err != nil {
		return 0, classified(err)
	}
	return c.send(ctx, channel, m, nonceOf(n, to))
}

// nonceOf is the same for every attempt at one notice and one recipient, across restarts.
func nonceOf(n storage.Notice, recipient ids.Member) discord.Nonce {
	salt := uint64(n.Created.UnixMilli()) ^ uint64(n.Game) ^ uint64(n.Typed.Message) ^ uint64(recipient)
	return discord.Nonce(strconv.FormatUint(salt, 36) + "." + strconv.FormatUint(uint64(n.ID), 36))
}

// classified tells the host which of Discord's errors are final.
func classified(err error) error {
	if err == nil || discord.Temporary(err) {
		return err
	}
	trouble := storage.PostRejected
	switch {
	case errors.Is(err, discord.ErrGone):
		trouble = storage.ChannelGone
	case errors.Is(err, discord.ErrForbidden):
		trouble = storage.NoPermission
	case errors.Is(err, discord.ErrLocked), errors.Is(err, discord.ErrArchived):
		trouble = storage.ChannelLocked
	}
	return &host.Undeliverable{Trouble: trouble, Cause: err}
}

func isUndeliverable(err error) bool {
	_, is := errors.AsType[*host.Undeliverable](err)
	return is
}
